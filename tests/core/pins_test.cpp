#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/steps.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

template <class Item>
bool includes(const std::vector<Item>& all, const std::vector<Item>& some) {
  return std::ranges::all_of(some, [&](const Item& item) { return std::ranges::count(all, item) == 1; });
}

bool includes(const Plan& all, const Plan& some) {
  return includes(all.rooms, some.rooms) && includes(all.doors, some.doors) &&
         includes(all.markers, some.markers);
}

}  // namespace

TEST_CASE("Three pinned rooms survive 100 rerolls with every generator") {
  for (const Generator* generator : growing_generators()) {
    Layout layout = generate(recipe(generator->name));
    const int rooms = measure(layout).rooms;
    const Id boss = room_with_role(layout, "boss")->id;
    const Id plain = std::ranges::find_if(layout.rooms, [](const Room& r) {
                       return r.role.empty() && r.kind == RoomKind::room;
                     })->id;
    layout = set_details(layout, {{boss}}, {.name = "Lair"}).layout;
    layout = add_marker(layout, middle(find_item(layout.rooms, plain)->rects[0]), "chest").layout;
    layout = set_pinned(layout, {room_with_role(layout, "treasure")->id}, true).layout;
    const Pins pins = take_pins(layout);
    REQUIRE(pins.rooms.size() == 3);
    for (int seed = 2; seed <= 101; ++seed) {
      INFO(generator->name << " seed " << seed);
      layout = rerolled(layout, seed);
      REQUIRE(includes(layout, pins));
      REQUIRE(level_fault(layout) == "");
      if (layout.recipe.value().params.contains("rooms")) REQUIRE(measure(layout).rooms == rooms);
      REQUIRE(std::ranges::count(layout.rooms, "boss", &Room::role) == 1);
    }
  }
}

TEST_CASE("Any rooms of any preset can be pinned") {
  for (const std::string& words : every_preset()) {
    for (int first = 1; first <= 12; ++first) {
      Layout layout = generate(recipe(words, first));
      layout = set_pinned(layout, some_rooms(layout, 3, first), true).layout;
      const Pins pins = take_pins(layout);
      for (int seed = 101; seed <= 103; ++seed) {
        INFO(words << " from seed " << first << " to " << seed);
        layout = rerolled(layout, seed);
        REQUIRE(includes(layout, pins));
        REQUIRE(level_fault(layout) == "");
        INFO(problem_codes(layout));
        REQUIRE(std::ranges::count(find_problems(layout), Severity::error, &Problem::severity) == 0);
      }
    }
  }
}

TEST_CASE("Pins carry over to another generator") {
  for (const Generator* from : generators()) {
    Layout layout = generate(recipe(from->name));
    layout = set_pinned(layout, some_rooms(layout, 2, 1), true).layout;
    for (const Generator* to : generators()) {
      INFO(from->name << " to " << to->name);
      const Layout changed = regenerate(layout, recipe(to->name));
      CHECK(includes(changed, take_pins(layout)));
      CHECK(level_fault(changed) == "");
    }
  }
}

TEST_CASE("A pin outside the map or off the lattice is kept and joined") {
  const Layout far = add_room(generate(recipe("digger")), {-30, 200, 4, 4}, RoomKind::room).layout;
  CHECK(problem_codes(rerolled(far, 2)) == "");
  CHECK(level_fault(rerolled(far, 2)) == "");

  const Layout askew = add_room(generate(recipe("walk")), {103, 2, 4, 4}, RoomKind::room).layout;
  CHECK(problem_codes(rerolled(askew, 2)) == "pin_off_lattice");
  CHECK(level_fault(rerolled(askew, 2)) == "");
}

TEST_CASE("A pinned lock gets its key back, before it") {
  for (const Generator* generator : growing_generators()) {
    Layout layout = generate(recipe(generator->name + " locks=2"));
    const Door lock = *std::ranges::find(layout.doors, DoorKind::locked, &Door::kind);
    layout = set_pinned(layout, {lock.rooms[0], lock.rooms[1]}, true).layout;
    for (int seed = 2; seed <= 40; ++seed) {
      INFO(generator->name << " seed " << seed);
      layout = rerolled(layout, seed);
      REQUIRE(*find_item(layout.doors, lock.id) == lock);
      REQUIRE(measure(layout).locks == 2);
      REQUIRE(level_fault(layout) == "");
      REQUIRE_THAT(problem_codes(layout), !has_text("lock"));
    }
  }
}

TEST_CASE("A pinned key opens the new lock, unless it is another floor's") {
  for (const std::string name : {"Jade key", "Gold key II"}) {
    Layout layout = generate(recipe("digger locks=1"));
    const Room& start = *std::ranges::find(layout.rooms, role::start, &Room::role);
    Marker& key = *std::ranges::find(layout.markers, "Gold key", &Marker::gives);
    key.at = middle(start.rects[0]);
    key.gives = key.details.name = name;
    layout = rerolled(set_pinned(layout, {start.id}, true).layout, 2);
    const Door& lock = *std::ranges::find(layout.doors, DoorKind::locked, &Door::kind);
    CHECK(has_item(lock.needs, name) == (name == "Jade key"));
  }
}

TEST_CASE("Nothing is built in a no-build area") {
  for (const Generator* generator : generators()) {
    Layout layout = generate(recipe(generator->name));
    const Rect start = room_with_role(layout, "start")->rects[0];
    const Rect area{start.x + 2, start.y - 3, 25, 20};
    layout = paint_no_build(layout, area, true).layout;
    for (int seed = 1; seed <= 30; ++seed) {
      layout = rerolled(layout, seed);
      REQUIRE(level_fault(layout) == "");
      for (const Room& room : layout.rooms) REQUIRE_FALSE(overlap(room.rects, area));
    }
  }
}

TEST_CASE("A saved recipe with pins gives its layout again, and its playback begins with them") {
  Layout layout = generate(recipe("digger"));
  layout = rerolled(set_pinned(layout, some_rooms(layout, 3, 1), true).layout, 2);
  const Recipe saved = parse_layout(format_layout(layout)).recipe.value();
  CHECK(generate(saved) == layout);
  CHECK(record_steps(saved).layout_at(1).rooms == take_pins(layout).rooms);
}

TEST_CASE("Rerolling an area replaces the rooms in it and leaves the rest") {
  for (const Generator* generator : growing_generators()) {
    int changed = 0;
    for (int seed = 1; seed <= 25; ++seed) {
      INFO(generator->name << " seed " << seed);
      const Layout layout =
          generate(recipe(generator->name + (generator->name == "deck" ? "" : " rooms=20"), seed));
      Rect area = inflated(floor_bounds(layout), 10);
      area.w /= 2;
      const std::vector<Id> inside = rooms_within(layout, area);
      if (count_rooms(excerpt(layout, inside)) == 0) continue;
      const Layout result = reroll_part(layout, inside, area, 99);
      REQUIRE(level_fault(result) == "");
      REQUIRE(measure(result).rooms == measure(layout).rooms);
      for (const Room& room : layout.rooms) {
        if (room.kind == RoomKind::room && !area.contains(bounds(room.rects)))
          REQUIRE(*find_item(result.rooms, room.id) == room);
      }
      REQUIRE(generate(parse_layout(format_layout(result)).recipe.value()) == result);
      changed += result.rooms != layout.rooms ? 1 : 0;
    }
    CHECK(changed > 18);
  }
}

TEST_CASE("Edits that no pin holds are named before a reroll drops them") {
  const Layout layout = generate(recipe("digger"));
  const Id boss = room_with_role(layout, "boss")->id;
  CHECK(unpinned_edits(layout).empty());
  CHECK(unpinned_edits(remove_items(layout, {{boss}}).layout) == "the deletion of 1 room");
  CHECK(unpinned_edits(remove_items(layout, {.doors = {layout.doors[0].id}}).layout) ==
        "the deletion of 1 door");
  const Layout moved = move_items(layout, {{boss}}, {70, 0}).layout;
  CHECK(unpinned_edits(moved).empty());
  CHECK_THAT(unpinned_edits(set_pinned(moved, {boss}, false).layout), has_text("the changes to"));
  CHECK(unpinned_edits(set_role(layout, {boss}, "start").layout).empty());
  CHECK(unpinned_edits(drawn({"1+2"})) == "the changes to 2 unpinned rooms");
}

TEST_CASE("A room that is hidden by hand stays hidden through rerolls") {
  Layout layout = generate(recipe("digger"));
  const Id id = next_id(layout.rooms);
  const Rect host =
      std::ranges::min(layout.rooms, {}, [](const Room& room) { return room.rects[0].x; }).rects[0];
  layout.rooms.push_back({id, RoomKind::room, {{host.x - 4, host.y, 3, 3}}});
  layout = add_door(layout, {host.x - 1, host.y}, DoorKind::secret).layout;
  for (int seed = 1; seed <= 30; ++seed) {
    for (const Door& door : regenerate(layout, recipe("digger", seed)).doors)
      REQUIRE((std::ranges::count(door.rooms, id) == 0 || door.kind == DoorKind::secret));
  }
}

TEST_CASE("A pinned room that breaks its rule stays, and Problems warns of it") {
  Layout map = drawn({"1111 2222", "1111+2222", "1111 2222"});
  map = set_pinned(set_role(map, {2}, "boss").layout, {1, 2}, true).layout;
  for (const char* words : {"digger", "digger tabletop", "cave", "digger rules.boss.locked=on"}) {
    INFO(words);
    const Layout grown = regenerate(map, recipe(std::string(words) + " rules.boss.min_distance=3"));
    CHECK(count_rooms(grown) > 8);
    const std::vector<Problem> problems = find_problems(grown);
    const auto broken = std::ranges::find(problems, "broken_rule", &Problem::code);
    REQUIRE(broken != problems.end());
    CHECK(broken->rooms == std::vector<Id>{2});
    CHECK(std::ranges::count(problems, Severity::error, &Problem::severity) == 0);
  }
}

TEST_CASE("A pinned room that was hidden stays hidden through rerolls, whatever its role") {
  Layout behind_a_door = drawn({"11111 22222", "11111 22222", "11111S22222", "11111 22222", "11111 22222"});
  behind_a_door.rooms[1].role = "treasure";
  behind_a_door.rooms[1].pinned = true;
  Layout below_stairs = behind_a_door;
  below_stairs.rooms[1].role.clear();
  below_stairs.doors = {{.id = 1, .kind = DoorKind::exit, .at = {11, 2}, .rooms = {2, 0}, .to = {7, "2"}}};
  for (const Layout& map : {behind_a_door, below_stairs}) {
    for (const Generator* generator : generators()) {
      for (int seed = 1; seed <= 5; ++seed) {
        INFO(generator->name << ", seed " << seed << ", role " << map.rooms[1].role);
        const Layout grown = regenerate(map, recipe(generator->name, seed));
        CHECK_FALSE(known_rooms(grown)[index_of(grown.rooms, 2)]);
      }
    }
  }
}

TEST_CASE("A corridor behind a door that was made secret keeps the room that it leads to") {
  const Layout level = drawn({"111     222", "111+aaa+222", "111     222"});
  const Layout hidden = set_door_kind(level, level.doors[0].id, DoorKind::secret).layout;
  CHECK(std::ranges::all_of(hidden.rooms, &Room::pinned));
}

}  // namespace warren::test
