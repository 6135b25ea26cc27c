#include "authoring/export/writers.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

template <class Cell>
std::string rows(const TileGrid& tile_grid, std::string_view separator, Cell cell) {
  std::string text;
  for_each_tile(tile_grid.box(), [&](Point p) {
    text += cell(static_cast<std::size_t>(tile_grid[p]));
    text += p.x + 1 == tile_grid.box().right() ? "\n" : separator;
  });
  return text;
}

}  // namespace

std::string text_grid(const ExportInput& input) {
  constexpr std::string_view characters = "#..+'SL>=X ";
  static_assert(characters.size() == tile_names.size());
  return rows(input.tile_grid, "", [&](std::size_t tile) { return characters[tile]; });
}

std::string csv_grid(const ExportInput& input) {
  const std::vector<int> ids = parse_tile_ids(input.options.tile_ids);
  return rows(input.tile_grid, ",", [&](std::size_t tile) { return std::to_string(ids[tile]); });
}

}  // namespace warren
