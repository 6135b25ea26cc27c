#include <algorithm>

#include "authoring/flow/dot.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/flow/take_flow.hpp"
#include "warren/file.hpp"

namespace warren {
namespace {

FlowFile flow_of_map(Layout map, std::vector<std::string>& warnings) {
  if (std::string losses = lost_in_flow(map); !losses.empty()) warnings.push_back(std::move(losses));
  if (!map.name.empty() || !map.note.empty())
    warnings.emplace_back("The level's own name and note are no part of its flow.");
  FlowFile file{take_flow(map), has_way_in(map)};
  if (std::ranges::any_of(file.flow.nodes, [](const FlowNode& node) { return !node.templates.empty(); }))
    warnings.emplace_back("The file's templates do not come with its flow, so the nodes lose their pools.");
  for (FlowNode& node : file.flow.nodes) node.templates.clear();
  return file;
}

}  // namespace

bool has_dot_extension(const Path& path) {
  const std::string extension = lowercase(path_text(path.extension()));
  return extension == ".dot" || extension == ".gv";
}

FlowFile flow_of(Layout layout) {
  const bool drawn = layout.recipe && !layout.recipe->flow.nodes.empty();
  return {drawn ? layout.recipe->flow : take_flow(layout), has_way_in(layout)};
}

FlowFile load_flow(const Path& path, std::vector<std::string>& warnings) {
  const std::string text = read_file(path);
  try {
    const bool json = !has_dot_extension(path) &&
                      (lowercase(path_text(path.extension())) == ".json" || trimmed(text).starts_with('{'));
    return json ? flow_of_map(parse_layout(text, &warnings), warnings) : parse_dot(text, warnings);
  } catch (const Error& error) {
    throw prefixed(path_text(path) + ": ", error, code::bad_file);
  }
}

}  // namespace warren
