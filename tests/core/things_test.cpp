#include "core/edit/things.hpp"

#include <algorithm>
#include <set>

#include "core/analyze/keys.hpp"
#include "core/base/lists.hpp"
#include "core/edit/floors.hpp"
#include "core/floors/project.hpp"
#include "core/floors/reach.hpp"
#include "core/floors/refresh.hpp"
#include "core/floors/stairs.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/take_flow.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/playtest/journey.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/nudging.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

std::string every_code(const Project& project) {
  std::string codes;
  for (const std::vector<Problem>& own : project_problems(project)) {
    for (const Problem& problem : own) codes += problem.code + ' ';
  }
  return codes;
}

bool explorer_wins(const Project& project) {
  Journey journey(project, 0, 0);
  explore(journey);
  return journey.finished();
}

std::ptrdiff_t small_locks(const Layout& layout) {
  return std::ranges::count(layout.doors, Things{"Small key"}, &Door::needs);
}

/// Every sort of thing and edge.
Flow rich_flow() {
  Flow flow{{{.id = "a", .role = "start", .gives = {"Small key"}},
             {.id = "b", .gives = {"Small key", "Hook"}},
             {.id = "c", .gives = {"Winch"}},
             {"d"},
             {"loft"},
             {.id = "z", .role = "boss"}},
            {{"a", "b", DoorKind::locked, {"Small key"}},
             {"b", "c", DoorKind::locked, {"Hook", "Small key"}},
             {.from = "c", .to = "a", .one_way = true, .shortcut = true},
             {"c", "d"},
             {.from = "b", .to = "loft", .kind = DoorKind::exit, .needs = {"Hook"}, .secret = true},
             {"a", "z", DoorKind::barred},
             {"d", "z", DoorKind::locked, {"Winch"}}}};
  flow.used_up = {"Small key"};
  flow.items = {"Hook"};
  flow.levers = {"Winch"};
  return flow;
}

}  // namespace

TEST_CASE("Every sort of lock, door and stairs is saved and opened whole") {
  Random random(7);
  for (int i = 0; i < 300; ++i) {
    const Project project = random_puzzle(random);
    const Project again = parse_project(format_project(project));
    for (int floor = 0; floor < project.size(); ++floor) REQUIRE(again[floor] == project[floor]);
  }
}

TEST_CASE("A lock that names a marker opens for that marker alone, on that floor alone") {
  const std::string floor =
      R"("rooms": [{"id": 1, "role": "start", "rects": [{"x": 0, "y": 0, "w": 2, "h": 1}]},
      {"id": 2, "rects": [{"x": 3, "y": 0, "w": 1, "h": 1}]}],
    "doors": [{"id": 1, "kind": "locked", "x": 2, "y": 0, "rooms": [1, 2], "key": 2}],
    "markers": [{"id": 1, "kind": "key", "x": 0, "y": 0, "name": "Key"}, {"id": 2, "kind": "key", "x": 1, "y": 0, "name": "Key"}])";
  const Project project =
      parse_project(R"({"format": "warren-project", "version": 1, "floors": [{"id": "1", )" + floor +
                    R"(}, {"id": "2", )" + floor + "}]}");
  CHECK(project[0].doors[0].needs == Things{"Key 2"});
  CHECK(project[1].doors[0].needs == Things{"Key 2 II"});
  CHECK(project[1].markers[1].details.name == "Key");
  CHECK_THAT(format_layout(project[1]), has_text(R"("key": 2, "needs": {"Key 2 II": 1})"));
}

TEST_CASE("A key is tied only to the locks that name it") {
  const auto level = [](const char* version, const std::string& lock, const std::string& markers) {
    return parse_layout(
        std::string(R"({"format": "warren-layout", "version": )") + version +
        R"(, "rooms": [{"id": 1, "role": "start", "rects": [{"x": 0, "y": 0, "w": 2, "h": 1}]},
      {"id": 2, "rects": [{"x": 3, "y": 0, "w": 1, "h": 1}]}],
      "doors": [{"id": 1, "kind": "locked", "x": 2, "y": 0, "rooms": [1, 2], )" +
        lock + R"(}], "markers": [{"id": 5, "x": 0, "y": 0, )" + markers + "}]}");
  };
  const std::string gold = R"("kind": "key", "name": "Gold key")";
  CHECK_THAT(problem_codes(level("2", R"("key": 1)", gold)), has_text("lock_without_key"));
  CHECK(problem_codes(level("3", R"("needs": "Gold key")", gold)) == "");
  const Layout own = level("2", R"("key": 5)", gold + R"(, "gives": "a quest")");
  CHECK(own.markers[0].gives == "Gold key");
  CHECK_THAT(format_layout(own), has_text(R"("own_gives": "a quest")"));
  std::string many = R"("needs": ["a")";
  for (int i = 0; i < 100; ++i) many += R"(, "a")";
  CHECK_THROWS_WITH(level("3", many + "]", gold), has_text("at most 100 things"));
}

TEST_CASE("A key in a pinned room outlasts its lock, and a flow's item has one name on every floor") {
  Layout layout = generate(recipe("digger locks=1", 3));
  const Marker key = *first_where(layout.markers, [](const Marker& marker) { return !marker.gives.empty(); });
  CHECK(things_named(after_setting(layout, "locks=0")).empty());
  find_item(layout.rooms, room_at(layout, key.at)->id)->pinned = true;
  CHECK(things_named(after_setting(layout, "locks=0")) == std::set{key.gives});
  CHECK(name_on_floor(rich_flow(), "Hook", "II") == "Hook");
  CHECK(name_on_floor(rich_flow(), "Winch", "II") == "Winch II");
}

TEST_CASE("Stairs keep their lock when the way down moves") {
  Project project = project_of("digger", 2);
  project = with_needs(project, 0, flight_of(project[0], Flight::down)->id, {"Crown"});
  FloorPlace place = project[0].recipe->place;
  place.down_at_exit = !place.down_at_exit;
  CHECK(flight_of(with_flights(project[0], place), Flight::down)->needs == Things{"Crown"});
  place.down.reset();
  CHECK(has_item(with_flights(project[0], place).doors, Things{"Crown"}, &Door::needs));
}

TEST_CASE("Generated things do not repeat between floors, not even in a copy") {
  for (const char* words : {"digger locks=4 small_keys=2", "flow"}) {
    const Project project = duplicate_floor(project_of(words, 3), 0);
    std::set<std::string> seen;
    for (const Floor& floor : project.floors) {
      REQUIRE_FALSE(things_named(*floor.layout).empty());
      for (const std::string& thing : things_named(*floor.layout)) CHECK(seen.insert(thing).second);
    }
    CHECK(floors_played_together(project)[0] == Range{0, 0});
    CHECK(parse_project(format_project(project)) == project);
  }
}

TEST_CASE("Every generator gives small keys and locks on loops that no order of play can waste") {
  for (const Generator* generator : growing_generators()) {
    std::ptrdiff_t small = 0;
    std::size_t twins = 0;
    const bool digs = has_item(generator->params, "locked_loops", &Param::key);
    const int seeds = seeds_to_try(40);
    for (int seed = 1; seed <= seeds; ++seed) {
      INFO(generator->name << " seed " << seed);
      const Layout layout =
          generate(recipe(generator->name + " locks=4 small_keys=3" + (digs ? " locked_loops=1" : ""), seed));
      REQUIRE(level_fault(layout) == "");
      REQUIRE(play_every_order(layout).verdict == Verdict::safe);
      REQUIRE(std::ranges::all_of(find_problems(layout),
                                  [](const Problem& each) { return each.code == "wish_not_met"; }));
      REQUIRE(explorer_wins(layout));
      small += small_locks(layout);
      twins += twin_locks(layout).size();
    }
    INFO(generator->name);
    CHECK(small >= 2.5 * seeds);
    CHECK((twins > 0) == digs);
  }
}

TEST_CASE("Small keys are still used up on floors that have stairs, and after a deck gains a card") {
  const auto spends_them = [](const Layout& floor) {
    const auto is_small = [](const std::string& thing) { return thing.starts_with("Small key"); };
    const std::set<std::string> named = things_named(floor);
    REQUIRE(std::ranges::any_of(named, is_small));
    return std::ranges::all_of(
        named, [&](const std::string& thing) { return is_small(thing) == has_item(floor.used_up, thing); });
  };
  for (const Generator* generator : growing_generators()) {
    INFO(generator->name);
    Project project;
    project = as_one_floor(project, generate(recipe(generator->name + " locks=4 small_keys=3")));
    project = generate_project(with_floors(project, 3), Seed(2));
    for (const Floor& floor : project.floors) CHECK(spends_them(*floor.layout));
  }
  CHECK(spends_them(after_setting(generate(recipe("deck locks=4 small_keys=3")), "cards.tee.pile_1=9")));
}

TEST_CASE("The sliders for small keys and locks on loops keep the rooms, both ways") {
  for (int seed = 1; seed <= 10; ++seed) {
    INFO("seed " << seed);
    Layout layout = generate(recipe("digger locks=4", seed));
    for (const auto& [setting, small] : {std::pair("small_keys=2", 2),
                                         {"locked_loops=1", 2},
                                         {"locks=3", 2},
                                         {"rooms=14", 2},
                                         {"small_keys=1 locked_loops=0", 1},
                                         {"small_keys=0", 0}}) {
      INFO(setting);
      layout = after_setting(layout, setting);
      REQUIRE(layout.story);
      REQUIRE(play_every_order(layout).verdict == Verdict::safe);
      REQUIRE(small_locks(layout) <= small);
      REQUIRE((small_locks(layout) > 0) == (small > 0));
      REQUIRE(std::ranges::all_of(find_problems(layout),
                                  [](const Problem& each) { return each.code == "wish_not_met"; }));
    }
    CHECK(twin_locks(layout).empty());
    CHECK(layout.used_up.empty());
  }
}

TEST_CASE("A key for the next floor opens its lock there, through rerolls and in the playtest") {
  Project project = project_of("digger locks=1", 2);
  Layout upper = project[0];
  const Room side = *first_where(upper.rooms, [](const Room& room) { return room.role == role::treasure; });
  upper = add_marker(upper, {side.rects[0].x + 1, side.rects[0].y + 1}, "item").layout;
  replace_floor(project, 0, std::make_shared<const Layout>(upper));
  const Id lock = first_where(project[1].doors, is_lock<Door>)->id;
  project = with_needs(project, 1, lock, {"Item"});
  project = with_gift(project, 0, upper.markers.back().id, "Crown");
  CHECK(find_item(project[1].doors, lock)->needs == Things{"Crown"});
  for (int seed = 1; seed <= 8; ++seed) {
    INFO("seed " << seed);
    const Project again = generate_project(project, Seed(seed));
    CHECK_FALSE(has_item(again[1].markers, "Crown", &Marker::gives));
    CHECK_THAT(every_code(again), !has_text("unreachable") && !has_text("lock_"));
    CHECK(explorer_wins(again));
  }
  const Id down = flight_of(project[0], Flight::down)->id;
  const Project dropped = with_one_way_stairs(project, 0, down, 0);
  CHECK_THAT(project_problems(dropped)[1].at(0).message, has_text("Without the Crown in room "));
  CHECK(parse_project(format_project(dropped)) == dropped);
  CHECK_THAT(every_code(with_needs(dropped, 0, down, {"Crown"})), !has_text("trap"));
}

TEST_CASE("Stairs from another floor that land behind a lock are a way round it") {
  Project project = vault_below();
  change_floor(project, 1, [](Layout& lower) { lower = drawn({"1L2"}); });
  change_floor(project, 1, [](Layout& lower) {
    const Layout whole = vault_below()[1];
    lower = set_role(lower, {2}, "boss").layout;
    lower = add_marker(lower, {0, 0}, "key").layout;
    lower.doors[0].id = 50;
    for (Door stairs : whole.doors) {
      stairs.at = {stairs.rooms[0] == 1 ? 0 : 2, -1};
      if (stairs.kind == DoorKind::exit) put_item(lower.doors, stairs);
    }
  });
  CHECK_THAT(every_code(project), has_text("lock_bypassed"));
}

TEST_CASE("A flow's things, shortcuts, bars and locked stairs reach the map, and come back from it") {
  for (int seed = 1; seed <= 10; ++seed) {
    INFO("seed " << seed);
    Recipe made = recipe("flow", seed);
    made.flow = rich_flow();
    Layout layout = generate(made);
    REQUIRE(problem_codes(layout) == "");
    CHECK(layout.used_up == Things{"Small key"});
    CHECK(std::ranges::count(layout.markers, "lever", &Marker::kind) == 1);
    CHECK(std::ranges::count(layout.doors, DoorKind::barred, &Door::kind) == 1);
    CHECK(std::ranges::count_if(layout.doors, &Door::secret) == 2);
    CHECK(measure(layout).shortcuts == 1);
    CHECK(explorer_wins(layout));
    CHECK(parse_layout(format_layout(layout)) == layout);
    made.flow = take_flow(layout);
    const Layout again = generate(made);
    CHECK(problem_codes(again) == "");
    CHECK(things_named(again) == things_named(layout));
    CHECK(measure(again).locks == measure(layout).locks);
    CHECK(has_item(again.doors, DoorKind::barred, &Door::kind));
  }
}

TEST_CASE("A player spends a small key once, and a shortcut stays open") {
  Layout layout = place_small_key(drawn({"3L11L22", "+    + ", "4+5555 "}), {2, 0}).layout;
  layout = set_needs(set_shortcut(layout, 4, 2).layout, 1, {"Small key"}).layout;
  const auto level = std::make_shared<const Level>(std::make_shared<const Layout>(layout));
  Playthrough play(level, {3, 0});
  CHECK_FALSE(play.step(1));
  CHECK((play.step(3) && play.step(1) && play.step(1)));
  CHECK(play.held(play.last()).empty());
  CHECK(play.held(1) == Things{"Small key"});
  CHECK((play.step(3) && play.step(3)));
  CHECK_FALSE(play.step(3));
  CHECK(play.against_one_way({5, 2}, {5, 1}));
  for (const int side : {1, 1, 1, 2, 2, 0, 0}) CHECK(play.step(side));
}

TEST_CASE("The explorer spends a small key on linked stairs") {
  Recipe asked = recipe("flow");
  asked.flow = {.nodes = {{"s", "start"}, {.id = "k", .gives = {"Small key"}}, {"m"}, {"b", "boss"}},
                .edges = {{"s", "k"}, {"s", "m", DoorKind::exit, {"Small key"}}, {"m", "b"}}};
  asked.flow.used_up = {"Small key"};
  CHECK(explorer_wins(generate(asked)));
}

}  // namespace warren::test
