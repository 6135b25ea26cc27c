#include <algorithm>
#include <set>

#include "core/edit/edit.hpp"
#include "core/edit/flows.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/join.hpp"
#include "core/flow/take_flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

using EdgeList = std::vector<FlowEdge>;

/// The nodes a, m and b, of which a is the start and has the keys Gold and Tin.
Flow three_nodes(EdgeList edges) {
  return {{{.id = "a", .role = "start", .gives = {"Gold", "Tin"}}, {"m"}, {.id = "b", .role = "boss"}},
          std::move(edges)};
}

Layout laid_out(Flow flow, int seed = 1) {
  Recipe made = recipe("flow", seed);
  made.flow = std::move(flow);
  return generate(made);
}

struct Means {
  std::set<std::string> keys;
  bool finds_secrets = false;
};

/// With none of core's own analysis.
bool can_walk(const Flow& flow, const std::string& from, const std::string& to, const Means& means) {
  std::set<std::string> reached{from};
  for (std::size_t round = 0; round < flow.nodes.size(); ++round) {
    for (const FlowEdge& edge : flow.edges) {
      if ((edge.kind == DoorKind::locked && !means.keys.contains(edge.needs.at(0))) ||
          (edge.kind == DoorKind::secret && !means.finds_secrets))
        continue;
      if (reached.contains(edge.from)) reached.insert(edge.to);
      if (reached.contains(edge.to) && !edge.one_way) reached.insert(edge.from);
    }
  }
  return reached.contains(to);
}

/// Who can walk between a and b, for each way and all that a player may have.
std::vector<bool> walks_of(const Flow& flow) {
  std::vector<bool> walks;
  for (const std::set<std::string>& keys : {std::set<std::string>{}, {"Gold"}, {"Tin"}, {"Gold", "Tin"}}) {
    for (const bool secrets : {false, true})
      walks.insert(walks.end(),
                   {can_walk(flow, "a", "b", {keys, secrets}), can_walk(flow, "b", "a", {keys, secrets})});
  }
  return walks;
}

EdgeList every_edge(const std::string& a, const std::string& b) {
  EdgeList edges;
  for (const auto& [from, to] : {std::pair(a, b), {b, a}}) {
    edges.push_back({from, to, DoorKind::exit});
    for (const bool one_way : {false, true}) {
      edges.insert(edges.end(), {{from, to, DoorKind::door, {}, one_way},
                                 {from, to, DoorKind::open, {}, one_way},
                                 {from, to, DoorKind::secret, {}, one_way},
                                 {from, to, DoorKind::locked, {"Gold"}, one_way},
                                 {from, to, DoorKind::locked, {"Tin"}, one_way}});
    }
  }
  return edges;
}

bool has_valid_edges(const Flow& flow) {
  for (int place = 0; place < std::ssize(flow.edges); ++place) {
    const FlowEdge& edge = flow.edges[place];
    if (edge_between(flow, edge.from, edge.to) != place || node_index(flow, edge.from) < 0 ||
        node_index(flow, edge.to) < 0)
      return false;
  }
  return true;
}

}  // namespace

TEST_CASE("Taking out a node changes nothing about who can walk between its neighbours") {
  for (const FlowEdge& first : every_edge("a", "m")) {
    for (const FlowEdge& second : every_edge("m", "b")) {
      std::vector<EdgeList> cases{{first, second}};
      for (const FlowEdge& beside : every_edge("a", "b")) cases.push_back({first, beside, second});
      for (const EdgeList& edges : cases) {
        Flow flow = three_nodes(edges);
        take_out(flow, {"m"});
        REQUIRE((node_index(flow, "m") < 0 && has_valid_edges(flow)));
        REQUIRE(walks_of(flow) == walks_of(three_nodes(edges)));
      }
    }
  }
}

TEST_CASE("Repeated edges are passed like doors in a row, unless they lead opposite ways") {
  for (const FlowEdge& first : every_edge("a", "b")) {
    for (const FlowEdge& second : every_edge("a", "b")) {
      Flow flow = three_nodes({});
      add_edges(flow, {first, second, first});
      const bool opposite = first.one_way && second.one_way && first.from != second.from;
      std::vector<bool> wanted = walks_of(three_nodes({first}));
      const std::vector<bool> other = walks_of(three_nodes({second}));
      for (std::size_t i = 0; i < wanted.size(); ++i)
        wanted[i] = opposite ? wanted[i] || other[i] : wanted[i] && other[i];
      REQUIRE(has_valid_edges(flow));
      REQUIRE(walks_of(flow) == wanted);
    }
  }
}

TEST_CASE(
    "One door takes the lock, direction, names and notes of two, and the last of a row has the direction") {
  Flow flow =
      three_nodes({{"a", "m", DoorKind::locked, {"Gold"}, false, Passage::any, {"Gate", "Rusty"}},
                   {"m", "b", DoorKind::door, {}, true, Passage::any, {"Chute", "Steep", {{"dc", "12"}}}}});
  CHECK(take_out(flow, {"m"}).empty());
  CHECK(flow.edges == EdgeList{{"a",
                                "b",
                                DoorKind::locked,
                                {"Gold"},
                                true,
                                Passage::any,
                                {"Gate / Chute", "Rusty\nSteep", {{"dc", "12"}}}}});

  flow = three_nodes({});
  add_edges(flow, {{"a", "b", DoorKind::secret, {}, true}, {"b", "a", DoorKind::locked, {"Gold"}}});
  CHECK(flow.edges ==
        EdgeList{{"a", "a+b", DoorKind::secret}, {"a+b", "b", DoorKind::locked, {"Gold"}, true}});
}

TEST_CASE("A secret and a lock stay on the seeds that lack the node between them") {
  Flow flow = three_nodes({{"a", "m", DoorKind::secret}, {"m", "b", DoorKind::locked, {"Gold"}}});
  flow.nodes[1].chance = percent(50);
  std::set<int> counts;
  for (int seed = 1; seed <= 12; ++seed) {
    Layout layout = laid_out(flow, seed);
    CHECK(level_fault(layout) == "");
    CHECK(std::ranges::count(layout.doors, DoorKind::secret, &Door::kind) == 1);
    CHECK(std::ranges::count(layout.doors, DoorKind::locked, &Door::kind) == 1);
    counts.insert(count_rooms(layout));
    if (const Room* small = room_of_node(layout, "m'", 0)) {
      layout = rerolled(set_pinned(layout, {small->id}, true).layout, seed + 1);
      CHECK(room_of_node(layout, "m", 0) == nullptr);
      CHECK(std::ranges::count(layout.doors, DoorKind::locked, &Door::kind) == 1);
    }
  }
  CHECK(counts == std::set{2, 3});
}

TEST_CASE("A way through a node stays when the side room that hangs on it goes too") {
  Flow flow = three_nodes({{"a", "m"}, {"m", "b", DoorKind::locked, {"Gold"}}, {"m", "side"}});
  flow.nodes.push_back({"side"});
  take_out(flow, {"m", "side"});
  CHECK(flow.edges == EdgeList{{"a", "b", DoorKind::locked, {"Gold"}}});
}

TEST_CASE("Deleting a node keeps its locks and the keys that locks need") {
  Flow flow = three_nodes({{"a", "m", DoorKind::secret}, {"m", "b", DoorKind::locked, {"Bone"}}});
  flow.nodes[1].gives = {"Bone", "Spare"};
  const Flow drawn = flow;
  CHECK_THAT(remove_from_flow(flow, {{1}}), has_text("\"Bone\""));
  CHECK(flow.nodes[1] == FlowNode{.id = "m'", .gives = {"Bone"}, .kind = RoomKind::corridor});
  CHECK(flow.edges == EdgeList{{"a", "m'", DoorKind::secret}, {"m'", "b", DoorKind::locked, {"Bone"}}});
  CHECK_THROWS_AS(remove_from_flow(flow, {{1}}), Error);

  flow = drawn;
  flow.edges[0].kind = DoorKind::door;
  remove_from_flow(flow, {{1}});
  CHECK(flow.nodes[0].gives == std::vector<std::string>{"Gold", "Tin", "Bone"});
  CHECK(is_playable(flow));

  flow = drawn;
  CHECK(remove_from_flow(flow, {{0, 1, 2}}).empty());
  CHECK(flow == Flow{});
}

TEST_CASE("A node that is dropped on an edge keeps the doors that it had, and the edge's too") {
  Flow flow = three_nodes({{"a", "b", DoorKind::locked, {"Gold"}, true}, {"a", "m", DoorKind::secret}});
  insert_node(flow, 1, 0);
  CHECK(flow.edges == EdgeList{{"a", "m", DoorKind::secret}, {"m", "b", DoorKind::locked, {"Gold"}, true}});

  flow = three_nodes({{"a", "b", DoorKind::locked, {"Gold"}}, {"a", "m", DoorKind::secret}, {"m", "b"}});
  insert_node(flow, 1, 0);
  CHECK(can_walk(flow, "a", "b", {{"Gold"}, true}));
  CHECK_FALSE(can_walk(flow, "a", "b", {{"Gold"}, false}));
  CHECK_FALSE(can_walk(flow, "a", "b", {{}, true}));
}

TEST_CASE("A template in a node's pool still serves its role, even if a level may have only one") {
  Recipe pooled = recipe("flow");
  Template arena = *find_named(built_in_templates(), "Cistern");
  arena.roles = {"boss"};
  arena.most = 1;
  pooled.templates = {arena};
  pooled.flow = three_nodes({{"a", "m"}, {"m", "b"}});
  pooled.flow.nodes[1].templates = {arena.name};
  for (int seed = 1; seed <= 10; ++seed) {
    pooled.seed = Seed(seed);
    const Layout layout = generate(pooled);
    for (const char* node : {"m", "b"}) CHECK(room_of_node(layout, node, 0)->made_from == arena.name);
  }
}

TEST_CASE("The flow of a map has both doors between two rooms, its way out, and what lies behind bars") {
  Layout map = drawn({"111+222 333", "111 222+333", "111+222 333"});
  map.rooms[0].role = "start";
  const auto between = [&](Id a, Id b) {
    return std::ranges::find_if(map.doors,
                                [&](const Door& door) { return touches(door, a) && touches(door, b); });
  };
  between(1, 2)->kind = DoorKind::secret;
  between(2, 3)->kind = DoorKind::barred;
  CHECK_FALSE(has_way_in(map));
  const Rect first = map.rooms[0].rects[0];
  const Rect last = map.rooms[2].rects[0];
  map.doors.push_back({next_id(map.doors), DoorKind::exit, {first.x - 1, first.y + 1}, 1, {1, 0}});
  map.doors.push_back({next_id(map.doors), DoorKind::exit, {last.right(), last.y + 1}, 1, {3, 0}});
  map.markers.push_back({1, "chest", {first.x, first.y}});
  CHECK(has_way_in(map));
  CHECK_THAT(lost_in_flow(map), has_text("1 marker.") && has_text("1 barred door"));

  const Flow flow = take_flow(map);
  CHECK(flow.nodes[2].role == "exit");
  CHECK(std::ranges::count(flow.edges, DoorKind::secret, &FlowEdge::kind) == 1);
  CHECK(can_walk(flow, "1", "3", {}));
  CHECK(flow.edges.at(edge_between(flow, "2", "3")).kind == DoorKind::barred_door);
}

TEST_CASE("Taking a flow again keeps its nodes' sizes and what its edges insist on") {
  Flow flow = three_nodes({{"a", "m"}, {.from = "m", .to = "b", .passage = Passage::corridor}});
  flow.nodes[2].width = {14, 16};
  Layout map = laid_out(flow);
  CHECK(lost_in_flow(map).empty());
  const Flow again = take_flow(map);
  CHECK(again.nodes[node_index(again, "b")].width == Range{14, 16});
  CHECK(again.edges == flow.edges);
}

}  // namespace warren::test
