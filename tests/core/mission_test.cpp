#include <algorithm>
#include <map>
#include <set>

#include "core/analyze/graph.hpp"
#include "core/analyze/keys.hpp"
#include "core/base/hash.hpp"
#include "core/base/lists.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/flow_puzzle.hpp"
#include "core/flow/patterns.hpp"
#include "core/flow/take_flow.hpp"
#include "core/generate/nudges/nudge.hpp"
#include "core/generate/steps.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

Flow flow_of(Layout layout) {
  return take_flow(layout);
}

std::vector<int> edges_at(const Flow& flow, const std::string& id) {
  std::vector<int> edges;
  for (int edge = 0; edge < std::ssize(flow.edges); ++edge) {
    if (passable(flow.edges[edge].kind) && (flow.edges[edge].from == id || flow.edges[edge].to == id))
      edges.push_back(edge);
  }
  return edges;
}

/// Equal for flows that differ only in names, and in the plain rooms along their ways.
std::size_t structure_of(Flow flow) {
  for (const FlowNode& node : std::vector(flow.nodes)) {
    const std::vector<int> edges = edges_at(flow, node.id);
    if (edges.size() != 2 || !node.role.empty() || !node.gives.empty()) continue;
    const int plain = is_special(flow.edges[edges[0]]) ? 1 : 0;
    const FlowEdge gone = flow.edges[edges[plain]];
    if (is_special(gone)) continue;
    FlowEdge& other = flow.edges[edges[1 - plain]];
    (other.from == node.id ? other.from : other.to) = gone.from == node.id ? gone.to : gone.from;
    flow.edges.erase(flow.edges.begin() + edges[plain]);
  }
  std::map<std::string, std::size_t> colors;
  for (const FlowNode& node : flow.nodes) colors[node.id] = fnv1a(node.role) + node.gives.size();
  std::size_t sum = 0;
  for (int round = 0; round < 6; ++round) {
    const auto before = colors;
    for (const FlowEdge& edge : flow.edges) {
      for (const auto& [a, b] : {std::pair(edge.from, edge.to), {edge.to, edge.from}})
        sum += colors[a] +=
            Random(before.at(b) + static_cast<std::size_t>(edge.kind) + (edge.one_way ? 9 : 0)).next();
    }
    sum = 0;
    for (const FlowEdge& edge : flow.edges) sum += colors[edge.from] + colors[edge.to];
  }
  return sum;
}

bool lies_on_a_loop(Flow flow, int edge) {
  const FlowEdge lock = flow.edges[edge];
  flow.edges.erase(flow.edges.begin() + edge);
  std::vector<std::string> reached{lock.from};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const int each : edges_at(flow, reached[i])) {
      for (const std::string& end : {flow.edges[each].from, flow.edges[each].to}) {
        if (!has_item(reached, end)) reached.push_back(end);
      }
    }
  }
  return has_item(reached, lock.to);
}

/// Whether a player gets to a lock no later than to the nearest thing that it needs.
bool is_met_before_its_key(const Layout& layout, const Door& lock) {
  const RoomGraph graph(layout);
  const std::vector<int> away = graph.doors_away(graph.start());
  const int near =
      std::min(away[index_of(layout.rooms, lock.rooms[0])], away[index_of(layout.rooms, lock.rooms[1])]);
  return near < away[index_of(layout.rooms, room_at(layout, marker_for(layout, lock).at)->id)];
}

/// With the rooms of its first three things pinned, and none of their locks.
Layout with_keys_pinned(const Layout& layout) {
  std::set<Id> rooms;
  for (const Marker& marker : layout.markers) {
    if (!marker.gives.empty() && rooms.size() < 3) rooms.insert(room_at(layout, marker.at)->id);
  }
  return set_pinned(layout, {rooms.begin(), rooms.end()}, true).layout;
}

/// How many keys and levers no lock can use.
int spare_keys(const Layout& layout) {
  std::map<std::string, int> needed;
  for (const Door& door : layout.doors) {
    for (const auto& [thing, count] : counts_of(door.needs))
      needed[thing] =
          has_item(layout.used_up, thing) ? needed[thing] + count : std::max(needed[thing], count);
  }
  int spare = 0;
  for (const Marker& marker : layout.markers)
    spare += !marker.gives.empty() && --needed[marker.gives] < 0 ? 1 : 0;
  return spare;
}

}  // namespace

TEST_CASE("Every mission has what its sliders ask for, and no order of play strands a player") {
  for (const Preset& preset : mission_generator().presets) {
    for (int seed = 1; seed <= seeds_to_try(preset.has_templates ? 4 : 10); ++seed) {
      INFO(preset.name << ", seed " << seed);
      const Layout layout = generate(recipe("mission " + preset.name, seed));
      REQUIRE(geometry_fault(layout) == "");
      REQUIRE(problem_codes(layout) == "");
      REQUIRE(play_every_order(layout).verdict == Verdict::safe);
      REQUIRE(parse_layout(format_layout(layout)) == layout);
    }
  }
}

TEST_CASE("Adventures differ by seed, and have the proportions of designed dungeons") {
  constexpr int seeds = 200;
  std::set<std::size_t> structures;
  std::map<std::string, int> count;
  std::vector<int> dead_ends;
  for (int seed = 1; seed <= seeds; ++seed) {
    const Layout layout = generate(recipe("mission adventure", seed));
    REQUIRE(measure(layout).rooms == 30);
    REQUIRE(measure(layout).loops == 3);
    dead_ends.push_back(measure(layout).dead_ends);
    const Flow flow = flow_of(layout);
    structures.insert(structure_of(flow));
    for (const Marker& marker : layout.markers) CHECK((marker.gives != "Hook" || marker.kind == item_marker));
    count["with small keys"] += layout.used_up.empty() ? 0 : 1;
    for (int edge = 0; edge < std::ssize(flow.edges); ++edge) {
      count["locks"] += is_lock(flow.edges[edge]) ? 1 : 0;
      count["on loops"] += is_lock(flow.edges[edge]) && lies_on_a_loop(flow, edge) ? 1 : 0;
    }
    for (const Door& lock : layout.doors) {
      if (!is_lock(lock) || has_item(layout.used_up, lock.needs[0])) continue;
      ++count["named locks"];
      count["met first"] += is_met_before_its_key(layout, lock) ? 1 : 0;
    }
    for (const FlowNode& node : flow.nodes) {
      if (edges_at(flow, node.id).size() != 1) continue;
      ++count["dead ends"];
      count["rewarding"] += !node.gives.empty() || (!node.role.empty() && node.role != role::start) ? 1 : 0;
    }
  }
  std::ranges::sort(dead_ends);
  CHECK(structures.size() >= seeds * 95 / 100);
  CHECK(dead_ends[seeds / 2] >= 5);
  CHECK(dead_ends[seeds / 2] <= 7);
  CHECK(4 * count["on loops"] >= count["locks"]);
  CHECK(count["with small keys"] >= seeds * 80 / 100);
  CHECK(4 * count["rewarding"] >= 3 * count["dead ends"]);
  CHECK(2 * count["met first"] > count["named locks"]);
}

TEST_CASE("A mission leaves out the obstacles and patterns that are off") {
  for (int seed = 1; seed <= 10; ++seed) {
    INFO("seed " << seed);
    const Layout plain =
        generate(recipe("mission adventure use_small_keys=off use_one_way=off use_bars=off use_levers=off "
                        "pattern_two_ways=off",
                        seed));
    CHECK(plain.used_up.empty());
    CHECK_FALSE(has_item(plain.doors, true, &Door::one_way));
    CHECK_FALSE(has_item(plain.doors, DoorKind::barred, &Door::kind));
    CHECK_FALSE(has_item(plain.markers, lever_marker, &Marker::kind));
    for (const Room& room : plain.rooms) CHECK_THAT(room.node, !has_text("Two ways"));
  }
}

TEST_CASE("Any count of rooms gives a safe mission, and Problems names what did not fit") {
  for (const int rooms : {5, 6, 7, 8, 9, 60}) {
    INFO(rooms << " rooms");
    const Layout layout = generate(recipe("mission loops=5 locks=9 rooms=" + std::to_string(rooms), rooms));
    CHECK(measure(layout).rooms == rooms);
    CHECK_THAT(problem_codes(layout), !has_text("trap") && !has_text("unreachable"));
    CHECK((problem_codes(layout).find("wish_not_met") != std::string::npos) == (rooms < 60));
  }
}

TEST_CASE("Intensity peaks at the boss, and eases behind a lock") {
  int eased = 0;
  int locks = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    const Flow flow = flow_of(generate(recipe("mission adventure", seed)));
    for (const FlowNode& node : flow.nodes)
      CHECK((node.intensity.value() == 100) == (node.role == role::boss));
    for (const FlowEdge& edge : flow.edges) {
      const FlowNode& behind = flow.nodes[node_index(flow, edge.to)];
      if (!is_lock(edge) || !behind.role.empty()) continue;
      ++locks;
      eased += behind.intensity < flow.nodes[node_index(flow, edge.from)].intensity ? 1 : 0;
    }
  }
  CHECK(2 * eased > locks);
}

TEST_CASE("Playback shows a mission's graph growing, and ends in its level") {
  const Recipe asked = recipe("mission", 3);
  const Steps steps = record_steps(asked);
  std::size_t nodes = 0;
  for (int step = 1; steps[step].graph; ++step) {
    CHECK(steps[step].graph->nodes.size() > std::exchange(nodes, steps[step].graph->nodes.size()));
    CHECK(steps.layout_at(step).rooms.empty());
  }
  CHECK(nodes == 20);
  CHECK(steps.layout_at(steps.size()) == generate(asked));
}

TEST_CASE("Missions grow safely around pinned rooms") {
  for (int seed = 1; seed <= seeds_to_try(24); ++seed) {
    INFO("seed " << seed);
    Layout layout = generate(recipe("mission", seed));
    std::vector<Id> pins = some_rooms(layout, 2, seed);
    if (seed % 2 == 0) {
      const Door& lock = *first_where(layout.doors, is_lock<Door>);
      pins = {std::min(lock.rooms[0], lock.rooms[1]), std::max(lock.rooms[0], lock.rooms[1])};
    }
    layout = set_pinned(layout, pins, true).layout;
    const Layout again = rerolled(layout, 1000 + seed);
    for (const Id id : pins) REQUIRE(find_item(again.rooms, id)->rects == find_item(layout.rooms, id)->rects);
    REQUIRE(geometry_fault(again) == "");
    REQUIRE(play_every_order(again).verdict == Verdict::safe);
    CHECK(std::ranges::count(again.rooms, role::boss, &Room::role) == 1);
    CHECK(std::ranges::count(again.rooms, role::start, &Room::role) == 1);
    CHECK_THAT(problem_codes(again), !has_text("unreachable") && !has_text("lock_"));
  }
}

TEST_CASE("Pinned keys get locks in the next mission, and Problems names those that get none") {
  int with_spare_keys = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    INFO("seed " << seed);
    const Layout again = rerolled(with_keys_pinned(generate(recipe("mission adventure", seed))), 1000 + seed);
    CHECK(things_lacking(again.doors, again).empty());
    CHECK_THAT(problem_codes(again),
               !has_text("trap") && !has_text("unreachable") && !has_text("not_proved"));
    CHECK(std::ranges::count(find_problems(again), "key_without_lock", &Problem::code) == spare_keys(again));
    with_spare_keys += spare_keys(again) > 0 ? 1 : 0;
  }
  CHECK(with_spare_keys <= 3);

  Layout layout = with_keys_pinned(generate(recipe("mission adventure", 1)));
  set_param(*layout.recipe, "locks", "0");
  const Layout open = rerolled(layout, 2);
  CHECK(spare_keys(open) > 0);
  CHECK(std::ranges::count(find_problems(open), "key_without_lock", &Problem::code) == spare_keys(open));
}

TEST_CASE("A second seal or lever has a name of its own, and no number") {
  std::set<std::string> names;
  for (int seed = 1; seed <= 6; ++seed)
    names.merge(things_named(generate(recipe("mission rooms=60 loops=6 locks=14 use_small_keys=off", seed))));
  CHECK(names.contains("Moon seal half"));
  CHECK(names.contains("Moon lever"));
  for (const std::string& name : names) CHECK_THAT(name, !has_text("half 2") && !has_text("Lever 2"));
}

TEST_CASE("Large missions are compact, and no strips") {
  for (const char* words : {"mission rooms=40", "mission rooms=80", "mission rooms=80 loops=0"}) {
    int strips = 0;
    for (int seed = 1; seed <= 20; ++seed) {
      const Rect box = floor_bounds(generate(recipe(words, seed)));
      strips += std::max(box.w, box.h) > 2 * std::min(box.w, box.h) ? 1 : 0;
    }
    INFO(words);
    CHECK(strips <= 1);
  }
}

TEST_CASE("A pinned corridor stays narrow in a mission with wide passages") {
  for (int seed = 1; seed <= 10; ++seed) {
    INFO("seed " << seed);
    Layout layout = generate(recipe("mission corridors=0.5 corridor_length=1..3", seed));
    const Room corridor =
        *first_where(layout.rooms, [](const Room& room) { return room.kind == RoomKind::corridor; });
    layout = set_pinned(layout, {corridor.id}, true).layout;
    set_param(*layout.recipe, "passage_width", "2");
    const Layout wide = rerolled(layout, seed);
    CHECK(find_item(wide.rooms, corridor.id)->rects == corridor.rects);
    CHECK(geometry_fault(wide) == "");
    CHECK_THAT(problem_codes(wide), !has_text("unreachable"));
  }
}

TEST_CASE("A mission that has become a drawn flow keeps its keys when a slot is added") {
  for (int seed = 1; seed <= 12; ++seed) {
    INFO("seed " << seed);
    Recipe drawn = recipe("flow", seed);
    drawn.flow = flow_of(generate(recipe("mission", seed)));
    const Layout layout = generate(drawn);
    first_where(drawn.flow.edges, is_lock<FlowEdge>)->odds.slot = {{"Two ways"}};
    const Layout changed = nudged(layout, drawn).value_or(layout);
    CHECK(things_lacking(changed.doors, changed).empty());
  }
}

TEST_CASE("The floors of a mission share no thing") {
  const Project project = project_of("mission adventure", 3);
  std::set<std::string> seen;
  for (const Floor& floor : project.floors) {
    for (const std::string& thing : things_named(*floor.layout)) CHECK(seen.insert(thing).second);
  }
  for (const std::vector<Problem>& problems : project_problems(project)) CHECK(problems.empty());
}

TEST_CASE("A pinned item under a name of the designer's gets a lock in the next mission") {
  Layout level = generate(recipe("mission adventure"));
  const auto thing = std::ranges::find_if_not(level.markers, &std::string::empty, &Marker::gives);
  REQUIRE(thing != level.markers.end());
  thing->kind = "item";
  thing->gives = "Hookshot";
  find_item(level.rooms, room_at(level, thing->at)->id)->pinned = true;
  int locked = 0;
  for (std::uint64_t seed = 2; seed <= 11; ++seed) {
    const Layout next = rerolled(level, seed);
    const bool has_lock = has_item(next.doors, Things{"Hookshot"}, &Door::needs);
    CHECK(has_lock != has_item(find_problems(next), "key_without_lock", &Problem::code));
    locked += has_lock ? 1 : 0;
  }
  CHECK(locked >= 9);
}

TEST_CASE("A pin does not keep shortcuts out of the next mission") {
  const Layout level = generate(recipe("mission adventure"));
  const Layout pinned = set_pinned(level, {room_with_role(level, role::boss)->id}, true).layout;
  int with_way_back = 0;
  for (std::uint64_t seed = 2; seed <= 11; ++seed)
    with_way_back += ways_round_locks(rerolled(pinned, seed)) > 0 ? 1 : 0;
  CHECK(with_way_back >= 5);
}

TEST_CASE("A pinned key opens a lock of the next mission, and its room gathers no other keys") {
  const int floor = GENERATE(0, 1);
  Layout level = *project_of("mission adventure", 2).floors[floor].layout;
  const Marker* found = first_where(level.markers, [&](const Marker& marker) {
    return marker.kind == "key" && !has_item(level.used_up, marker.gives);
  });
  REQUIRE(found != nullptr);
  const Marker key = *found;
  find_item(level.rooms, room_at(level, key.at)->id)->pinned = true;
  for (std::uint64_t seed = 2; seed <= 11; ++seed) {
    const Layout next = rerolled(level, seed);
    CAPTURE(floor, seed, key.gives);
    CHECK(std::ranges::any_of(next.doors, [&](const Door& door) { return has_item(door.needs, key.gives); }));
    CHECK(std::ranges::count_if(next.markers, [&](const Marker& marker) {
            return !marker.gives.empty() && room_at(next, marker.at) == room_at(next, key.at);
          }) == 1);
  }
}

}  // namespace warren::test
