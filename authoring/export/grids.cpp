#include "authoring/export/writers.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

template <class Cell>
std::string rows(const Terrain& terrain, std::string_view separator, Cell cell) {
  std::string text;
  for_each_tile(terrain.box(), [&](Point p) {
    text += cell(static_cast<std::size_t>(terrain[p]));
    text += p.x + 1 == terrain.box().right() ? "\n" : separator;
  });
  return text;
}

}  // namespace

std::string text_grid(const Subject& subject) {
  constexpr std::string_view characters = "#..+'SL>=X ";
  static_assert(characters.size() == tile_names.size());
  return rows(subject.terrain, "", [&](std::size_t tile) { return characters[tile]; });
}

std::string csv_grid(const Subject& subject) {
  const std::vector<int> ids = parse_tile_ids(subject.options.tile_ids);
  return rows(subject.terrain, ",", [&](std::size_t tile) { return std::to_string(ids[tile]); });
}

}  // namespace warren
