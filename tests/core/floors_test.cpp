#include "core/edit/floors.hpp"

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/edit/edit.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/generate/steps.hpp"
#include "core/model/plan.hpp"
#include "core/model/shift.hpp"
#include "core/params/values.hpp"
#include "core/playtest/journey.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

const Door& stairs_of(const Layout& floor, Flight flight) {
  const Door* door = flight_of(floor, flight);
  REQUIRE(door != nullptr);
  return *door;
}

/// The first thing that is wrong with a run, or empty text.
std::string project_fault(const Project& project) {
  for (int floor = 0; floor < project.size(); ++floor) {
    const std::string place = "floor " + std::to_string(floor + 1) + ": ";
    if (const std::string fault = level_fault(project[floor]); !fault.empty()) return place + fault;
    if (floor == 0) continue;
    const Door& down = stairs_of(project[floor - 1], Flight::down);
    const Door& up = stairs_of(project[floor], Flight::up);
    if (down.at != up.at) return place + "the stairs do not meet";
    if (down.to != StairsEnd{up.id, project.floors[floor].id} ||
        up.to != StairsEnd{down.id, project.floors[floor - 1].id})
      return place + "the stairs do not name each other";
    if (find_item(project[floor].rooms, up.rooms[0])->role != "start")
      return place + "the way up is not in the start";
  }
  return "";
}

std::string codes_between(const Project& project) {
  std::string codes;
  for (const auto& [floor, problem] : problems_between_floors(project))
    codes += std::to_string(floor + 1) + ':' + problem.code + ' ';
  return codes;
}

bool can_be_finished(const Project& project) {
  Journey journey(project, 0, 0);
  explore(journey);
  return journey.finished() && journey.at(journey.last()).floor == project.size() - 1;
}

std::vector<int> rooms_by_floor(const Project& project) {
  std::vector<int> rooms;
  rooms.reserve(project.floors.size());
  for (const Floor& floor : project.floors) rooms.push_back(count_rooms(*floor.layout));
  return rooms;
}

Project with_setting(Project project, const char* key, const char* value) {
  Recipe settings = *project.recipe;
  set_param(settings, key, value);
  set_settings(project, settings);
  return refreshed(project, {sparing_remake()});
}

}  // namespace

TEST_CASE("Five floors of each generator, and of all mixed, are sound and are finished by the explorer") {
  std::vector<std::pair<std::string, Project>> runs{{"mixed", mixed_project()}};
  for (const Generator* generator : generators())
    runs.emplace_back(generator->name, project_of(generator->name, 5));
  for (const auto& [name, first] : runs) {
    for (int seed = 2; seed < 2 + seeds_to_try(6); ++seed) {
      INFO(name << ", seed " << seed);
      const Project project = generate_project(first, Seed(seed));
      REQUIRE(project_fault(project) == "");
      REQUIRE(codes_between(project) == "");
      REQUIRE(can_be_finished(project));
    }
  }
}

TEST_CASE(
    "Every preset has space for its stairs, also with wide passages, and each floor is what its recipe "
    "gives") {
  std::vector<std::string> recipes = every_preset();
  std::erase(recipes, "digger packed");
  for (const Generator* generator : generators())
    recipes.push_back(generator->name + " furnished passage_width=2");
  recipes.emplace_back("deck start_doors=4");
  for (const std::string& words : recipes) {
    for (int seed = 1; seed <= seeds_to_try(2); ++seed) {
      INFO(words << ", seed " << seed);
      const Project project = project_of(words, 3, seed);
      REQUIRE(project_fault(project) == "");
      REQUIRE(generate(project[1].recipe.value()) == project[1]);
      for (const Problem& problem : find_problems(project[1])) {
        if (problem.code != "wish_not_met" && problem.code != "no_boss") FAIL(problem.message);
      }
    }
  }
}

TEST_CASE("The way down lies beyond the boss, unless it is asked to be in the exit") {
  const auto role_of_way_down = [](const Project& project) {
    return find_item(project[0].rooms, stairs_of(project[0], Flight::down).rooms[0])->role;
  };
  CHECK(role_of_way_down(project_of("flow", 2)) == "exit");
  Project project = project_of("digger rules.exit.count=1", 2);
  CHECK(role_of_way_down(project) == "boss");
  CHECK(room_with_role(project[0], "exit") == nullptr);
  project.down_at_exit = true;
  CHECK(role_of_way_down(refreshed(project)) == "exit");
}

TEST_CASE("A level stays as it is when it gets a second floor, and saves as it did when that goes") {
  for (const Generator* generator : generators()) {
    const Layout level = generate(recipe(generator->name + " furnished", 5));
    const Project project = add_floors(level, 1, 1);
    CHECK(project[0].rooms == level.rooms);
    CHECK(format_project(remove_floor(project, 1)) == format_layout(level));
  }
}

TEST_CASE("A moved recipe gives the moved layout, and its playback is moved too") {
  for (const Generator* generator : generators()) {
    Layout level = generate(recipe(generator->name));
    level = rerolled(set_pinned(level, some_rooms(level, 1, 1), true).layout, 2);
    shift(level, {-37, 11});
    CHECK(generate(level.recipe.value()) == level);
    const Steps steps = record_steps(level.recipe.value());
    CHECK(steps.layout_at(steps.size()) == level);
    CHECK(problem_codes(level).find("pin_") == std::string::npos);
  }
}

TEST_CASE("Numbers, ranges, chances and cells ramp from the first floor to the last") {
  Project project = project_of("digger", 5);
  set_ramp(project, "rooms", "10..20");
  set_ramp(project, "room_width", "3..5..7..13");
  set_ramp(project, "rules.shop.chance", "100%..0");
  project = refreshed(project);
  CHECK(rooms_by_floor(project) == std::vector{10, 13, 15, 18, 20});
  const Params& middle = project[2].recipe.value().params;
  CHECK(middle.at("room_width") == Value(Range{5, 9}));
  CHECK(middle.at("rules.shop.chance") == Value(percent(50)));
  CHECK(rooms_by_floor(add_floors(project, 5, 1)) == std::vector{10, 12, 14, 16, 18, 20});

  CHECK_THROWS_MATCHES(set_ramp(project, "rooms", "10"), Error, has_code("bad_parameter", {"rooms"}));
  CHECK_THROWS_MATCHES(set_ramp(project, "roms", "1..2"), Error, has_code("bad_parameter", {"rooms"}));
  CHECK_THROWS_MATCHES(set_ramp(project, "rooms", "0..2"), Error, has_code("bad_parameter", {"rooms"}));
  CHECK_THROWS_MATCHES(set_ramp(project, "rooms_at_corridor_ends", "off..on"), Error,
                       has_code("bad_parameter", {"rooms_at_corridor_ends"}));
}

TEST_CASE("A floor follows the project except where it has its own") {
  Project project = project_of("digger", 3);
  Recipe own = project[1].recipe.value();
  set_param(own, "rooms", "9");
  replace_floor(project, 1, std::make_shared<const Layout>(generate(own)));
  CHECK(project.floors[1].overrides == Overrides{.params = {{"rooms", 9}}});
  project = with_setting(with_setting(project, "rooms", "12"), "locks", "1");
  CHECK(rooms_by_floor(project) == std::vector{12, 9, 12});
  CHECK(measure(project[1]).locks == 1);

  const Project mixed = with_setting(mixed_project(), "locks", "1");
  CHECK(mixed[1].recipe.value().generator == "walk");
  CHECK(measure(mixed[1]).locks == 1);
  CHECK(with_setting(mixed, "rooms", "9")[1].rooms.size() == mixed[1].rooms.size());
}

TEST_CASE("Rerolling one floor leaves its neighbours' rooms where they are, and the stairs meet") {
  for (const Generator* generator : generators()) {
    const int seeds = seeds_to_try(4);
    int moved = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
      INFO(generator->name << ", seed " << seed);
      const Project before = project_of(generator->name, 3, seed);
      for (int floor = 0; floor < 3; ++floor) {
        const Project after = reroll_floor(before, floor, Seed(1000 + seed));
        REQUIRE(project_fault(after) == "");
        CHECK(after[floor].rooms != before[floor].rooms);
        CHECK(after[floor == 0 ? 1 : 0].rooms == before[floor == 0 ? 1 : 0].rooms);
        CHECK(generate_project(after, after.recipe->seed) == after);
        if (floor < 2) CHECK(measure(after[2]) == measure(before[2]));
        moved += floor < 2 && after[2].rooms != before[2].rooms ? 1 : 0;
      }
    }
    INFO(generator->name);
    CHECK((generator->is_slow || 4 * moved <= seeds));
  }
}

TEST_CASE("Pins and stairs that were linked by hand last through a new seed") {
  Project project = project_of("digger", 3);
  const Door down = stairs_of(project[0], Flight::down);
  Layout first = set_pinned(project[0], {down.rooms[0]}, true).layout;
  first = add_door(first, wall_with_earth(first, "treasure"), DoorKind::exit).layout;
  replace_floor(project, 0, std::make_shared<const Layout>(first));
  project = generate_project(link_floors(project, 0, first.doors.back().id, 2, 0), Seed(77));
  CHECK(project_fault(project) == "");
  const auto far = far_end(project, 0, *find_item(project[0].doors, first.doors.back().id));
  CHECK(far.value().floor == 2);
  CHECK(find_item(project[0].rooms, down.rooms[0])->role == "boss");

  project = remove_floor(project, 2);
  CHECK(codes_between(project) == "");
}

TEST_CASE("Floors are duplicated, moved, brought in and removed, and the stairs follow") {
  Project project = refreshed(project_of("walk", 3), {.entrance = true});
  project = insert_floors(duplicate_floor(project, 0), 2,
                          {drawn({"111 222", "111+222", "111 222"}), generate(recipe("flow"))});
  CHECK(project_fault(project) == "");
  CHECK(project.floors[3].overrides.generator == "flow");
  for (const auto& [from, to] : {std::pair(0, 5), {4, 0}, {2, 3}}) {
    const std::string id = project.floors[from].id;
    project = move_floor(project, from, to);
    CHECK(project.floors[to].id == id);
    CHECK(project_fault(project) == "");
    CHECK(stairs_of(project[0], Flight::up).to == StairsEnd{});
    CHECK(flight_of(project[5], Flight::down) == nullptr);
  }
  CHECK(project_fault(remove_floor(project, 2)) == "");
  CHECK_THROWS_MATCHES(add_floors(project, 0, 95), Error, has_code("refused", {"100"}));
}

TEST_CASE(
    "Stairs that lead nowhere or do not meet, and a floor that cannot be reached, are problems until "
    "mended") {
  Project project = project_of("digger", 3);
  change_floor(project, 2, [](Layout& floor) { shift(floor, {1, 0}); });
  CHECK(codes_between(project) == "2:stairs_do_not_meet ");
  change_floor(project, 1, [](Layout& floor) { remove_flight(floor, Flight::down); });
  CHECK(codes_between(project) == "3:stairs_lead_nowhere 3:floor_unreachable ");
  CHECK_FALSE(can_be_finished(project));
  CHECK(project_fault(refreshed(project)) == "");
}

TEST_CASE("A journey goes back up to a floor as it was left") {
  Journey journey(project_of("walk", 2), 0, 0);
  explore(journey.playthrough());
  const int seen = journey.playthrough().last();
  REQUIRE(journey.catch_up());
  const Point stairs = stairs_of(journey.playthrough().level().layout(), Flight::up).at;
  for (const int side : way_to(journey.playthrough(), stairs)) journey.playthrough().step(side);
  REQUIRE(journey.catch_up());
  CHECK(journey.playthrough().last() == seen + 1);
  CHECK(journey.happenings().back().text == "Went up to floor 1");
  CHECK(journey.at(seen + 1).floor == 1);
  CHECK(journey.steps(journey.last()) == journey.playthrough().route().back().steps + 1);
}

TEST_CASE("A project is saved whole, and the library generates any floor of it") {
  Project project = mixed_project();
  set_ramp(project, "locks", "0..2");
  project.unknown = {{"campaign", "\"Ash\""}};
  project = refreshed(project, {.entrance = true});
  const Project opened = parse_project(format_project(project));
  CHECK(opened == project);
  const Project whole = generate_project(project, Seed::parse("crypt"));
  for (int floor = 0; floor < 5; ++floor)
    CHECK(generate_floor(opened, floor, Seed::parse("crypt")) == whole[floor]);
  CHECK_THROWS_MATCHES(generate_floor(opened, 7, Seed(1)), Error, has_code("refused", {"7"}));
  CHECK_THROWS_MATCHES(parse_layout(format_project(project)), Error, has_code("refused", {"7"}));
}

TEST_CASE("A broken project file is refused with the place") {
  const auto opening = [](const std::string& rest) {
    return parse_project(R"({"format": "warren-project", )" + rest + '}');
  };
  const std::string two = R"("version": 2, "floors": [{"id": "a", "rooms": []}, {"id": "b", "rooms": []}])";
  CHECK(opening(two).size() == 2);
  CHECK_THROWS_MATCHES(opening(R"("version": 3, "floors": [])"), Error, has_code("bad_file", {"version 3"}));
  CHECK_THROWS_MATCHES(opening(R"("version": 2, "floors": [])"), Error,
                       has_code("bad_file", {"floors", "100"}));
  CHECK_THROWS_MATCHES(
      opening(R"("version": 2, "floors": [{"id": "a", "rooms": []}, {"id": "a", "rooms": []}])"), Error,
      has_code("bad_file", {"floors[1]"}));
  CHECK_THROWS_MATCHES(opening(two + R"(, "ramps": {"rooms": {"first": 0, "last": 3}})"), Error,
                       has_code("bad_file", {"ramps.rooms"}));
}

TEST_CASE("Stairs keep their names and notes wherever their floor is moved") {
  Project project = project_of("digger rules.exit.count=1", 3);
  const Details up{"The well", "Slippery"};
  const Details down{"The chute", "Steep"};
  change_floor(project, 1, [&](Layout& floor) {
    floor = set_details(floor, {.doors = {flight_of(floor, Flight::up)->id}}, up).layout;
    floor = set_details(floor, {.doors = {flight_of(floor, Flight::down)->id}}, down).layout;
  });
  for (const int to : {0, 2}) {
    const Project moved = move_floor(project, 1, to);
    CHECK(std::ranges::count(moved[to].doors, up, &Door::details) == 1);
    CHECK(std::ranges::count(moved[to].doors, down, &Door::details) == 1);
    const Layout back = move_floor(generate_project(moved, Seed(5)), to, 1)[1];
    CHECK(flight_of(back, Flight::up)->details == up);
    CHECK(std::ranges::count(back.doors, down, &Door::details) == 1);
  }
  project.down_at_exit = true;
  CHECK(flight_of(refreshed(project)[1], Flight::down)->details == down);
}

TEST_CASE("A kind of marker that one floor of a file describes is known on every floor") {
  Project project = project_of("digger", 3);
  const MarkerKind lever{"lever", "red"};
  change_floor(project, 1, [&](Layout& floor) { floor.marker_kinds = {lever}; });
  const Project opened = parse_project(format_project(project));
  for (int floor = 0; floor < 3; ++floor) CHECK(opened[floor].marker_kinds == std::vector{lever});
}

}  // namespace warren::test
