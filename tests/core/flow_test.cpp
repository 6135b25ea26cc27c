#include <algorithm>
#include <map>
#include <set>

#include "core/base/disjoint_sets.hpp"
#include "core/base/random.hpp"
#include "core/edit/edit.hpp"
#include "core/edit/flows.hpp"
#include "core/edit/reroll.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/take_flow.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/steps.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/packing/arrange.hpp"
#include "core/packing/planar.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

using Edges = std::vector<packing::Edge>;
using Pairs = std::set<std::pair<std::string, std::string>>;

Recipe recipe_for(const Edges& edges, int seed, const std::string& settings = "") {
  Recipe made = recipe("flow " + settings, seed);
  made.flow = {};
  for (const auto& [a, b] : edges) {
    while (std::ssize(made.flow.nodes) <= std::max(a, b))
      made.flow.nodes.push_back({std::to_string(made.flow.nodes.size())});
    made.flow.edges.push_back({std::to_string(a), std::to_string(b)});
  }
  made.flow.nodes[0].role = "start";
  return made;
}

/// The nodes that doors, corridors and stairs join, with none of core's own analysis.
Pairs joined_nodes(const Layout& layout) {
  std::map<Id, std::vector<std::string>> corridors;
  Pairs pairs;
  const auto node = [&](Id room) { return find_item(layout.rooms, room)->node; };
  for (const Door& door : layout.doors) {
    const Id far = door.to.door != 0 ? find_item(layout.doors, door.to.door)->rooms[0] : door.rooms[1];
    if (far == 0) continue;
    const std::string a = node(door.rooms[0]);
    const std::string b = node(far);
    if (a.empty() || b.empty()) corridors[a.empty() ? door.rooms[0] : far].push_back(a + b);
    if (!a.empty() && !b.empty() && a != b) pairs.insert(std::minmax(a, b));
  }
  for (const auto& [id, ends] : corridors) {
    if (ends.size() != 2 || ends[0] != ends[1])
      pairs.insert(std::minmax(ends.front(), ends.size() == 2 ? ends[1] : ends[0]));
  }
  return pairs;
}

void require_structure(const Layout& layout) {
  Pairs wanted;
  for (const FlowEdge& edge : layout.recipe.value().flow.edges)
    wanted.insert(std::minmax(edge.from, edge.to));
  REQUIRE(joined_nodes(layout) == wanted);
  REQUIRE(level_fault(layout) == "");
}

Edges grid(int side) {
  Edges edges;
  for (int node = 0; node < side * side; ++node) {
    if (node % side > 0) edges.emplace_back(node - 1, node);
    if (node >= side) edges.emplace_back(node - side, node);
  }
  return edges;
}

Edges wheel(int spokes) {
  Edges edges;
  for (int node = 1; node <= spokes; ++node)
    edges.insert(edges.end(), {{0, node}, {node, node % spokes + 1}});
  return edges;
}

Edges tree(int nodes, Random random) {
  Edges edges;
  for (int node = 1; node < nodes; ++node) edges.emplace_back(random.below(node), node);
  return edges;
}

/// Each new node goes into a triangle, so no edge can be added.
Edges triangulation(int nodes, Random random) {
  Edges edges{{0, 1}, {1, 2}, {0, 2}};
  std::vector<std::array<int, 3>> faces{{0, 1, 2}};
  for (int node = 3; node < nodes; ++node) {
    random.shuffle(faces);
    const auto [a, b, c] = faces.back();
    faces.pop_back();
    faces.insert(faces.end(), {{a, b, node}, {b, c, node}, {a, c, node}});
    edges.insert(edges.end(), {{a, node}, {b, node}, {c, node}});
  }
  return edges;
}

/// A spanning tree, and so many of the other edges.
Edges thinned(Edges edges, int loops, Random random) {
  random.shuffle(edges);
  DisjointSets joined(edges.size() + 1);
  std::erase_if(edges,
                [&](packing::Edge edge) { return !joined.join(edge.first, edge.second) && loops-- <= 0; });
  return edges;
}

Edges complete(int nodes) {
  Edges edges;
  for (int a = 0; a < nodes; ++a) {
    for (int b = 0; b < a; ++b) edges.emplace_back(b, a);
  }
  return edges;
}

std::string refusal_after(const std::function<void(Flow&)>& change, const std::string& words = "flow") {
  Recipe changed = recipe(words);
  change(changed.flow);
  return refusal_of(changed).what();
}

}  // namespace

TEST_CASE("Planar graphs of up to 200 nodes are laid out with exactly their structure") {
  for (int seed = 1; seed <= seeds_to_try(2); ++seed) {
    const Random random(seed);
    for (const Edges& edges : {tree(2, random), tree(30, random), tree(200, random), grid(3), grid(14),
                               thinned(grid(14), 0, random), thinned(grid(14), 20, random), wheel(3),
                               wheel(9), wheel(199), triangulation(9, random), triangulation(200, random),
                               thinned(triangulation(40, random), 9, random)}) {
      INFO(edges.size() << " edges, seed " << seed);
      const Layout layout = generate(recipe_for(edges, seed));
      require_structure(layout);
      REQUIRE(std::ranges::count(layout.doors, DoorKind::exit, &Door::kind) == 0);
    }
  }
}

// These reach the crossing-free sketch, corridors, stairs and stacking, which the presets do not.
TEST_CASE("Crowded flows give the pinned layouts") {
  std::string text;
  for (const Edges& edges : {triangulation(7, Random(1)), thinned(triangulation(30, Random(2)), 9, Random(3)),
                             complete(5), triangulation(120, Random(4))})
    text += format_layout({Plan(generate(recipe_for(edges, 1)))});
  CHECK(fnv1a(text) == 0x524DE538EE27B3ECU);
}

TEST_CASE("Stacking in rows lays out any planar graph") {
  for (int seed = 1; seed <= 200; ++seed) {
    INFO("seed " << seed);
    const int nodes = 3 + seed % 40;
    const Edges edges = thinned(triangulation(nodes, Random(seed)), seed % 7 * seed % 60, Random(seed));
    packing::Brief brief{
        std::vector<packing::Part>(nodes, {{5, 9}, {5, 9}, {6, 6}, 1}), {}, {}, 1 + seed % 3};
    for (const auto& [a, b] : edges) brief.links.push_back({a, b});
    const packing::Arrangement made = packing::stack_up(brief);
    Plan plan;
    for (const Rect floor : made.floors) plan.rooms.push_back({next_id(plan.rooms), RoomKind::room, {floor}});
    for (std::size_t link = 0; link < edges.size(); ++link) {
      if (made.ways[link].floor.empty()) {
        plan.doors.push_back({next_id(plan.doors),
                              DoorKind::door,
                              corner(made.ways[link].first_door),
                              brief.width,
                              {edges[link].first + 1, edges[link].second + 1}});
        continue;
      }
      const Id corridor =
          plan.rooms.emplace_back(Room{next_id(plan.rooms), RoomKind::corridor, made.ways[link].floor}).id;
      plan.doors.push_back({next_id(plan.doors),
                            DoorKind::door,
                            corner(made.ways[link].first_door),
                            brief.width,
                            {edges[link].first + 1, corridor}});
      plan.doors.push_back({next_id(plan.doors),
                            DoorKind::door,
                            corner(made.ways[link].last_door),
                            brief.width,
                            {edges[link].second + 1, corridor}});
    }
    REQUIRE(geometry_fault(plan) == "");
  }
}

TEST_CASE("An embedding has the faces that Euler's formula gives, and one edge too many has none") {
  for (int seed = 1; seed <= 300; ++seed) {
    const int nodes = 6 + seed % 30;
    Edges edges = triangulation(nodes, Random(seed));
    const Edges fewer = thinned(edges, seed % 50, Random(seed));
    REQUIRE(std::ssize(packing::faces_of(packing::embed(packing::graph_of(nodes, fewer)).value()).walks) ==
            2 - nodes + std::ssize(fewer));
    int other = 0;
    while (std::ranges::count(edges, packing::Edge(other, nodes - 1)) > 0) ++other;
    edges.emplace_back(other, nodes - 1);
    REQUIRE_FALSE(packing::is_planar(packing::graph_of(nodes, edges)));
  }
}

TEST_CASE("A graph that is not planar gets the fewest stairs, and its edges are named") {
  const Edges houses{{0, 3}, {0, 4}, {0, 5}, {1, 3}, {1, 4}, {1, 5}, {2, 3}, {2, 4}, {2, 5}};
  for (const auto& [edges, pairs] : {std::pair(complete(5), 1), {houses, 1}, {complete(6), 3}}) {
    const Layout layout = generate(recipe_for(edges, 1));
    require_structure(layout);
    CHECK(std::ranges::count(layout.doors, DoorKind::exit, &Door::kind) == 2 * pairs);
    CHECK(std::ranges::count(find_problems(layout), "flow_not_planar", &Problem::code) == pairs);
    CHECK(measure(layout).loops == std::ssize(edges) - std::ssize(layout.recipe.value().flow.nodes) + 1);
    CHECK(parse_layout(format_layout(layout)) == layout);
  }
}

TEST_CASE("The default flow has its lock, its key and its one-way door, and doors keep out of corners") {
  for (int seed = 1; seed <= 100; ++seed) {
    const Layout layout = generate(recipe("flow", seed));
    require_structure(layout);
    REQUIRE(problem_codes(layout) == "");
    const Door& lock = *std::ranges::find(layout.doors, DoorKind::locked, &Door::kind);
    REQUIRE(room_at(layout, marker_for(layout, lock).at)->role == "miniboss");
    REQUIRE(find_item(layout.rooms, std::ranges::find_if(layout.doors, &Door::one_way)->rooms[0])->node ==
            "ledge");
    for (const Door& door : layout.doors) {
      const Room& room = *find_item(layout.rooms, door.rooms[0]);
      const int side = side_of(layout, door);
      if (is_passage(door) && room.kind == RoomKind::room)
        REQUIRE(ahead(bounds(room.rects), side).contains(with_side_walls(tile_rect(door.at), side)));
    }
  }
}

TEST_CASE("Chains and chances vary a flow, and corridors come where they are asked for") {
  std::set<int> counts;
  for (int seed = 1; seed <= 40; ++seed)
    counts.insert(measure(generate(recipe("flow gauntlet", seed))).rooms);
  CHECK(counts.size() > 5);
  Recipe asked = recipe_for(tree(12, Random(1)), 1, "corridors=1");
  CHECK(measure(generate(asked)).corridors == 11);
  asked.flow.edges[3].passage = Passage::door;
  CHECK(measure(generate(asked)).corridors == 10);
  set_param(asked, "corridors", "0");
  asked.flow.edges[4].passage = Passage::corridor;
  CHECK(measure(generate(asked)).corridors == 1);
}

TEST_CASE("A pinned room stays its node's room") {
  for (const char* words : {"flow", "flow wings", "flow templates"}) {
    for (int seed = 1; seed <= 30; ++seed) {
      INFO(words << " seed " << seed);
      Layout layout = generate(recipe(words, seed));
      layout = set_pinned(layout, some_rooms(layout, 1 + seed % 4, seed), true).layout;
      layout = paint_no_build(layout, ahead(inflated(floor_bounds(layout), 2), seed % 4, 30), true).layout;
      const Layout next = rerolled(layout, 100 + seed);
      REQUIRE(reroll_notice(next) == "");
      REQUIRE(take_pins(next).rooms == take_pins(layout).rooms);
      REQUIRE(level_fault(next) == "");
      REQUIRE(std::ranges::none_of(
          next.rooms, [&](const Room& room) { return overlap(room.rects, layout.no_build[0]); }));
      if (std::string_view(words) != "flow wings") require_structure(next);
    }
  }
}

TEST_CASE("Rerolling a part of a flow keeps its structure and the other rooms") {
  for (int seed = 1; seed <= 30; ++seed) {
    INFO("seed " << seed);
    const Layout layout = generate(recipe("flow corridors=0.3", seed));
    const std::vector<Id> part = some_rooms(layout, 4, seed);
    const Layout next = reroll_part(layout, part, inflated(floor_bounds(layout), 12), 7);
    require_structure(next);
    REQUIRE(problem_codes(next) == "");
    for (const Room& room : layout.rooms) {
      if (!room.node.empty() && std::ranges::count(part, room.id) == 0)
        REQUIRE(*find_item(next.rooms, room.id) == room);
    }
  }
}

TEST_CASE("A node takes its room from its own pool of templates, which serves no other") {
  Recipe pooled = recipe("flow");
  pooled.templates = {*find_named(built_in_templates(), "Cistern"),
                      *find_named(built_in_templates(), "Elbow")};
  pooled.flow.nodes[node_index(pooled.flow, "climb")].templates = {"Cistern", "Elbow"};
  for (int seed = 1; seed <= 30; ++seed) {
    pooled.seed = Seed(seed);
    const Layout layout = generate(pooled);
    require_structure(layout);
    for (const Room& room : layout.rooms) REQUIRE(room.made_from.empty() == (room.node != "climb"));
  }
}

TEST_CASE("A name, a role, a lock or a place on screen moves no room") {
  for (int seed = 1; seed <= 20; ++seed) {
    const Layout layout = generate(recipe("flow", seed));
    Recipe changed = layout.recipe.value();
    changed.flow.nodes[2].details.name = "Rotunda";
    changed.flow.nodes[3].role = "treasure";
    changed.flow.nodes[4].at = {900, 40};
    set_edge_kind(changed.flow, 2, DoorKind::locked);
    rename_key(changed.flow, "Boss key", "Skull");
    const Layout again = generate(changed);
    REQUIRE(std::ranges::equal(again.rooms, layout.rooms, {}, &Room::rects, &Room::rects));
    REQUIRE(with_flow_in_place(layout, changed.flow) == again);

    const Layout edited =
        with_flow_in_place(add_marker(layout, middle(layout.rooms[0].rects[0]), "chest").layout, changed.flow)
            .value();
    REQUIRE(measure(edited).locks == 2);
    REQUIRE(problem_codes(edited) == "");
  }
}

TEST_CASE("A chain does not grow past a pinned room that is joined to the next node's") {
  Layout layout = generate(recipe("flow"));
  for (int seed = 2; std::ranges::count(layout.rooms, "climb", &Room::node) != 2; ++seed)
    layout = generate(recipe("flow", seed));
  for (Room& room : layout.rooms)
    room.pinned = room.node == "climb" || room.node == "keeper" || room.kind == RoomKind::corridor;
  for (int seed = 1; seed <= 10; ++seed)
    CHECK(std::ranges::count(rerolled(layout, seed).rooms, "climb", &Room::node) == 2);
}

TEST_CASE("Tidy puts a path in one column, and no node on another") {
  Flow path = recipe_for({{0, 1}, {1, 2}, {2, 3}, {3, 4}}, 1).flow;
  tidy(path);
  for (int node = 0; node < 5; ++node) CHECK(path.nodes[node].at == Point{0, node * node_pitch.y});

  Flow flow = wings_flow();
  for (int loose = 0; loose < 6; ++loose) add_node(flow, {});
  tidy(flow);
  std::set<std::pair<int, int>> places;
  for (const FlowNode& node : flow.nodes) places.emplace(node.at.x / node_pitch.x, node.at.y / node_pitch.y);
  CHECK(places.size() == flow.nodes.size());
}

TEST_CASE("An inserted node gets space, and a key that was never named goes with its lock") {
  Flow flow = crypt_flow();
  const int node = add_node(flow, {0, 40});
  insert_node(flow, node, 0);
  CHECK(flow.nodes[node].at == Point{0, 90});
  CHECK(flow.nodes[1].at == Point{0, 180});
  CHECK(flow.nodes[0].at == Point{});

  const Flow before = flow;
  set_edge_kind(flow, 1, DoorKind::locked);
  CHECK(flow.edges[1].needs == Things{"Key 1"});
  set_edge_kind(flow, 1, DoorKind::door);
  CHECK(flow == before);
  set_edge_kind(flow, 6, DoorKind::door);
  CHECK(flow.nodes[node_index(flow, "keeper")].gives.size() == 1);
}

TEST_CASE("A flow that cannot be played is refused with the place") {
  CHECK_THAT(
      refusal_after([](Flow& flow) { move_key(flow, "Boss key", node_index(flow, "exit")); }),
      has_text(
          R"(between "Hub" and "Boss" cannot be opened: its key "Boss key" lies behind this same lock, in "Exit")"));
  CHECK_THAT(refusal_after([](Flow& flow) { flow.nodes.push_back({.id = "12", .role = "treasure"}); }),
             has_text(R"("Treasure" (node 12) cannot be reached)"));
  CHECK_THAT(refusal_after([](Flow& flow) { flow.edges.erase(flow.edges.begin() + 2); }),
             has_text(R"("Shop" cannot be reached)"));
  CHECK_THAT(refusal_after([](Flow& flow) { flow.nodes[2].templates = {"Elbow"}; }, "flow templates"),
             has_text(R"("Hub" needs 5 doors, and its templates have at most 4 door spots)"));
  CHECK_THAT(refusal_after([](Flow& flow) { flow.nodes[5].chance = {500'000}; }),
             has_text(R"("Keeper" holds a key that is needed)"));
  CHECK_THAT(refusal_after([](Flow& flow) { flow.nodes.resize(501); }), has_text("limits are 500"));
}

TEST_CASE("The flow of any map keeps its rooms, roles, notes, locks and keys") {
  for (const char* words : {"digger locks=2", "digger keep", "digger winding", "walk bridged locks=1",
                            "floorplan", "deck", "flow rings"}) {
    for (int seed = 1; seed <= 8; ++seed) {
      INFO(words << " seed " << seed);
      Layout map = generate(recipe(words, seed));
      map.rooms[0].details.note = "Damp";
      Recipe taken = recipe("flow", seed);
      taken.flow = take_flow(map);
      const Layout anew = generate(taken);
      require_structure(anew);
      const auto facts = [](const Layout& layout) {
        std::set<std::string> all;
        for (const Room& room : layout.rooms) all.insert(room.node + room.role + room.details.note);
        for (const Door& door : layout.doors) {
          if (!door.needs.empty())
            all.insert(door.needs[0] + room_at(layout, marker_for(layout, door).at)->node);
        }
        all.erase("");
        const Metrics metrics = measure(layout);
        return std::tuple(all, metrics.rooms, metrics.locks, metrics.boss_rooms_away);
      };
      REQUIRE(facts(anew) == facts(map));
    }
  }
}

TEST_CASE("A flow's playback shows its failed tries, and ends in its layout") {
  const Recipe crowded = recipe_for(triangulation(6, Random(1)), 1);
  const Steps steps = record_steps(crowded);
  CHECK(steps.layout_at(steps.size()) == generate(crowded));
  int failures = 0;
  for (int step = 1; step <= steps.size(); ++step) failures += steps[step].kind == StepKind::failure ? 1 : 0;
  CHECK(failures > 0);
}

TEST_CASE("Unknown fields stay with their node, edge, room or door") {
  Recipe settings = recipe("flow");
  settings.flow.nodes[0].details.unknown = {{"spots", "true"}};
  settings.flow.edges[0].details.unknown = {{"span", "true"}};
  Layout layout = generate(settings);
  CHECK(parse_layout(format_layout(layout)) == layout);

  layout.rooms[0].details.unknown = {{"chance", "true"}};
  layout.doors[0].details.unknown = {{"passage", "true"}};
  layout.recipe.value().flow = take_flow(layout);
  CHECK(parse_layout(format_layout(layout)) == layout);
}

TEST_CASE("A tree that is too bushy to pack is laid out as halls") {
  for (const int branches : {2, 3, 7}) {
    Recipe made = make_recipe("flow");
    made.flow = Flow{{{.id = "n0", .role = "start"}}};
    for (int node = 1; node < 500; ++node) {
      made.flow.nodes.push_back({.id = "n" + std::to_string(node)});
      made.flow.edges.push_back(
          {.from = made.flow.nodes[(node - 1) / branches].id, .to = made.flow.nodes[node].id});
    }
    const Layout layout = generate(made);
    CHECK(measure(layout).rooms == 500);
    CHECK(measure(layout).loops == 0);
    CHECK(std::max(floor_bounds(layout).w, floor_bounds(layout).h) < 600);
    CHECK(problem_codes(layout).empty());
  }
}

TEST_CASE("The largest chain with side rooms is laid out compactly") {
  Recipe made = make_recipe("flow");
  made.flow = Flow{{{.id = "n0", .role = "start"}}};
  for (int node = 1; node < 500; ++node) {
    made.flow.nodes.push_back({.id = "n" + std::to_string(node)});
    made.flow.edges.push_back(
        {.from = made.flow.nodes[node - 1 - (node - 1) % 2].id, .to = made.flow.nodes[node].id});
  }
  for (int seed = 1; seed <= 8; ++seed) {
    made.seed = Seed(seed);
    const Layout layout = generate(made);
    std::int64_t floor = 0;
    for (const Room& room : layout.rooms) floor += area(room.rects);
    CHECK(4 * floor > area({floor_bounds(layout)}));
    CHECK(problem_codes(layout).empty());
  }
}

}  // namespace warren::test
