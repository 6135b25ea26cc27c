#include <algorithm>
#include <set>

#include "core/analyze/graph.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"

namespace warren::test {
namespace {

auto count_role(const Layout& layout, const std::string& role) {
  return std::ranges::count(layout.rooms, role, &Room::role);
}

std::vector<Door> doors_of(const Layout& layout, const std::string& role) {
  std::vector<Door> doors = layout.doors;
  std::erase_if(doors, [id = room_with_role(layout, role)->id](const Door& door) {
    return !touches(door, id) || door.kind == DoorKind::sealed;
  });
  return doors;
}

/// A dead end's door, which may be at the other end of a short corridor.
Door door_before(const Layout& layout, const std::string& role) {
  Door own = doors_of(layout, role).at(0);
  if (own.kind != DoorKind::open) return own;
  const Id corridor = beyond(own, room_with_role(layout, role)->id);
  return *std::ranges::find_if(
      layout.doors, [&](const Door& door) { return door.id != own.id && touches(door, corridor); });
}

}  // namespace

TEST_CASE("By default every generator places a boss, never beside the start") {
  for (const Generator* generator : generators()) {
    for (int seed = 1; seed <= 300; ++seed)
      REQUIRE(measure(generate(recipe(generator->name, seed))).boss_rooms_away >= 2);
  }
}

TEST_CASE("Every generator obeys a designer's rules") {
  for (const Generator* generator : growing_generators()) {
    for (int seed = 1; seed <= 40; ++seed) {
      INFO(generator->name << " seed " << seed);
      const Layout layout = generate(
          recipe(generator->name + (generator->name == "deck" ? " cards=0,4,8,1/13,4,0,0" : " rooms=22") +
                     " rules.boss.min_distance=5 rules.boss.dead_end=on rules.treasure.locked=on "
                     "rules.treasure.required=on rules.shrine.count=2 rules.shrine.max_distance=3 "
                     "rules.shrine.path=off "
                     "rules.gate.path=on rules.exit.count=1 rules.secret.count=1",
                 seed));
      REQUIRE(level_fault(layout) == "");
      REQUIRE(std::ranges::count(find_problems(layout), Severity::error, &Problem::severity) == 0);
      CHECK(measure(layout).boss_rooms_away >= 5);
      CHECK(count_role(layout, "shrine") == 2);
      CHECK(doors_of(layout, "boss").size() == 1);
      CHECK(door_before(layout, "treasure").kind == DoorKind::locked);
      CHECK(std::ranges::count(doors_of(layout, "exit"), DoorKind::exit, &Door::kind) == 1);
      CHECK(std::ranges::count(layout.doors, DoorKind::secret, &Door::kind) >= 1);
    }
  }
}

TEST_CASE("A rule's chance is the share of seeds that have the role, however hard it is to place") {
  int with_role = 0;
  for (int seed = 1; seed <= 1000; ++seed) {
    with_role += static_cast<int>(count_role(
        generate(recipe("walk rules.altar.chance=0.3 rules.altar.min_distance=8", seed)), "altar"));
  }
  CHECK(with_role > 250);
  CHECK(with_role < 350);
}

TEST_CASE("A rule that is not required is left out when no room fits") {
  const Layout layout = generate(recipe("walk rules.altar.min_distance=50 rules.altar.required=off"));
  CHECK(count_role(layout, "altar") == 0);
  CHECK(problem_codes(layout) == "");
}

TEST_CASE("Rules that cannot be met are refused by name") {
  CHECK_THROWS_MATCHES(generate(recipe("walk rooms=5 rules.boss.min_distance=10")), Error,
                       has_code("impossible_recipe", {"rules.boss.min_distance", "rooms"}));
  CHECK_THROWS_MATCHES(generate(recipe("digger rules.shop.count=30 rules.shop.required=on")), Error,
                       has_code("impossible_recipe", {"rules.shop.count"}));
  CHECK_THROWS_MATCHES(generate(recipe("digger rules.boss.max_distance=1")), Error,
                       has_code("impossible_recipe", {"rules.boss.max_distance"}));
  CHECK_THROWS_MATCHES(generate(recipe("walk rules.start.min_distance=3")), Error,
                       has_code("impossible_recipe", {"rules.start.min_distance"}));
  CHECK_THROWS_MATCHES(generate(recipe("walk rooms=3 locks=3")), Error,
                       has_code("impossible_recipe", {"locks"}));
  CHECK_THROWS_MATCHES(generate(recipe("digger rooms=40 rules.boss.min_distance=39 attempts=7")), Error,
                       has_code("too_few_rooms_fit", {"rules.boss.min_distance"}));
  CHECK_THROWS_MATCHES(generate(recipe("floorplan rooms=70")), Error,
                       has_code("growth_stopped", {"grid_width"}));
}

TEST_CASE("Each lock has a named key of its own before it, and no way round") {
  for (const Generator* generator : growing_generators()) {
    int keys_in_dead_ends = 0;
    for (int seed = 1; seed <= 100; ++seed) {
      INFO(generator->name << " seed " << seed);
      const Layout layout = generate(
          recipe(generator->name + (generator->name == "cave" ? " locks=3 pools=0" : " locks=3"), seed));
      REQUIRE(level_fault(layout) == "");
      REQUIRE(measure(layout).locks == 3);
      REQUIRE(layout.markers.size() == 3);
      std::set<std::string> names;
      for (const Marker& key : layout.markers) {
        names.insert(key.details.name);
        keys_in_dead_ends +=
            RoomGraph(layout).dead_end(index_of(layout.rooms, room_at(layout, key.at)->id)) ? 1 : 0;
        Layout without = layout;
        std::erase(without.markers, key);
        REQUIRE_THAT(level_fault(without), has_text("no way to room"));
      }
      REQUIRE(names.size() == 3);
    }
    CHECK(keys_in_dead_ends > 150);
  }
}

}  // namespace warren::test
