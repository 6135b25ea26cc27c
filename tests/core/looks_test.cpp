#include <cmath>
#include <set>

#include "core/edit/edit.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/furniture.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/labels.hpp"
#include "core/looks/stair_signs.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"

namespace warren::test {

TEST_CASE("Every label lies on floor that is free of markers") {
  Layout ring = drawn({"11111", "1   1", "1   1", "11111"});
  std::vector<Layout> layouts{ring};
  for (int seed = 1; seed <= 20; ++seed) layouts.push_back(generate(recipe("digger furnished", seed)));
  for (const Layout& layout : layouts) {
    std::vector<const Marker*> markers;
    markers.reserve(layout.markers.size());
    for (const Marker& marker : layout.markers) markers.push_back(&marker);
    for (const Room& room : layout.rooms) {
      const RectF box = label_box(room.rects, markers);
      REQUIRE(std::min(box.w, box.h) >= 0.99);
      const auto tile = [](double x, double y) {
        return Point{static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))};
      };
      for_each_tile(
          spanning(tile(box.x + 0.01, box.y + 0.01), tile(box.x + box.w - 0.01, box.y + box.h - 0.01)),
          [&](Point p) {
            REQUIRE(contains(room.rects, p));
            REQUIRE(std::ranges::count(layout.markers, p, &Marker::at) == 0);
          });
    }
  }
}

TEST_CASE("A name lies on a plate over enemies, but never over a chest") {
  LabelSite site{{{0, 0, 5, 5}}, {2.5, 2.5}};
  const std::vector<LabelForm> forms{{4, 2, 0}, {1, 1, 9}};
  CHECK_FALSE(place_label(site, forms).needs_plate);

  const LabelObstacle chest = label_obstacle({.kind = "chest", .at = {2, 2}}, 0.05);
  site.obstacles = {chest, label_obstacle({.kind = "enemy", .at = {2, 0}}, 0.05),
                    label_obstacle({.kind = "enemy", .at = {2, 4}}, 0.05)};
  const LabelPlace place = place_label(site, forms);
  CHECK(place.form == 0);
  CHECK(place.needs_plate);
  CHECK(shared_area(place.box, chest.box) == 0);
}

TEST_CASE("A long name reaches over its room's walls, but gives way beside other rooms") {
  LabelSite site{{{0, 0, 4, 4}}, {2, 2}};
  const std::vector<LabelForm> forms{{6, 2, 0}, {1, 1, 9}};
  CHECK(place_label(site, forms).form == 0);
  site.neighbours = {{-5, 0, 4, 4}, {5, 0, 4, 4}};
  CHECK(place_label(site, forms).form == 1);
}

TEST_CASE("A pin takes another corner when a plate lies on the usual one") {
  const Shape floor{{0, 0, 4, 4}};
  CHECK(place_pin(floor, 0.8, {}).x == 4.5);
  CHECK(place_pin(floor, 0.8, {{{2, -2, 4, 1.5}, LabelObstacle::vital}}).x == -0.5);
}

TEST_CASE("The plate of the entrance moves off a chest") {
  Layout layout = drawn({"111", "111"});
  layout.doors.push_back(
      {.id = 1, .kind = DoorKind::exit, .at = {1, -1}, .rooms = {1, 0}, .flight = Flight::up});
  const PointF usual = stair_plates(layout, nullptr, 0).at(0).box.centre();
  const Point tile{static_cast<int>(std::floor(usual.x)), static_cast<int>(std::floor(usual.y))};
  layout.markers.push_back({.id = 1, .kind = "chest", .at = tile});
  CHECK(shared_area(stair_plates(layout, nullptr, 0).at(0).box,
                    box_around(marker_centre(layout.markers[0]), 0.46)) == 0);
}

TEST_CASE("Every built-in kind of marker has looks of its own, and any other kind shows its initial") {
  for (const MarkerFacts& kind : built_in_markers) {
    const char* icon = usual_marker_badge(kind.name).icon;
    CHECK((has_parts(kind.name) || (icon != nullptr && *icon != 0)));
  }
  Layout layout = drawn({"1111"});
  for (const char* kind : {"Coffin", "loom", "宝箱"})
    layout.markers.push_back({.id = next_id(layout.markers), .kind = kind});
  const Badges badges(layout);
  const auto icon_of = [&](int marker) { return std::string(badges.marker(layout.markers[marker]).icon); };
  CHECK(icon_of(0).empty());
  CHECK(icon_of(1) == "L");
  CHECK(icon_of(2) == icon::dot);
}

TEST_CASE("Six roles of the designer's own all look different") {
  Layout layout = drawn({"1+2+3+4+5+6+7"});
  const std::vector<std::string> roles{"shrine", "library", "miniboss", "forge", "crypt", "garden"};
  for (int i = 0; i < 6; ++i) layout = set_role(layout, {i + 2}, roles[i]).layout;
  const Badges badges(layout);
  std::set<Color> colors;
  std::set<std::string> icons;
  for (const Room& room : layout.rooms) {
    colors.insert(badges.role(room.role).color);
    icons.insert(badges.role(room.role).icon);
  }
  CHECK(colors.size() == 7);
  CHECK(icons.size() == 7);
}

}  // namespace warren::test
