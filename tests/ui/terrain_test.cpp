#include "core/edit/terrain.hpp"

#include <algorithm>

#include "core/geometry/shape.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace warren::test {
namespace {

Layout two_halls() {
  std::vector<std::string> rows(9, "11111111111 22222");
  rows[4][11] = '+';
  return drawn(rows);
}

Shape tiles_of(const Layout& layout, std::string_view kind) {
  Shape tiles;
  for (const Marker& marker : layout.markers) {
    if (marker.kind == kind) tiles.push_back(tile_rect(marker.at));
  }
  return normalized(tiles);
}

}  // namespace

TEST_CASE("A wide brush paints a fast stroke with no gaps, on floor only, as one entry") {
  Driver app(two_halls());
  app.click("tool.terrain");
  app.choose("brush width", "3 wide");
  app.drag_tiles({1, 1}, {15, 1});
  CHECK(tiles_of(app.layout(), "water") == Shape{{0, 0, 11, 3}, {12, 0, 5, 3}});
  CHECK(app.undo_entries() == 1);
  CHECK(app.room(2).pinned);
  app.drag_tiles({1, 1}, {9, 1}, with_shift);
  CHECK(tiles_of(app.layout(), "water") == Shape{{12, 0, 5, 3}});
  CHECK(app.undo_entries() == 2);
}

TEST_CASE("A rectangle replaces other ground, a fill stops at other ground, and both erase") {
  Driver app(two_halls());
  app.key('M', with_shift);
  app.click("stroke Fill");
  app.click_tile({2, 2});
  CHECK(tiles_of(app.layout(), "water") == Shape{{0, 0, 11, 9}});
  app.click("terrain Pit");
  app.click("stroke Rectangle");
  app.drag_tiles({4, -1}, {5, 9});
  CHECK(tiles_of(app.layout(), "pit") == Shape{{4, 0, 2, 9}});
  app.click("terrain Rubble");
  app.click("stroke Fill");
  app.click_tile({8, 2});
  CHECK(tiles_of(app.layout(), "rock") == Shape{{6, 0, 5, 9}});
  CHECK(app.layout().markers.size() == 99);
  app.click("erase terrain");
  app.click_tile({4, 4});
  CHECK(tiles_of(app.layout(), "pit").empty());
  app.click("stroke Rectangle");
  app.drag_tiles({0, 1}, {10, 8});
  CHECK(tiles_of(app.layout(), "water") == Shape{{0, 0, 4, 1}});
  CHECK(tiles_of(app.layout(), "rock") == Shape{{6, 0, 5, 1}});
  CHECK(app.undo_entries() == 5);
}

TEST_CASE("Choosing water among the markers leads to the terrain tool") {
  Driver app(two_halls());
  app.key('M');
  app.choose("marker kind", "Water");
  CHECK(app.shows("stroke Fill"));
}

TEST_CASE("Terrain leaves chests and pillars alone, and does not paint over a note") {
  Layout layout = add_marker(add_marker(drawn({"1111"}), {0, 0}, "chest").layout, {1, 0}, "pillar").layout;
  layout = set_details(add_marker(layout, {2, 0}, "pit").layout, {.markers = {3}}, {"Oubliette"}).layout;
  const Shape all{{0, 0, 4, 1}};
  layout = paint_terrain(layout, all, "water", false).layout;
  CHECK(tiles_of(layout, "water") == Shape{{3, 0, 1, 1}});
  CHECK_THROWS_AS(paint_terrain(layout, all, "water", false), Error);
  CHECK(erase_terrain(layout, all, "water").layout.markers.size() == 2);
  CHECK(erase_terrain(layout, all, "pillar").layout.markers.size() == 3);
}

TEST_CASE("A fill of a large room works up to the limit of a stroke") {
  const auto filled = [](int height) {
    const Layout layout = add_room({}, {0, 0, 400, height}, RoomKind::room).layout;
    return paint_terrain(layout, fill_area(layout, {7, 7}), "water", false).layout;
  };
  CHECK(std::ssize(filled(250).markers) == most_painted_tiles);
  CHECK_THROWS_AS(filled(251), Error);
}

}  // namespace warren::test
