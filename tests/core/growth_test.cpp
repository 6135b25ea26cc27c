#include <algorithm>
#include <set>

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
#include "warren/generate.hpp"

namespace warren::test {
namespace {

std::int64_t longest_new_corridor(const Layout& layout) {
  std::int64_t longest = 0;
  for (const Room& room : layout.rooms) {
    if (room.kind == RoomKind::corridor && !room.pinned) longest = std::max(longest, area(room.rects));
  }
  return longest;
}

}  // namespace

TEST_CASE("Around a pinned boss or three pins, few rerolls have a corridor that unpinned levels lack") {
  for (const char* words :
       {"digger", "walk", "floorplan", "deck", "walk bridged", "digger templates", "digger classic",
        "digger rooms-only", "walk templates", "floorplan templates", "deck templates", "deck table"}) {
    std::vector<Layout> levels;
    std::int64_t usual = 0;
    for (int seed = 1; seed <= 200; ++seed)
      usual = std::max(usual, longest_new_corridor(levels.emplace_back(generate(recipe(words, seed)))));
    for (const bool boss : {true, false}) {
      int longer = 0;
      for (std::size_t i = 0; i < levels.size(); ++i) {
        const Room* lair = room_with_role(levels[i], "boss");
        const std::vector<Id> pins =
            boss && lair != nullptr ? std::vector{lair->id} : some_rooms(levels[i], boss ? 1 : 3, i);
        const Layout grown = rerolled(set_pinned(levels[i], pins, true).layout, 1000 + i);
        INFO(words << " from seed " << i + 1);
        if (i < 20) REQUIRE(level_fault(grown) == "");
        longer += longest_new_corridor(grown) > usual || stayed_as_it_was(grown) ? 1 : 0;
      }
      INFO(words << (boss ? ", the boss" : ", three pins"));
      CHECK(longer <= 10);
    }
  }
}

TEST_CASE("Pins too far apart for the rooms get a long corridor, and a notice") {
  for (const Generator* generator : generators()) {
    INFO(generator->name);
    Layout layout = generate(recipe(generator->name));
    const Rect start = bounds(room_with_role(layout, "start")->rects);
    layout = set_pinned(layout, {room_with_role(layout, "start")->id}, true).layout;
    CHECK(reroll_notice(rerolled(layout, 2)) == "");
    layout = rerolled(add_room(layout, shifted(start, {560, 0}), RoomKind::room).layout, 2);
    CHECK(level_fault(layout) == "");
    CHECK_THAT(reroll_notice(layout), has_text("a pin that the rooms could not reach"));
  }
}

TEST_CASE("A drawn map grows where it lies, and no new way leads round its lock") {
  Layout map = drawn({"11111 22222 33333", "11111 22222 33333", "11111+22222L33333", "11111 22222 33333",
                      "11111 22222 33333"});
  map = move_items(map, {all_rooms(map)}, {-3000, 6000}).layout;
  for (const char* words : {"digger loops=8", "walk doors=all cell_width=5 cell_height=5",
                            "floorplan cell_width=5 cell_height=5", "deck cell_width=5 cell_height=5"}) {
    for (int seed = 1; seed <= 25; ++seed) {
      INFO(words << " seed " << seed);
      // With the start released, the level still has to be entered from its side of the lock.
      Layout grown = regenerate(set_pinned(map, {1}, seed % 2 == 0).layout, recipe(words, seed));
      REQUIRE(reroll_notice(grown) == "");
      REQUIRE_THAT(problem_codes(grown), !has_text("outside"));
      std::erase_if(grown.doors, [](const Door& door) { return door.id == 2; });
      const std::vector<Problem> problems = find_problems(grown);
      const auto cut_off = std::ranges::find(problems, "unreachable", &Problem::code);
      REQUIRE(cut_off != problems.end());
      REQUIRE(std::ranges::count(cut_off->rooms, 3) == 1);
      REQUIRE(std::ranges::count(cut_off->rooms, 2) == 0);
    }
  }
}

TEST_CASE("A pinned or stamped template room takes doors only at its spots") {
  const Layout generated = generate(recipe("digger templates"));
  const Layout pinned = set_pinned(generated, some_rooms(generated, 3, 1), true).layout;
  const Template own{"Own", {{0, 0, 7, 5}}, {{-1, 0}, {6, 5}}};
  const Layout stamped = stamp_template(generate(recipe("digger")), own, {20, 20}).layout;
  for (const Layout& from :
       {pinned, stamped, move_items(stamped, {{stamped.rooms.back().id}}, {3, 1}, Turn::rotate).layout}) {
    Layout layout = from;
    for (int seed = 2; seed <= 40; ++seed) {
      layout = rerolled(layout, seed);
      for (const Room& room : take_pins(from).rooms) {
        const std::vector<Point> spots = door_spots(from, room);
        REQUIRE(!spots.empty());
        for (const Door& door : layout.doors)
          REQUIRE((!touches(door, room.id) || std::ranges::count(spots, door.at) == 1));
      }
    }
  }
}

TEST_CASE("How a pin's floor is cut into rects changes nothing around it") {
  for (const Generator* generator : generators()) {
    Layout whole = generate(recipe(generator->name));
    const Id pin = some_rooms(whole, 1, 3)[0];
    whole = set_pinned(whole, {pin}, true).layout;
    Layout rows = whole;
    Shape& floor = find_item(rows.rooms, pin)->rects;
    for (const Rect r : Shape(std::exchange(floor, {}))) {
      for (int y = r.y; y < r.bottom(); ++y) floor.push_back({r.x, y, r.w, 1});
    }
    for (int seed = 2; seed <= 10; ++seed) CHECK(rerolled(rows, seed).doors == rerolled(whole, seed).doors);
    CHECK(take_pins(rerolled(rows, 2)).rooms.at(0).rects == floor);
  }
}

}  // namespace warren::test
