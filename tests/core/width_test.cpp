#include <algorithm>
#include <set>

#include "core/analyze/geometry.hpp"
#include "core/base/random.hpp"
#include "core/edit/edit.hpp"
#include "core/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// Moves a square over the tiles, with none of core's own analysis. Gives the first fault, or empty text.
std::string width_fault(const Layout& layout, int width) {
  const Rect box = inflated(floor_bounds(layout), 2);
  std::vector<Id> tiles(static_cast<std::size_t>(box.w) * box.h);
  const auto at = [&](Point p) -> Id& { return tiles[(p.y - box.y) * box.w + p.x - box.x]; };
  for (const Room& room : layout.rooms) {
    for (const Rect r : room.rects) for_each_tile(r, [&](Point p) { at(p) = room.id; });
  }
  for (const Door& door : layout.doors) {
    if (door.span < width) return "door " + std::to_string(door.id) + " is narrow";
    if (is_passage(door)) for_each_tile(door_tiles(layout, door), [&](Point p) { at(p) = -1; });
  }
  for (const Marker& marker : layout.markers) {
    if (marker.blocks || marker.kind == "rock" || marker.kind == "pit") at(marker.at) = 0;
  }
  const auto fits = [&](Point p) {
    return all_tiles({p.x, p.y, width, width}, [&](Point q) { return box.contains(q) && at(q) != 0; });
  };
  std::vector<char> seen(tiles.size());
  std::vector<Point> stack;
  std::set<Id> entered;
  const auto go = [&](Point p) {
    if (fits(p) && std::exchange(seen[&at(p) - tiles.data()], 1) == 0) stack.push_back(p);
  };
  const Id start = room_with_role(layout, "start")->id;
  go(std::ranges::find_if(layout.doors, [&](const Door& door) {
       return is_passage(door) && touches(door, start);
     })->at);
  while (!stack.empty()) {
    const Point here = stack.back();
    stack.pop_back();
    if (all_tiles({here.x, here.y, width, width}, [&](Point p) { return at(p) == at(here); }))
      entered.insert(at(here));
    for (const Point step : directions) go(here + step);
  }
  const auto missed = std::ranges::find_if(layout.rooms, [&](const Room& room) {
    return room.kind == RoomKind::room && !entered.contains(room.id);
  });
  return missed == layout.rooms.end() ? "" : "room " + std::to_string(missed->id) + " is not reached";
}

void check_widths(const std::string& words, int seeds) {
  for (const int width : {2, 3}) {
    for (int seed = 1; seed <= seeds; ++seed) {
      INFO(words << " width " << width << " seed " << seed);
      const Layout layout = generate(recipe(words + " passage_width=" + std::to_string(width), seed));
      REQUIRE(width_fault(layout, width) == "");
      const Layout grown =
          rerolled(set_pinned(layout, some_rooms(layout, 3, seed), true).layout, 5000 + seed);
      REQUIRE(width_fault(grown, width) == "");
      if (seed > 10) continue;
      REQUIRE(level_fault(layout) + level_fault(grown) == "");
      REQUIRE_THAT(" " + problem_codes(grown), !has_text(" too_narrow"));
    }
  }
}

}  // namespace

TEST_CASE("A body as wide as the passages reaches every room, with pins too") {
  for (const Generator* generator : generators())
    check_widths(generator->name, seeds_to_try(generator->is_slow ? 15 : 100));
}

TEST_CASE("A body as wide as the passages reaches every room among templates and rocks") {
  for (const Generator* generator : generators())
    check_widths(
        generator->name + " furnished contents.rocks.kind=rock contents.rocks.near=9 contents.rocks.far=9",
        seeds_to_try(generator->is_slow ? 4 : 25));
}

TEST_CASE("Every preset keeps its passages wide") {
  for (const std::string& words : every_preset()) check_widths(words, 3);
}

TEST_CASE("Passages wider than the rooms are refused by name") {
  CHECK_THAT(refusal_of(recipe("walk passage_width=8")),
             has_code("impossible_recipe", {"passage_width", "cell_height"}));
  CHECK_THAT(refusal_of(recipe("digger passage_width=4 room_width=2..3")),
             has_code("impossible_recipe", {"room_width"}));
}

TEST_CASE("Scattered contents keep clear of wide doors") {
  const Layout layout =
      generate(recipe("walk passage_width=3 contents.x.kind=enemy contents.x.near=99 contents.x.far=99"));
  REQUIRE(layout.markers.size() > 200);
  for (const Door& door : layout.doors) {
    const Rect tiles = door_tiles(layout, door);
    const Rect apron =
        enclosing(ahead(tiles, side_of(layout, door), 3), ahead(tiles, opposite(side_of(layout, door)), 3));
    CHECK(std::ranges::none_of(layout.markers,
                               [&](const Marker& marker) { return apron.contains(marker.at); }));
  }
}

TEST_CASE("A moved room keeps the widths of its corridors, and the tools make wide ones") {
  Layout layout =
      add_room(add_room({}, {0, 0, 7, 7}, RoomKind::room).layout, {20, 3, 7, 7}, RoomKind::room).layout;
  layout = connect_rooms(layout, 1, 2, 3).layout;
  for (const Point by : {Point{0, 0}, {5, 14}, {-11, -3}, {-10, -3}, {-40, 0}}) {
    const Edit moved = move_items(layout, {{2}}, by);
    CHECK(moved.caveat == "");
    CHECK(width_fault(moved.layout, 3) + level_fault(moved.layout) == "");
  }
}

TEST_CASE("Problems lists what is too narrow") {
  Layout layout = drawn({"111     222 333", "111+aaa+222+333", "111     222 333"});
  CHECK(problem_codes(layout) == "");
  layout.recipe = recipe("digger classic rooms=3 passage_width=2");
  const std::vector<Problem> problems = find_problems(layout);
  CHECK(problems.at(0).message == "The way through corridor 11 is less than 2 tiles wide.");
  CHECK(problems.at(1).message == "A door of room 2 is 1 tile wide, not 2.");
}

TEST_CASE("The digger gets its loops, with narrow passages or wide ones") {
  for (const char* words : {"digger templates", "digger templates passage_width=2", "digger halls"}) {
    int loops = 0;
    for (int seed = 1; seed <= 100; ++seed) {
      const Layout layout = generate(recipe(words, seed));
      REQUIRE(level_fault(layout) == "");
      loops += measure(layout).loops;
    }
    INFO(words);
    CHECK(loops >= 170);
  }
}

TEST_CASE("A wide body gets beside every key and chest of a furnished level") {
  for (const Generator* generator : generators()) {
    for (const int width : {2, 3}) {
      for (int seed = 1; seed <= seeds_to_try(8); ++seed) {
        const std::string words = generator->name + " furnished passage_width=" + std::to_string(width);
        INFO(words << ", seed " << seed);
        CHECK(goals_out_of_reach(generate(recipe(words, seed)), width).empty());
      }
    }
  }
}

TEST_CASE("A chest in a niche that a wide body cannot enter is a problem") {
  Layout layout = drawn({"11111", "11111", "11111", "  1  ", "  1  "});
  layout.recipe = recipe("digger classic rooms=1 passage_width=3 rules=none");
  CHECK_THAT(problem_codes(add_marker(layout, {2, 3}, "chest").layout), !has_text("too_narrow"));
  CHECK_THAT(problem_codes(add_marker(layout, {2, 4}, "chest").layout), has_text("too_narrow"));
}

}  // namespace warren::test
