#include "core/analyze/keys.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/analyze/level_puzzle.hpp"
#include "core/base/disjoint_sets.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/solver/solver.hpp"

namespace warren {
namespace {

/// The doors of a way with the fewest doors, through those that `usable` allows.
template <class Usable>
std::vector<int> shortest_way(const RoomGraph& graph, int from, int to, Usable usable) {
  std::vector<RoomGraph::Link> next(graph.size(), {-1, -1, DoorKind::door});
  std::vector<int> queue;
  queue.reserve(next.size());
  queue.push_back(to);
  next[to].node = to;
  for (std::size_t i = 0; i < queue.size() && next[from].node < 0; ++i) {
    for (const RoomGraph::Link link : graph.links(queue[i])) {
      if (next[link.node].node >= 0 || link.only_out || !usable(link)) continue;
      next[link.node] = {queue[i], link.door, link.kind};
      queue.push_back(link.node);
    }
  }
  std::vector<int> doors;
  for (int node = from; node != to && next[node].node >= 0; node = next[node].node)
    doors.push_back(next[node].door);
  return doors;
}

/// Rooms with no lock between them are in one set.
DisjointSets zones_between_locks(const Plan& plan) {
  DisjointSets zones(plan.rooms.size());
  for (const Door& door : plan.doors) {
    if (is_passage(door) && !is_lock(door))
      zones.join(index_of(plan.rooms, door.rooms[0]), index_of(plan.rooms, door.rooms[1]));
  }
  return zones;
}

}  // namespace

std::vector<Id> twin_locks(const Plan& plan) {
  DisjointSets zones = zones_between_locks(plan);
  std::set<std::tuple<int, int, Things>> seen;
  std::vector<Id> twins;
  for (const Door& door : plan.doors) {
    if (!is_passage(door) || !is_lock(door)) continue;
    const int a = zones.of(index_of(plan.rooms, door.rooms[0]));
    const int b = zones.of(index_of(plan.rooms, door.rooms[1]));
    if (a != b && !seen.emplace(std::min(a, b), std::max(a, b), door.needs).second) twins.push_back(door.id);
  }
  return twins;
}

std::ptrdiff_t ways_round_locks(const Plan& plan) {
  DisjointSets joined = zones_between_locks(plan);
  const auto spare = std::ranges::count_if(plan.doors, [&](const Door& door) {
    return is_passage(door) && is_lock(door) &&
           !joined.join(index_of(plan.rooms, door.rooms[0]), index_of(plan.rooms, door.rooms[1]));
  });
  return spare == 0 ? 0 : spare - std::ssize(twin_locks(plan));
}

std::vector<int> way_to_boss(const Plan& plan, const RoomGraph& graph) {
  if (graph.start() < 0 || graph.bosses().empty()) return {};
  // Most levels of a survey have no lock, and need no solver.
  if (graph.bosses().size() == 1 && std::ranges::none_of(plan.doors, is_lock<Door>)) {
    const int boss = graph.bosses()[0];
    const auto in_the_open =
        shortest_way(graph, graph.start(), boss, [](RoomGraph::Link link) { return !hides(link.kind); });
    return in_the_open.empty()
               ? shortest_way(graph, graph.start(), boss, [](RoomGraph::Link) { return true; })
               : in_the_open;
  }
  LevelPuzzle puzzle = floor_puzzle(plan);
  puzzle.goals = graph.bosses();
  puzzle.goal_ends_play = true;
  std::vector<int> doors;
  for (const WalkStep step : winning_walk(puzzle)) {
    if (step.way >= 0) doors.push_back(puzzle.ways[step.way].source);
  }
  return doors;
}

}  // namespace warren
