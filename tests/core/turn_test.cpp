#include "core/edit/parts.hpp"
#include "core/generate/refurnish.hpp"
#include "core/geometry/shape.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// Empty if the turn is made.
std::string code_of_turn(const Layout& layout, const Selection& items, Turn turn) try {
  turn_items(layout, items, turn);
  return "";
} catch (const Error& error) {
  return std::string(error.code());
}

}  // namespace

TEST_CASE("Two turns in a row are one turn") {
  const Rect box{0, 0, 7, 7};
  for (int i = 0; i < 64; ++i) {
    const Turn first{i % 4, (i & 4) != 0};
    const Turn second{i / 8 % 4, (i & 32) != 0};
    CHECK(turned_within(turned_within({1, 0, 3, 2}, box, first), box, second) ==
          turned_within({1, 0, 3, 2}, box, first.then(second)));
    CHECK(second.of(first.of({1, 2})) == first.then(second).of({1, 2}));
  }
}

TEST_CASE("A room with no space to turn in place steps aside, and keeps its way in") {
  const Layout layout = drawn({"1111111", "   +   ", "2222222"});
  const Edit made = turn_items(layout, {{2}}, Turn::rotate);
  CHECK(made.layout.rooms.at(1).rects == Shape{{3, 2, 1, 7}});
  CHECK(made.layout.rooms[0].rects == layout.rooms[0].rects);
  CHECK(!made.caveat.empty());
  CHECK(level_fault(made.layout) == "");
}

TEST_CASE("A turn that cannot be made, or would show no change, is refused") {
  const std::string wall(21, ' ');
  const Layout hemmed =
      drawn({std::string(21, '1'), wall, "333333 2222222 444444", wall, std::string(21, '5')});
  CHECK(code_of_turn(hemmed, {{2}}, Turn::mirror_x) == code::looks_the_same);
  CHECK(code_of_turn(hemmed, {}, Turn::rotate) == code::refused);
  Layout thick = hemmed;
  thick.rooms[0].rects = {{0, -20, 21, 21}};
  thick.rooms[4].rects = {{0, 4, 21, 21}};
  CHECK(code_of_turn(thick, {{2}}, Turn::rotate) == code::room_in_the_way);
  CHECK(code_of_turn(add_marker(hemmed, {7, 2}, "chest").layout, {{2}}, Turn::mirror_x).empty());
}

TEST_CASE("Markers turn about their centre, and stay on free floor") {
  Layout layout = drawn({"11111", "11111", "11111"});
  layout = add_marker(add_marker(layout, {1, 1}, "chest").layout, {3, 1}, "enemy").layout;
  const Selection both{.markers = {1, 2}};
  CHECK(turn_items(layout, both, Turn::mirror_x).layout.markers[0].at == Point{3, 1});
  const Layout rotated = turn_items(layout, both, Turn::rotate).layout;
  CHECK(rotated.markers[0].at == Point{2, 0});
  CHECK(rotated.markers[1].at == Point{2, 2});
  CHECK(code_of_turn(layout, both, Turn::mirror_y) == code::looks_the_same);
  CHECK(code_of_turn(layout, {.markers = {1}}, Turn::rotate) == code::looks_the_same);
  CHECK(code_of_turn(add_marker(layout, {2, 0}, "light").layout, both, Turn::rotate) == code::refused);
}

TEST_CASE("Of doors, only a one-way door can be turned round") {
  const Layout layout = drawn({"1+2"});
  CHECK(code_of_turn(layout, {.doors = {1}}, Turn::rotate) == code::looks_the_same);
  const Layout reversed = turn_items(set_one_way(layout, 1, 1).layout, {.doors = {1}}, Turn::mirror_x).layout;
  CHECK(reversed.doors[0].rooms == std::array{2, 1});
  CHECK(reversed.doors[0].one_way);
}

TEST_CASE("Each room and corridor of a generated level turns into a sound level, or is refused") {
  for (const char* words : {"digger", "digger furnished", "walk", "floorplan", "cave", "flow"}) {
    const Layout layout = generate(recipe(words, 2));
    int turned = 0;
    for (const Room& room : layout.rooms) {
      for (const Turn turn : {Turn::rotate, Turn::mirror_x}) {
        CAPTURE(words, room.id, turn.mirrored);
        if (!code_of_turn(layout, {{room.id}}, turn).empty()) continue;
        const Edit made = turn_items(layout, {{room.id}}, turn);
        CHECK(Plan(set_pinned(made.layout, all_rooms(made.layout), false).layout) != Plan(layout));
        if (made.caveat.empty()) CHECK(level_fault(with_furniture_following(layout, made.layout)) == "");
        ++turned;
      }
    }
    CAPTURE(words);
    CHECK(turned > 0);
  }
}

}  // namespace warren::test
