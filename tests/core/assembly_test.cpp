#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/floors/refresh.hpp"
#include "core/flow/unfold.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// Node 0 is the start.
Flow flow_with_edges(int nodes, const std::vector<std::pair<int, int>>& edges) {
  Flow flow;
  for (int node = 0; node < nodes; ++node)
    flow.nodes.push_back({std::to_string(node), node == 0 ? "start" : ""});
  for (const auto& [a, b] : edges) flow.edges.push_back({std::to_string(a), std::to_string(b)});
  return flow;
}

/// A grid of four by four, with branches outside it and inside two of its loops.
Flow tight_flow() {
  std::vector<std::pair<int, int>> edges{{1, 16}, {5, 17}, {17, 18}, {10, 19}};
  for (int node = 0; node < 16; ++node) {
    if (node % 4 < 3) edges.emplace_back(node, node + 1);
    if (node < 12) edges.emplace_back(node, node + 4);
  }
  return flow_with_edges(20, edges);
}

Template square_room(std::string name, int side) {
  Template made{std::move(name), {{0, 0, side, side}}};
  for (int wall = 0; wall < 4; ++wall) made.spots.push_back(corner(middle_door(made.rects[0], wall, 1)));
  return made;
}

Layout laid_out_with(Flow flow, std::vector<Template> templates, int seed, const std::string& more = "") {
  Recipe made = recipe("flow" + more, seed);
  made.flow = std::move(flow);
  made.templates = std::move(templates);
  return generate(made);
}

/// The rule of the spot that a door lies on. Fails the test if it is on no spot.
SpotRule rule_of_door(const Layout& level, const Room& room, const Door& door) {
  const std::optional<Stamp> stamp = stamp_of(level, room);
  REQUIRE(stamp.has_value());
  const Stamp lying = stamp.value_or(Stamp{});
  REQUIRE(std::ranges::any_of(lying.spots,
                              [&](Doorway spot) { return door_tiles(level, door).contains(spot.at); }));
  return rule_at(lying, door.at);
}

std::vector<Room> rooms_of(const Layout& level) {
  return filtered(level.rooms, [](const Room& room) { return room.kind == RoomKind::room; });
}

}  // namespace

TEST_CASE("Every node of a tight flow gets a template, which is not its neighbour's") {
  const std::string width = GENERATE("", " passage_width=2");
  for (int seed = 1; seed <= seeds_to_try(10); ++seed) {
    INFO(seed << width);
    const Layout level = laid_out_with(tight_flow(), built_in_templates(), seed, width);
    CHECK(level_fault(level).empty());
    for (const Room& room : rooms_of(level)) CHECK_FALSE(room.made_from.empty());
    for (const FlowEdge& edge : tight_flow().edges) {
      CHECK_FALSE(doors_of(level, edge).empty());
      CHECK(room_of_node(level, edge.from, 0)->made_from != room_of_node(level, edge.to, 0)->made_from);
    }
  }
}

TEST_CASE("A corridor leads to a spot in a recess") {
  // An L, with one of its spots in the inner corner.
  const Template elbow{"L", {{0, 0, 12, 4}, {0, 4, 5, 7}}, {{9, 4}, {2, -1}, {-1, 5}, {12, 1}}};
  for (int seed = 1; seed <= 10; ++seed) {
    const Layout level =
        laid_out_with(flow_with_edges(5, {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}}), {elbow}, seed);
    CHECK(level_fault(level).empty());
    const Room& hub = *room_of_node(level, "0", 0);
    const auto doors = filtered(level.doors, [&](const Door& door) { return touches(door, hub.id); });
    CHECK(doors.size() == 4);
    const Door* in_recess =
        first_where(doors, [&](const Door& door) { return bounds(hub.rects).contains(door.at); });
    REQUIRE(in_recess != nullptr);
    CHECK(find_item(level.rooms, beyond(*in_recess, hub.id))->kind == RoomKind::corridor);
  }
}

TEST_CASE("Problems names a node that has more doors than any template") {
  const Layout level = laid_out_with(flow_with_edges(6, {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}),
                                     {square_room("Cell", 5)}, 1);
  CHECK(std::ranges::count(level.rooms, "Cell", &Room::made_from) == 5);
  REQUIRE(problem_codes(level) == "template_lacking");
  CHECK(find_problems(level)[0].message.find("needs 5 doors") != std::string::npos);
}

TEST_CASE("A spot that is a way in takes only the door from the start's side, in every generator") {
  Template cell = square_room("Cell", 7);
  cell.spot_rules = {{cell.spots[0], SpotWay::in},
                     {cell.spots[1], SpotWay::out},
                     {cell.spots[2], SpotWay::out},
                     {cell.spots[3], SpotWay::out}};
  for (const char* words : {"flow", "digger loops=0 rules=none", "floorplan cell_width=7 rules=none"}) {
    int checked = 0;
    for (int seed = 1; seed <= 6; ++seed) {
      Recipe made = recipe(words, seed);
      made.templates = {cell};
      if (made.generator == "flow")
        made.flow = flow_with_edges(7, {{0, 1}, {1, 2}, {1, 3}, {1, 4}, {4, 5}, {5, 6}});
      const Layout level = parse_layout(format_layout(generate(made)));
      const RoomGraph graph(level);
      const std::vector<int> away = graph.doors_away(graph.start());
      for (int node = 0; node < graph.size(); ++node) {
        for (const RoomGraph::Link link : graph.links(node)) {
          if (level.rooms[node].made_from.empty()) continue;
          INFO(words << " " << seed);
          CHECK(rule_of_door(level, level.rooms[node], level.doors[link.door]).way ==
                (away[link.node] < away[node] ? SpotWay::in : SpotWay::out));
          ++checked;
        }
      }
    }
    CHECK(checked > 20);
  }
}

TEST_CASE("A spot with a type joins only its like") {
  Template dock = square_room("Dock", 7);
  dock.spot_rules = {{dock.spots[0], SpotWay::any, "water"}, {dock.spots[2], SpotWay::any, "Water"}};
  int waterways = 0;
  for (int seed = 1; seed <= 10; ++seed) {
    const Flow flow = flow_with_edges(6, {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {4, 5}});
    const Layout level = laid_out_with(flow, {dock}, seed);
    for (const FlowEdge& edge : flow.edges) {
      const std::vector<Id> doors = doors_of(level, edge);
      const std::string type =
          rule_of_door(level, *room_of_node(level, edge.from, 0), *find_item(level.doors, doors.front()))
              .type;
      CHECK(
          type ==
          rule_of_door(level, *room_of_node(level, edge.to, 0), *find_item(level.doors, doors.back())).type);
      waterways += type == "water" ? 1 : 0;
    }
  }
  CHECK(waterways >= 20);
}

TEST_CASE("A template that is hard to join costs no other room its template") {
  Template dock{"Dock", {{0, 0, 5, 5}}, {{2, -1}, {2, 5}}};
  dock.spot_rules = {{{2, -1}, SpotWay::any, "water"}};
  Template lair{"Lair", {{0, 0, 5, 5}}, {{2, -1}}, {}, {"boss"}};
  lair.spot_rules = {{{2, -1}, SpotWay::in}};
  Flow flow = flow_with_edges(6, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}});
  flow.nodes[5].role = "boss";
  flow.edges[4].kind = DoorKind::exit;
  for (int seed = 1; seed <= 10; ++seed) {
    const Layout level =
        laid_out_with(flow, {square_room("Hall", 7), square_room("Cell", 5), dock, lair}, seed);
    for (const Room& room : rooms_of(level)) CHECK_FALSE(room.made_from.empty());
    CHECK(room_with_role(level, role::boss)->made_from == "Lair");

    Recipe dug = recipe("digger rules=none", seed);
    dug.templates = {square_room("Hall", 7), lair};
    dug.templates[1].roles.clear();
    CHECK(level_fault(generate(dug)).empty());
  }
}

TEST_CASE("Harder templates lie on deeper floors") {
  Recipe made = recipe("mission roguelite");
  made.templates = {square_room("Easy 1", 7), square_room("Easy 2", 7), square_room("Hard 1", 7),
                    square_room("Hard 2", 7)};
  made.templates[2].difficulty = made.templates[3].difficulty = 5;
  const Project run = generate_project(with_floors(Layout{.recipe = made}, 3), Seed(5));
  const auto hard = [&](int floor) {
    return std::ranges::count_if(run[floor].rooms,
                                 [](const Room& room) { return room.made_from.starts_with("Hard"); });
  };
  CHECK(hard(2) > hard(0) + 3);
  CHECK(parse_project(format_project(run)) == run);
}

TEST_CASE("A template for a purpose gives its rooms that purpose") {
  Template library = square_room("Stacks", 9);
  library.roles = {"library"};
  const Layout level = laid_out_with(flow_with_edges(3, {{0, 1}, {1, 2}}), {library}, 1);
  for (const Room& room : rooms_of(level))
    CHECK(std::pair(room.made_from, room.purpose) ==
          std::pair<std::string, std::string>("Stacks", "library"));
  CHECK(has_item(level.markers, "bookshelf", &Marker::kind));
  CHECK(problem_codes(level).empty());
}

}  // namespace warren::test
