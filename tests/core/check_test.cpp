#include "warren/check.hpp"

#include <algorithm>
#include <set>

#include "core/analyze/keys.hpp"
#include "core/base/random.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

Layout ring() {
  Layout layout = drawn({
      "11+aaa+22+55",
      "+      +    ",
      "33S44444    ",
  });
  find_item(layout.rooms, 4)->role = "boss";
  return layout;
}

/// In these tests a key gives its id as a thing.
Id key_id(const Door& lock) {
  return std::stoi(lock.needs.at(0));
}

/// The rooms that a player can stand in, by trying every order of moves with every set of keys.
std::set<Id> searched_reach(const Layout& layout, Id lost_key) {
  std::set<std::pair<Id, unsigned>> seen;
  std::set<Id> rooms;
  for (std::vector<std::pair<Id, unsigned>> stack{{1, 0}}; !stack.empty();) {
    auto [room, keys] = stack.back();
    stack.pop_back();
    for (const Marker& key : layout.markers) {
      if (key.id != lost_key && room_at(layout, key.at)->id == room) keys |= 1U << key.id;
    }
    if (!seen.emplace(room, keys).second) continue;
    rooms.insert(room);
    for (const Door& door : layout.doors) {
      const bool opens = door.kind != DoorKind::locked || (keys >> key_id(door) & 1U) != 0;
      if (touches(door, room) && opens) stack.emplace_back(beyond(door, room), keys);
    }
  }
  return rooms;
}

Layout with_random_locks(Random& random) {
  Layout layout = generate(recipe("walk classic rooms=8", random.next()));
  for (Id key = 1; key <= 3; ++key) {
    const Rect floor = random.pick(layout.rooms).rects[0];
    layout.markers.push_back(key_at(key, {floor.x + key, floor.y}, std::to_string(key)));
  }
  for (Door& door : layout.doors) {
    if (random.below(3) != 0) continue;
    door.kind = DoorKind::locked;
    door.needs = {std::to_string(random.within({1, 4}))};
  }
  return layout;
}

/// Whether a player could get the key of `lock` if the shut lock `opened` were a plain door.
bool frees(Layout layout, const Door& opened, const Door& lock) {
  const std::set<Id> reach = searched_reach(layout, 0);
  if (reach.contains(opened.rooms[0]) == reach.contains(opened.rooms[1])) return false;
  find_item(layout.doors, opened.id)->kind = DoorKind::door;
  const Marker* key = find_item(layout.markers, key_id(lock));
  return key != nullptr && searched_reach(layout, 0).contains(room_at(layout, key->at)->id);
}

std::string searched_verdict(const Layout& layout, const Door& lock) {
  const auto sides_in = [&](const std::set<Id>& rooms) {
    return rooms.count(lock.rooms[0]) + rooms.count(lock.rooms[1]);
  };
  if (lock.kind != DoorKind::locked) return "";
  if (key_id(lock) == 4) return "lock_without_key";
  if (sides_in(searched_reach(layout, 0)) == 1) return "key_behind_lock";
  return sides_in(searched_reach(layout, key_id(lock))) == 2 ? "lock_bypassed" : "";
}

}  // namespace

TEST_CASE("Metrics count what their names say") {
  const Metrics expected{.rooms = 5,
                         .corridors = 1,
                         .doors = 6,
                         .loops = 1,
                         .dead_ends = 1,
                         .floor_tiles = 16,
                         .width = 14,
                         .height = 5,
                         .boss_distance = 2,
                         .boss_rooms_away = 2,
                         .junctions = 1,
                         .density_percent = 23,
                         .critical_path = 3,
                         .off_path_percent = 40,
                         .backtracking = 0};
  CHECK(measure(ring()) == expected);
  CHECK(measure(Layout{}) == Metrics{});
}

TEST_CASE("A secret door shortens the way in doors but not in rooms") {
  Layout layout = drawn({"11S22", "+   +", "33+44"});
  find_item(layout.rooms, 2)->role = "boss";
  CHECK(measure(layout).boss_distance == 1);
  CHECK(measure(layout).boss_rooms_away == 3);
}

TEST_CASE("A barred door is no way through, and a cut-off part makes no loop") {
  Layout layout = ring();
  layout.doors[2].kind = DoorKind::barred;
  CHECK(measure(layout).doors == 5);
  CHECK(measure(layout).loops == 1);
  CHECK(problem_codes(layout) == "unreachable");
  CHECK(find_problems(layout)[0].rooms == std::vector{5});
}

TEST_CASE("Each kind of broken geometry is an error") {
  Layout layout = ring();
  REQUIRE(problem_codes(layout) == "");
  std::string expected;
  SECTION("overlap") {
    layout.rooms.push_back({20, RoomKind::room, {{11, 0, 2, 2}}});
    expected = "overlap unreachable";
  }
  SECTION("no wall") {
    layout.rooms.push_back({20, RoomKind::room, {{12, 0, 2, 2}}});
    expected = "no_wall unreachable";
  }
  SECTION("pieces") {
    layout.rooms[0].rects.push_back({-1, -1, 1, 1});
    expected = "room_in_pieces";
  }
  SECTION("a door in the wrong place") {
    layout.doors[0].at = {4, -1};
    expected = "bad_door";
  }
  SECTION("a door wider than its wall") {
    layout.doors[2].span = 2;
    expected = "bad_door";
  }
  SECTION("two doors side by side") {
    layout.doors.push_back({9, DoorKind::door, {1, 1}, 1, {1, 3}});
    expected = "bad_door bad_door";
  }
  SECTION("a plain door with one room") {
    layout.doors.push_back({9, DoorKind::door, {0, -1}, 1, {1, 0}});
    expected = "bad_door";
  }
  SECTION("a marker in a wall") {
    layout.markers.push_back({1, "chest", {2, 1}});
    expected = "marker_off_floor";
  }
  SECTION("no start") {
    layout.rooms[0].role.clear();
    expected = "no_start";
  }
  SECTION("two starts") {
    layout.rooms[1].role = "start";
    expected = "many_starts";
  }
  CHECK(problem_codes(layout) == expected);
  CHECK(find_problems(layout)[0].severity == Severity::error);
}

TEST_CASE("A missing boss is only a warning") {
  const std::vector<Problem> problems = find_problems(drawn({"1+2"}));
  REQUIRE(problems.size() == 1);
  CHECK(problems[0].code == "no_boss");
  CHECK(problems[0].severity == Severity::warning);
}

TEST_CASE("A broken room rule says how it is broken") {
  Layout layout = ring();
  const auto message = [&](const std::string& rule) {
    layout.recipe = recipe("walk classic rooms=5 " + rule);
    const std::vector<Problem> problems = find_problems(layout);
    return problems.empty() ? "" : problems[0].message;
  };
  CHECK(message("rules.boss.min_distance=2 rules.boss.max_distance=2").empty());
  CHECK_THAT(message("rules.boss.min_distance=3"), has_text("Room 4 (boss) is 2 rooms from the start"));
  CHECK_THAT(message("rules.boss.max_distance=1"), has_text("at most 1 room from the start"));
  CHECK_THAT(message("rules.boss.locked=on"), has_text("not behind a lock"));
  CHECK_THAT(message("rules.shop.count=2"), has_text("has 0 shop rooms, but the shop rule wants 2"));
  CHECK(message("rules.shop.chance=0.5").empty());
  find_item(layout.rooms, 2)->role = "shop";
  CHECK_THAT(message("rules.shop.dead_end=on"), has_text("not a dead end"));
  CHECK_THAT(message("rules.shop.path=off"), has_text("is on the path to the boss"));
}

TEST_CASE("The lock checker agrees with a search of all moves") {
  Random random(4);
  std::set<std::string> met;
  for (int i = 0; i < 1500; ++i) {
    const Layout layout = with_random_locks(random);
    const std::vector<Problem> problems = find_problems(layout);
    for (const Door& door : layout.doors) {
      const auto problem = std::ranges::find(problems, std::optional(door.at), &Problem::at);
      const std::string verdict = searched_verdict(layout, door);
      const auto frees_it = [&](const Door& other) {
        return searched_verdict(layout, other).find("key") != std::string::npos &&
               frees(layout, other, door) && !frees(layout, door, other);
      };
      const bool follows = verdict == "key_behind_lock" && std::ranges::any_of(layout.doors, frees_it);
      REQUIRE((problem == problems.end() ? "" : problem->code) == (follows ? "" : verdict));
      met.insert(follows ? "follows" : verdict);
    }
    const auto cut_off = std::ranges::find(problems, "unreachable", &Problem::code);
    REQUIRE(searched_reach(layout, 0).size() + (cut_off == problems.end() ? 0 : cut_off->rooms.size()) == 8);
  }
  CHECK(met.size() == 5);
}

TEST_CASE("The way to the boss fetches the keys that it needs and no others") {
  Layout layout = drawn({"2+1L3+4", "  L    ", "  5    "});
  find_item(layout.rooms, 4)->role = "boss";
  layout.markers = {key_at(1, {0, 0}, "1"), key_at(2, {6, 0}, "2")};
  layout.doors[1].needs = {"1"};
  layout.doors[3].needs = {"2"};
  CHECK(way_to_boss(layout, RoomGraph(layout)) == std::vector{0, 0, 1, 2});
  CHECK(measure(layout).backtracking == 1);
  CHECK(measure(layout).critical_path == 4);
}

TEST_CASE("The way to the boss can be walked whenever the boss can be reached") {
  Random random(5);
  for (int i = 0; i < 1500; ++i) {
    Layout layout = with_random_locks(random);
    // What no marker gives would count as brought from another floor.
    std::erase_if(layout.doors, [](const Door& door) { return door.needs == Things{"4"}; });
    std::set<Id> visited{1};
    Id here = 1;
    for (const int index : way_to_boss(layout, RoomGraph(layout))) {
      const Door& door = layout.doors[index];
      REQUIRE(touches(door, here));
      if (door.kind == DoorKind::locked)
        REQUIRE(visited.contains(room_at(layout, layout.markers.at(key_id(door) - 1).at)->id));
      visited.insert(here = beyond(door, here));
    }
    REQUIRE((here == 8) == searched_reach(layout, 0).contains(8));
  }
}

}  // namespace warren::test
