#include <set>

#include "core/edit/edit.hpp"
#include "core/looks/symbols.hpp"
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
