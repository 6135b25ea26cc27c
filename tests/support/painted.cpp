#include "tests/support/painted.hpp"

#include "core/geometry/shape.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/painting.hpp"

namespace warren::test {

Template painted_cave(const std::string& name, const std::string& image, int tile) {
  Template cave{name,
                normalized({{3, 3, 7, 5}, {5, 1, 3, 2}, {1, 5, 11, 1}, {6, 8, 1, 2}}),
                {{5, 0}, {6, 0}, {7, 0}, {0, 5}, {12, 5}, {6, 10}},
                {{.kind = "statue", .at = {3, 3}, .blocks = true}}};
  const Shape open = united(cave.rects, {{5, 0, 3, 1}, {0, 5, 13, 1}, {6, 10, 1, 1}});
  Painting painting{
      {0, 0, 13, 11},
      {tile, tile},
      {{.name = "cave", .image = image, .tile = {tile, tile}, .columns = 4, .count = 8, .first = 3}},
      {{"Ground"}, {"Walls"}, {"Things"}}};
  for_each_tile(painting.box, [&](Point p) {
    int wall = overlap(open, inflated(tile_rect(p), 1)) ? corner_tile : rock_tile;
    for (const int side : {1, 3, 2, 0})
      wall = contains(open, p - directions[side]) ? north_wall + side : wall;
    painting.layers[0].cells.push_back(contains(open, p) ? 3 + ground_tile : 0);
    painting.layers[1].cells.push_back(contains(open, p) ? 0 : 3 + wall);
    painting.layers[2].cells.push_back(p == cave.markers[0].at ? 3 + statue_tile : 0);
  });
  cave.painting = {std::make_shared<const Painting>(std::move(painting))};
  return cave;
}

Layout with_stamps(const std::vector<std::tuple<Template, Point, Orientation>>& stamps) {
  Layout layout;
  Recipe& own = layout.recipe.emplace(recipe("digger"));
  for (const auto& [original, at, placed] : stamps) {
    if (find_named(own.templates, original.name) == nullptr) own.templates.push_back(original);
  }
  for (const auto& [original, at, placed] : stamps)
    layout = stamp_template(std::move(layout), original, at, {placed.turns, placed.mirrored}).layout;
  return layout;
}

}  // namespace warren::test
