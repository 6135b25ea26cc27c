#include "core/flow/vary.hpp"

#include <map>
#include <set>

#include "core/base/lists.hpp"
#include "core/edit/patterns.hpp"
#include "core/floors/refresh.hpp"
#include "core/floors/settings.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/flow_puzzle.hpp"
#include "core/flow/join.hpp"
#include "core/flow/patterns.hpp"
#include "core/io/format.hpp"
#include "core/params/values.hpp"
#include "core/solver/solver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// Start, hall and boss in a row.
Flow short_flow() {
  return {{{.id = "start", .role = "start"}, {.id = "hall"}, {.id = "boss", .role = "boss"}},
          {{"start", "hall"}, {"hall", "boss"}}};
}

Recipe recipe_with(Flow flow, int seed = 1) {
  Recipe made = recipe("flow", seed);
  made.flow = std::move(flow);
  return made;
}

template <class Test>
int seeds_of_400(const Flow& flow, Test test) {
  int count = 0;
  for (int seed = 1; seed <= 400; ++seed) count += test(vary(flow, seed)) ? 1 : 0;
  return count;
}

}  // namespace

TEST_CASE("An edge's chance, a node's alternatives and a key's homes are drawn as they say") {
  Flow flow = short_flow();
  flow.nodes.push_back({.id = "shop"});
  flow.nodes.push_back({.id = "cell", .may_give = {"Key"}});
  flow.nodes[0].may_give = {"Key"};
  flow.edges[1] = {"hall", "boss", DoorKind::locked, {"Key"}};
  flow.edges.push_back({.from = "hall", .to = "shop", .odds = {.chance = percent(25)}});
  for (const char* from : {"start", "hall"})
    flow.edges.push_back({.from = from, .to = "cell", .odds = {.alternative = true}});
  REQUIRE(flow_problems(flow, {}).empty());
  const auto about = [](int count, int expected) { return std::abs(count - expected) < 35; };
  CHECK(about(seeds_of_400(flow, [](const Flow& made) { return node_index(made, "shop") >= 0; }), 100));
  CHECK(about(seeds_of_400(flow, [](const Flow& made) { return edge_between(made, "hall", "cell") >= 0; }),
              200));
  CHECK(about(seeds_of_400(flow, [](const Flow& made) { return !made.nodes[0].gives.empty(); }), 200));
  CHECK(seeds_of_400(flow, [](const Flow& made) {
          return made.edges.size() + 1 == made.nodes.size() &&
                 made.nodes[0].gives.size() + made.nodes.back().gives.size() == 1;
        }) == 400);
  const Layout layout = generate(recipe_with(flow));
  CHECK(problem_codes(layout) == "");
  CHECK(parse_layout(format_layout(layout)) == layout);
}

TEST_CASE("A seed never loses the boss to an edge's chance") {
  Flow flow = short_flow();
  flow.edges[1].odds.chance = percent(50);
  CHECK(seeds_of_400(flow, [](const Flow& made) { return node_index(made, "boss") >= 0; }) == 400);
}

TEST_CASE(
    "Each of Warren's patterns fills slots safely, with things of its own and the slot's lock after it") {
  REQUIRE(built_in_patterns().size() >= 12);
  for (const Flow& pattern : built_in_patterns()) {
    INFO(pattern.name);
    Flow flow = short_flow();
    flow.nodes[0].gives = {"Gold key"};
    flow.edges[1] = {"hall", "boss", DoorKind::locked, {"Gold key"}};
    for (FlowEdge& edge : flow.edges) edge.odds.slot = {{pattern.name}};
    const Layout layout = generate(recipe_with(flow));
    CHECK(measure(layout).rooms == 2 * std::ssize(pattern.nodes));
    CHECK(problem_codes(layout) == "");
    CHECK(std::ranges::count(layout.doors, Things{"Gold key"}, &Door::needs) == 1);
    CHECK(std::ranges::count(layout.markers, "Gold key", &Marker::gives) == 1);
  }
}

TEST_CASE("Slots are filled by weight, nest, and keep the pattern of a pinned room") {
  Flow flow = short_flow();
  const std::string own = add_new_pattern(flow);
  flow.patterns[0].edges[0].odds.slot = {{own}};
  flow.edges[0].odds.slot = {{own, 30}, {"", 10}, {"Two ways", 0}};
  CHECK(seeds_of_400(flow,
                     [](const Flow& made) { return made.nodes.size() != 3 && made.nodes.size() != 8; }) == 0);
  CHECK(std::abs(seeds_of_400(flow, [](const Flow& made) { return made.nodes.size() == 8; }) - 300) < 35);

  Plan kept{{{.id = 1, .node = "start>hall:Two ways/left"}}};
  CHECK(node_index(vary(flow, 1, kept), kept.rooms[0].node) >= 0);
  rename_pattern(flow, own, "Stair");
  const Layout layout = generate(recipe_with(flow));
  CHECK(parse_layout(format_layout(layout)) == layout);

  Fields library;
  put_patterns_in(library, flow.patterns);
  Fields read;
  parse_library(format_library({}, library), &read);
  CHECK(patterns_in(read) == flow.patterns);
}

TEST_CASE("A slot with a missing or broken pattern is refused by name") {
  Flow flow = short_flow();
  flow.edges[0].odds.slot = {{"Maze"}};
  CHECK_THAT(refusal_of(recipe_with(flow)).what(),
             has_text(R"(takes the pattern "Maze", which is not there)"));
  rename_pattern(flow, add_new_pattern(flow), "Maze");
  flow.patterns[0].nodes[2].role.clear();
  CHECK_THAT(refusal_of(recipe_with(flow)).what(), has_text(R"(In the pattern "Maze")"));
}

TEST_CASE("No choice is dropped in silence") {
  Flow flow = short_flow();
  SECTION("a lock that nothing opens is a fault, even on an edge with a chance") {
    flow.nodes.push_back({.id = "vault"});
    flow.edges.push_back({.from = "hall",
                          .to = "vault",
                          .kind = DoorKind::locked,
                          .needs = {"Key"},
                          .odds = {.chance = percent(30)}});
    CHECK_THAT(flow_errors(flow, {}).at(0).message, has_text("which lies in no node"));
  }
  SECTION("a slot may be drawn toward the start") {
    flow.edges[0] = {.from = "hall", .to = "start", .odds = {.slot = {{"Spur to a key"}}}};
    CHECK(problem_codes(generate(recipe_with(flow))) == "");
  }
  SECTION("a whole flow keeps its boss and its chains in a slot") {
    flow.nodes[1].role = "exit";
    flow.nodes.pop_back();
    flow.edges = {{.from = "start", .to = "hall", .odds = {.slot = {{"Whole"}}}}};
    flow.patterns = {short_flow()};
    flow.patterns[0].name = "Whole";
    flow.patterns[0].nodes[0].rooms = {3, 3};
    const Layout layout = generate(recipe_with(flow));
    CHECK(has_item(layout.rooms, "boss", &Room::role));
    CHECK(measure(layout).rooms == 7);
  }
}

TEST_CASE("A trap that only some choices make is told") {
  Flow flow = short_flow();
  flow.nodes.push_back({.id = "pit"});
  flow.edges.push_back({.from = "hall", .to = "pit", .one_way = true, .odds = {.chance = percent(20)}});
  CHECK_THAT(flow_problems(flow, {}).at(0).message, has_text("On some seeds, a player can get stuck"));
}

TEST_CASE("Lengths, chances and weights ramp from the first floor to the last") {
  Flow flow = short_flow();
  flow.nodes[1].last_rooms = Range{5, 5};
  flow.nodes.push_back({.id = "shop", .role = "shop"});
  flow.edges.push_back({.from = "start", .to = "shop", .odds = {.last_chance = percent(0)}});
  flow.edges[1].odds.slot = {{"", 10, 0}, {"Secret cache", 0, 10}};
  Project project = project_of("flow", 3);
  set_settings(project, recipe_with(flow));
  project = generate_project(project, Seed(2));
  for (int floor = 0; floor < 3; ++floor)
    CHECK(std::ranges::count(project[floor].rooms, "hall", &Room::node) == 1 + 2 * floor);
  CHECK(has_item(project[0].rooms, "shop", &Room::role));
  CHECK_FALSE(has_item(project[2].rooms, "shop", &Room::role));
  CHECK_FALSE(has_item(project[0].rooms, "secret", &Room::role));
  CHECK(has_item(project[2].rooms, "secret", &Room::role));
  CHECK(parse_project(format_project(project)) == project);
}

}  // namespace warren::test
