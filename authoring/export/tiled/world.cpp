#include <fmt/format.h>

#include "authoring/export/writers.hpp"
#include "core/base/hash.hpp"
#include "core/io/json.hpp"

namespace warren {
namespace {

/// The first lines, by which a world is known again. Tiled drops the mark when it saves one.
std::string world_heading(std::string_view rest) {
  return fmt::format("{{\n  \"warren\": \"{:016x}\",\n", fnv1a(rest));
}

}  // namespace

OutputFile tiled_world(const std::vector<std::pair<Path, Point>>& maps, const Path& path) {
  constexpr int gap = 64;
  std::vector<std::string> lines;
  std::int64_t y = 0;
  for (const auto& [file, pixels] : maps) {
    lines.push_back(JsonLine()
                        .string("fileName", path_text(file.filename()))
                        .number("x", 0)
                        .number("y", y)
                        .number("width", pixels.x)
                        .number("height", pixels.y)
                        .str());
    y += pixels.y + gap;
  }
  const std::string rest = json_block("{}", {json_member("type", json_string("world")),
                                             json_member("onlyShowAdjacentMaps", "false"),
                                             json_member("maps", json_block("[]", lines))})
                               .substr(2) +
                           '\n';
  return side_file(path, world_heading(rest) + rest, [](const std::string& old) {
    return old.starts_with(
        world_heading(std::string_view(old).substr(std::min(old.size(), world_heading("").size()))));
  });
}

}  // namespace warren
