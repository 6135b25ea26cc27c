#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/tiles.hpp"

namespace warren::test {
namespace {

Layout unfurnished_hall() {
  return drawn(std::vector<std::string>(9, "11111111111"));
}

}  // namespace

TEST_CASE("Furniture is picked by picture, turned in hand, and placed at its usual size") {
  Driver app(unfurnished_hall());
  app.key('M');
  app.choose("marker kind", "Bed");
  app.key('Z');
  app.click_tile({4, 4});
  REQUIRE(app.layout().markers.size() == 1);
  CHECK(app.layout().markers[0].footprint() == Rect{4, 4, 2, 1});
  CHECK(app.layout().markers[0].facing == Facing::west);
  CHECK(app.layout().markers[0].blocks);
  app.click("turn marker");
  app.click_tile({1, 1});
  CHECK(app.layout().markers.at(1).facing == Facing::north);
  CHECK(app.undo_entries() == 2);
  app.click_tile({5, 4}, with_shift);
  CHECK(app.layout().markers.size() == 1);
}

TEST_CASE("Furniture is selected by any tile, before the rug under it, and changed in the inspector") {
  Layout layout = unfurnished_hall();
  layout.markers = {{.id = 1, .kind = "rug", .at = {1, 1}, .size = {6, 6}},
                    {.id = 2, .kind = "desk", .at = {3, 3}, .size = {2, 1}}};
  Driver app(layout);
  app.click_tile({4, 3});
  REQUIRE(app.session().selection == Selection{.markers = {2}});
  app.fill("w", "3");
  app.click("facing E");
  CHECK(app.layout().markers[1].footprint() == Rect{3, 3, 1, 3});
  app.click("edit.rotate");
  CHECK(app.layout().markers[1].facing == Facing::south);
  CHECK(app.undo_entries() == 3);
}

TEST_CASE("Furniture in a mirrored row is one entry in the history") {
  Driver app(unfurnished_hall());
  app.key('M');
  app.choose("marker kind", "Column");
  app.choose("arrangement", "Row");
  app.choose("gap", "Gap 2");
  app.click("Pairs, left and right");
  app.drag_tiles({2, 1}, {2, 7});
  REQUIRE(app.layout().markers.size() == 6);
  CHECK(app.layout().markers[5].at == Point{8, 7});
  CHECK(app.undo_entries() == 1);
}

TEST_CASE("The Tiles panel chooses the look of Warren's art, and the map follows") {
  Driver app(unfurnished_hall());
  app.key('Q');
  const auto usual = app.session().art()->sheet;
  app.click("look Crypt");
  CHECK(tileset_of(app.layout()).look == "crypt");
  CHECK(app.session().art()->sheet != usual);
}

}  // namespace warren::test
