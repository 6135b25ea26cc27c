#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/floors/reach.hpp"
#include "core/floors/refresh.hpp"
#include "core/flow/flow_puzzle.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

std::vector<Problem> all_problems(const Project& project) {
  std::vector<Problem> all;
  for (const std::vector<Problem>& own : project_problems(project)) append_all(all, own);
  return all;
}

std::set<FloorRoom> rooms_in_reach(const LevelPuzzle& puzzle) {
  std::set<FloorRoom> rooms;
  const std::vector<bool> reached = places_in_reach(puzzle).value_or(std::vector<bool>(puzzle.places));
  for (int place = 0; place < puzzle.places; ++place) {
    if (reached[place]) rooms.emplace(puzzle.floor_of(place).number, puzzle.room_of(place).id);
  }
  return rooms;
}

FlowEdge locked(const std::string& from, const std::string& to, const std::string& key) {
  return {from, to, DoorKind::locked, {key}};
}

/// A row of rooms with a key beside each, and then a row of locks that needs them all, with a pit at its end.
Flow many_keys(int keys) {
  Flow flow{{{.id = "n0", .role = "start"}, {.id = "boss", .role = "boss"}, {"v0"}, {"pit"}}};
  for (int i = 0; i < keys; ++i) {
    const auto id = [](const char* letter, int number) { return letter + std::to_string(number); };
    flow.nodes.insert(flow.nodes.end(),
                      {{id("n", i + 1)}, {.id = id("k", i), .gives = {id("K", i)}}, {id("v", i + 1)}});
    flow.edges.insert(flow.edges.end(), {{id("n", i), id("n", i + 1)},
                                         {id("n", i), id("k", i)},
                                         locked(id("v", i), id("v", i + 1), id("K", i))});
  }
  const std::string last = std::to_string(keys);
  flow.edges.insert(
      flow.edges.end(),
      {{"n" + last, "boss"}, {"n" + last, "v0"}, {.from = "v" + last, .to = "pit", .one_way = true}});
  return flow;
}

}  // namespace

TEST_CASE("The solver agrees with a player who tries every order, on random puzzles") {
  Random random(31);
  std::map<Verdict, int> verdicts;
  const int puzzles = seeds_to_try(10'000);
  for (int number = 0; number < puzzles; ++number) {
    INFO("puzzle " << number);
    const Project project = random_puzzle(random);
    const Played played = play_every_order(project);
    const LevelPuzzle whole = puzzle_of(project, {0, project.size() - 1});
    REQUIRE(judge(whole) == played.verdict);
    REQUIRE(rooms_in_reach(whole) == played.reached);
    REQUIRE(winning_walk(whole).empty() == (played.verdict == Verdict::unwinnable));
    ++verdicts[played.verdict];

    // Problems judges floors apart where it can, and must come to the same end.
    const std::vector<Problem> problems = all_problems(project);
    const Problem* trap = first_where(problems, [](const Problem& each) { return each.code == "trap"; });
    const bool lost = std::ranges::any_of(
        problems, [](const Problem& each) { return each.message.ends_with("cannot be won."); });
    REQUIRE(lost == (played.verdict == Verdict::unwinnable));
    if (!lost) REQUIRE((trap != nullptr) == (played.verdict == Verdict::strands));
    if (trap != nullptr && floors_played_together(project)[0].max == project.size() - 1)
      REQUIRE(strands_at_its_end(project, trap->route));
  }
  for (const Verdict verdict : {Verdict::safe, Verdict::strands, Verdict::unwinnable})
    CHECK(verdicts[verdict] > puzzles / 20);
}

TEST_CASE("A key down a drop does not open the lock above") {
  Layout layout = set_one_way(set_role(drawn({"2+1L3"}), {3}, "boss").layout, 1, 1).layout;
  layout = add_marker(layout, {0, 0}, "key").layout;
  CHECK(problem_codes(layout) == "unreachable key_behind_lock");
  CHECK_THAT(find_problems(layout)[0].message, has_text("cannot be won"));
}

TEST_CASE("A thing behind its own lock is named first, and the locks that wait for it are not named") {
  Layout layout = set_role(drawn({"2L1L3+a+4"}), {2}, "boss").layout;
  layout.doors[0].needs = {"Boss key"};
  layout.doors[1].needs = {"Hammer"};
  layout.markers = {key_at(1, {4, 0}, "Hammer"), key_at(2, {8, 0}, "Boss key")};
  REQUIRE(problem_codes(layout) == "unreachable key_behind_lock");
  const std::vector<Problem> problems = find_problems(layout);
  CHECK_THAT(problems[0].message, has_text("The Hammer lies behind its own lock. Room 2 and 2 more cannot"));
  CHECK(problems[0].rooms.size() == 4);
  CHECK(problems[1].at == layout.doors[1].at);

  layout.markers.erase(layout.markers.begin());
  CHECK(problem_codes(layout) == "unreachable lock_without_key");
}

TEST_CASE("A route spends only what is used up") {
  Layout layout =
      place_small_key(set_role(drawn({"4+1L2", "  L  ", "  3  "}), {3}, "boss").layout, {0, 0}).layout;
  for (Door& door : layout.doors) {
    if (door.kind == DoorKind::locked) door.needs = {"Hammer", "Small key"};
  }
  layout.markers.push_back(key_at(9, {2, 0}, "Hammer"));
  CHECK_THAT(find_problems(layout).at(0).message, has_text("use Hammer and spend Small key on the lock"));
}

TEST_CASE("A wasted small key is told as a sentence and a route") {
  Layout layout =
      place_small_key(set_role(drawn({"4+1L2", "  L  ", "  3  "}), {3}, "boss").layout, {0, 0}).layout;
  layout = set_needs(layout, 2, {"Small key"}).layout;
  const Problem trap = find_problems(layout).at(0);
  CHECK(trap.message ==
        "A player can get stuck: get Small key in room 4, then spend Small key on the lock to room 2. "
        "Now the boss is out of reach. The player had 1 × Small key, spent 1 on the lock to room 2, and has "
        "none left.");
  CHECK(transformed(trap.route, &PlayStep::room) == std::vector{1, 4, 4, 1, 2});
  CHECK(trap.route[3].held == Things{"Small key"});
  CHECK(trap.route[4].held.empty());
  CHECK(problem_codes(place_small_key(layout, {4, 0}).layout) == "");
}

TEST_CASE("A long way with a thousand keys, and drops that lead back along it, is proved") {
  Puzzle puzzle;
  puzzle.places = 1001;
  puzzle.start = 0;
  puzzle.goals = {1000};
  for (int place = 0; place < 1000; ++place) {
    const int key = puzzle.thing("Key " + std::to_string(place));
    puzzle.gifts.push_back({place, key});
    puzzle.ways.push_back({place, place + 1, {{key, 1}}});
    if (place % 20 == 19) puzzle.ways.push_back({place, place - 10, {}, true});
  }
  // The last lock needs the first key too, which a player who drops in before that lock must have.
  first_where(puzzle.ways, [](const Puzzle::Way& way) { return way.to == 1000; })->needs.push_back({0, 1});
  CHECK(judge(puzzle) == Verdict::safe);
  puzzle.ways.push_back({500, puzzle.places++, {}, true});
  CHECK(judge(puzzle) == Verdict::strands);
}

TEST_CASE("A drop that needs forty keys is found") {
  CHECK(judge(puzzle_of(many_keys(40))) == Verdict::strands);
  CHECK_THAT(flow_problems(many_keys(40), {}).at(0).message, has_text(R"(one-way door into "pit")"));
}

TEST_CASE("A level with too many orders of play is not proved, and says so") {
  Flow flow{
      {{.id = "hall", .role = "start", .gives = Things(24, "Small key")}, {.id = "boss", .role = "boss"}},
      {{"hall", "boss"}}};
  flow.used_up = {"Small key"};
  for (int i = 0; i < 24; ++i) {
    flow.nodes.insert(flow.nodes.end(), {{fmt::format("a{}", i)}, {fmt::format("b{}", i)}});
    flow.edges.push_back({i == 0 ? "hall" : fmt::format("a{}", i - 1), fmt::format("a{}", i)});
    flow.edges.push_back(locked(fmt::format("a{}", i), fmt::format("b{}", i), "Small key"));
  }
  flow.edges[0] = locked("hall", "boss", "Small key");
  flow.nodes[2].gives = {"Small key"};
  Recipe made = recipe("flow");
  made.flow = flow;
  CHECK(problem_codes(generate(made)) == "not_proved");
  CHECK_THAT(flow_problems(flow, {}).at(0).message, has_text("not proved"));
}

TEST_CASE("A flow is judged in the variants that this seed does not have") {
  Flow flow{{{.id = "a", .role = "start", .gives = {"Small key"}},
             {"cell"},
             {.id = "b", .role = "boss"},
             {.id = "spare", .gives = {"Small key"}, .chance = percent(50)}},
            {locked("a", "cell", "Small key"), locked("a", "b", "Small key"), {"a", "spare"}}};
  flow.used_up = {"Small key"};
  CHECK_THAT(flow_problems(flow, {}).at(0).message,
             has_text(R"(On seeds without "spare", a player can get stuck)"));
  std::set<std::string> codes;
  for (int seed = 1; seed <= 12; ++seed) {
    Recipe made = recipe("flow", seed);
    made.flow = flow;
    codes.insert(problem_codes(generate(made)));
  }
  CHECK(codes == std::set<std::string>{"flow_trap", "trap"});
}

TEST_CASE("A drop after the boss is a trap on every floor but the last") {
  Recipe made = recipe("flow");
  made.flow = {{{.id = "s", .role = "start"}, {.id = "b", .role = "boss"}, {"t"}},
               {{"s", "b"}, {.from = "b", .to = "t", .one_way = true}}};
  const Project project = refreshed(with_floors(generate(made), 2), {});
  CHECK(has_item(project_problems(project)[0], "trap", &Problem::code));
  CHECK(project_problems(project)[1].empty());
}

TEST_CASE("A player who has won but cannot leave gets a warning") {
  const Layout layout = set_role(set_role(drawn({"3+1+2"}), {2}, "boss").layout, {3}, "exit").layout;
  CHECK(problem_codes(set_one_way(layout, 2, 1).layout) == "no_way_out");
  CHECK(problem_codes(set_shortcut(layout, 2, 1).layout) == "");
}

}  // namespace warren::test
