#include "core/analyze/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/analyze/numbers.hpp"
#include "core/analyze/problems.hpp"
#include "core/base/disjoint_sets.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// The rooms and doors that the search for ways round locks may look at in all. Past it, only locks with
/// both sides in one zone are found.
constexpr std::int64_t way_round_budget = 50'000'000;

std::pair<int, int> sides(const Plan& plan, const Door& door) {
  return {index_of(plan.rooms, door.rooms[0]), index_of(plan.rooms, door.rooms[1])};
}

std::vector<const Door*> locks_of(const Plan& plan) {
  std::vector<const Door*> locks;
  for (const Door& door : plan.doors) {
    const auto [a, b] = sides(plan, door);
    if (needs_key(door.kind) && a >= 0 && b >= 0) locks.push_back(&door);
  }
  return locks;
}

bool zones_form_a_loop(const Plan& plan, const std::vector<const Door*>& locks,
                       const std::vector<int>& zone) {
  DisjointSets groups(zone.size());
  return !std::ranges::all_of(locks, [&](const Door* lock) {
    const auto [a, b] = sides(plan, *lock);
    return groups.join(zone[a], zone[b]);
  });
}

/// Links from nowhere to the nodes where a player begins: those of `from`, or else the start.
std::vector<RoomGraph::Link> ways_in(const RoomGraph& graph, const std::vector<int>& from) {
  std::vector<RoomGraph::Link> links;
  for (const int node : from.empty() ? std::vector{graph.start()} : from) {
    if (node >= 0) links.push_back({node, -1, DoorKind::open});
  }
  return links;
}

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

/// Walks to a goal, first fetching the keys for the locks on the way, and the keys on the way to each key.
class KeyFetcher {
 public:
  KeyFetcher(const Plan& plan, const RoomGraph& graph)
      : plan_(plan),
        graph_(graph),
        homes_(std::ranges::any_of(plan.doors, needs_key, &Door::kind) ? marker_nodes(plan)
                                                                       : std::vector<int>()),
        unlocked_(unlock_order(plan, graph, homes_)) {}

  std::vector<int> walk() {
    const int boss = graph_.nearest_boss(unlocked_.wave);
    if (boss < 0) return {};
    std::vector<int> walked;
    std::vector<char> visited(graph_.size());
    visited[graph_.start()] = 1;
    std::vector<int> goals{boss};
    int here = graph_.start();
    while (!goals.empty()) {
      // Keys lie in earlier waves than their locks lead to, so every new goal is of an earlier wave.
      const int goal = goals.back();
      const std::vector<int> way = way_to(here, goal, visited);
      // A one-way door may have cut the goal off.
      if (way.empty() && here != goal) return {};
      const auto lock = std::ranges::find_if(way, [&](int door) { return lacks_key(door, visited); });
      if (lock != way.end()) {
        goals.push_back(key_home(*lock));
        continue;
      }
      for (const int door : way) {
        here = index_of(plan_.rooms, room_beyond(plan_, plan_.doors[door], plan_.rooms[here].id));
        visited[here] = 1;
        walked.push_back(door);
      }
      goals.pop_back();
    }
    return walked;
  }

 private:
  [[nodiscard]] int key_home(int door) const {
    const int marker = index_of(plan_.markers, plan_.doors[door].key);
    return marker < 0 ? -1 : homes_[marker];
  }

  [[nodiscard]] bool lacks_key(int door, const std::vector<char>& visited) const {
    return needs_key(plan_.doors[door].kind) && (key_home(door) < 0 || visited[key_home(door)] == 0);
  }

  [[nodiscard]] std::vector<int> way_to(int from, int goal, const std::vector<char>& visited) const {
    const auto usable = [&](RoomGraph::Link link) {
      if (!lacks_key(link.door, visited)) return true;
      const int home = key_home(link.door);
      return home >= 0 && unlocked_.wave[home] >= 0 && unlocked_.wave[home] < unlocked_.wave[goal];
    };
    const auto in_the_open = shortest_way(
        graph_, from, goal, [&](RoomGraph::Link link) { return !hides(link.kind) && usable(link); });
    return in_the_open.empty() ? shortest_way(graph_, from, goal, usable) : in_the_open;
  }

  const Plan& plan_;
  const RoomGraph& graph_;
  std::vector<int> homes_;
  UnlockOrder unlocked_;
};

}  // namespace

std::vector<int> marker_nodes(const Plan& plan) {
  constexpr std::size_t few = 16;  // below this, a search costs less than a map of all tiles
  const OwnerGrid tiles = plan.markers.size() > few ? OwnerGrid(plan) : OwnerGrid();
  std::vector<int> nodes;
  nodes.reserve(plan.markers.size());
  for (const Marker& marker : plan.markers) {
    const Room* room =
        plan.markers.size() > few ? find_item(plan.rooms, tiles.room(marker.at)) : room_at(plan, marker.at);
    nodes.push_back(room == nullptr ? -1 : static_cast<int>(room - plan.rooms.data()));
  }
  return nodes;
}

UnlockOrder unlock_order(const Plan& plan, const RoomGraph& graph, const std::vector<int>& marker_nodes,
                         const UnlockOptions& limits) {
  UnlockOrder unlocked{std::vector<int>(graph.size(), RoomGraph::unreached), {}};
  std::multimap<int, RoomGraph::Link> waiting;  // locks, by the node that holds their key
  std::vector<RoomGraph::Link> ready = ways_in(graph, limits.from);
  const auto meet_lock = [&](RoomGraph::Link lock) {
    const Id key = plan.doors[lock.door].key;
    const int marker = key == limits.lost_key ? -1 : index_of(plan.markers, key);
    const int home = marker < 0 ? -1 : marker_nodes[marker];
    if ((key == 0 && limits.keyless_locks_open) || (home >= 0 && unlocked.wave[home] >= 0)) {
      ready.push_back(lock);
    } else if (home >= 0) {
      waiting.emplace(home, lock);
    }
  };
  std::vector<int> stack;
  for (std::size_t next = 0; next < ready.size(); ++next) {
    const RoomGraph::Link entrance = ready[next];
    if (unlocked.wave[entrance.node] >= 0) continue;
    if (entrance.door >= 0) unlocked.opened.push_back(entrance.door);
    const auto reach = [&](int node) {
      unlocked.wave[node] = static_cast<int>(unlocked.opened.size());
      stack.push_back(node);
      for (auto [lock, end] = waiting.equal_range(node); lock != end; ++lock) ready.push_back(lock->second);
    };
    reach(entrance.node);
    while (!stack.empty()) {
      const int node = stack.back();
      stack.pop_back();
      for (const RoomGraph::Link link : graph.links(node)) {
        if (unlocked.wave[link.node] >= 0 || link.only_in) continue;
        if (needs_key(link.kind)) {
          meet_lock(link);
        } else {
          reach(link.node);
        }
      }
    }
  }
  return unlocked;
}

std::vector<Problem> lock_problems(const Plan& plan, const RoomGraph& graph,
                                   const std::vector<int>& marker_nodes, const UnlockOrder& unlocked) {
  std::vector<Problem> problems;
  const std::vector<const Door*> locks = locks_of(plan);
  if (locks.empty()) return problems;
  const std::vector<int> zone = graph.parts(true);
  const bool one_ways = std::ranges::any_of(plan.doors, &Door::one_way);
  const RoomNumbers numbers(plan);
  std::int64_t budget = zones_form_a_loop(plan, locks, zone) ? way_round_budget : 0;
  for (const Door* lock : locks) {
    const auto report = [&](const char* code, std::string_view fault) {
      add_warning(problems, code, {{lock->rooms[0], lock->rooms[1]}, lock->at},
                  "The lock between {} and {} {}.", numbers.mention(lock->rooms[0]),
                  numbers.mention(lock->rooms[1]), fault);
    };
    const auto [a, b] = sides(plan, *lock);
    const int sides_reached = (unlocked.wave[a] >= 0 ? 1 : 0) + (unlocked.wave[b] >= 0 ? 1 : 0);
    const int key = index_of(plan.markers, lock->key);
    if (key < 0) {
      report("lock_without_key", "has no key tied to it");
    } else if (sides_reached == 1) {
      report("key_behind_lock", "cannot be opened, because its key is behind it or out of reach");
    } else if (sides_reached == 2) {
      bool way_round = zone[a] == zone[b] && !one_ways;
      budget -= graph.size() + graph.passages();
      if (budget > 0) {
        const UnlockOrder without = unlock_order(plan, graph, marker_nodes, {.lost_key = lock->key});
        way_round = without.wave[a] >= 0 && without.wave[b] >= 0;
      }
      if (way_round) report("lock_bypassed", "can be walked round without its key");
    }
  }
  return problems;
}

std::vector<int> way_to_boss(const Plan& plan, const RoomGraph& graph) {
  return KeyFetcher(plan, graph).walk();
}

std::ptrdiff_t ways_round_locks(const Plan& plan) {
  DisjointSets joined(plan.rooms.size());
  const auto join = [&](const Door& door) {
    return joined.join(index_of(plan.rooms, door.rooms[0]), index_of(plan.rooms, door.rooms[1]));
  };
  for (const Door& door : plan.doors) {
    if (is_passage(door) && !needs_key(door.kind)) join(door);
  }
  return std::ranges::count_if(
      plan.doors, [&](const Door& door) { return is_passage(door) && needs_key(door.kind) && !join(door); });
}

}  // namespace warren
