// More loops and fewer.
#include <algorithm>
#include <functional>
#include <queue>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/nudges/regrowth.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

int add_loops(Nudge& nudge, int count) {
  constexpr int attempts = 3;
  const int had = RoomGraph(nudge.map()).loops();
  nudge.hold_all();
  for (int attempt = 1; attempt <= attempts; ++attempt) {
    std::optional<Plan> dug = nudge.run({Stage::loops, Stage::shapes}, count, attempt);
    if (!dug || !nudge.is_no_worse(*dug)) continue;
    nudge.set_map(std::move(*dug));
    break;
  }
  return RoomGraph(nudge.map()).loops() - had;
}

}  // namespace

std::vector<int> oldest_ways(const Plan& plan, const std::function<bool(const Door&)>& firm) {
  const RoomGraph graph(plan);
  std::vector<int> ways(graph.size(), -1);
  std::vector<bool> reached(graph.size());
  using Way = std::tuple<int, int, int>;  // its rank, its door and the node that it leads to
  std::priority_queue<Way, std::vector<Way>, std::greater<>> open;
  if (graph.start() >= 0) open.emplace(0, -1, graph.start());
  while (!open.empty()) {
    const auto [rank, door, node] = open.top();
    open.pop();
    if (reached[node]) continue;
    reached[node] = true;
    ways[node] = door;
    for (const RoomGraph::Link link : graph.links(node)) {
      if (link.only_in || reached[link.node]) continue;
      open.emplace(hides(link.kind) ? 2 : firm && firm(plan.doors[link.door]) ? 0 : 1, link.door, link.node);
    }
  }
  return ways;
}

int remove_loops(Nudge& nudge, int count) {
  const Plan& map = nudge.map();
  const auto firm = [&](const Door& door) {
    return (door.kind != DoorKind::door && door.kind != DoorKind::open) || !nudge.may_undo(door);
  };
  const std::vector<int> ways = oldest_ways(map, firm);
  const std::set<int> in_tree(ways.begin(), ways.end());
  std::vector<Id> spare;  // the newest first
  for (auto place = static_cast<int>(map.doors.size()) - 1; place >= 0; --place) {
    const Door& door = map.doors[place];
    if (!in_tree.contains(place) && !firm(door) &&
        !std::ranges::binary_search(nudge.in_hand().cut_off, door.rooms[0]))
      spare.push_back(door.id);
  }
  const auto try_without = [&](std::vector<Id> doors) {
    std::ranges::sort(doors);
    Plan plan = nudge.map();
    remove_parts(plan, {}, doors);
    const bool sound = nudge.is_no_worse(plan);
    if (sound) nudge.set_map(std::move(plan));
    return sound;
  };
  const int had = RoomGraph(map).loops();
  const auto removed = [&] { return had - RoomGraph(nudge.map()).loops(); };
  if (spare.empty() ||
      try_without({spare.begin(), spare.begin() + std::min<std::ptrdiff_t>(count, std::ssize(spare))}))
    return removed();
  for (std::size_t i = 0; i < spare.size() && removed() < count; ++i) try_without({spare[i]});
  return removed();
}

bool nudge_loops(Nudge& nudge) {
  const auto loops_on = [](const Plan& plan) { return RoomGraph(plan).loops(); };
  const int had = nudge.had<int>("loops");
  const int before = loops_on(nudge.before());
  const int owed = count_owed(nudge, nudge.wanted<int>("loops") - before, loops_on,
                              [](const Params& params) { return value_or(params, "loops", 0); });
  if (!nudge.changes("loops") && owed == 0 && nudge.map().doors.size() >= nudge.before().doors.size())
    return true;
  const int change = count_change(before, had, nudge.wanted<int>("loops"));
  // Loops beyond those asked for are not replaced when they go with a room.
  const int now = loops_on(nudge.map());
  const int missing = std::min(before + change + owed, nudge.wanted<int>("loops")) - now;
  if (missing > 0) {
    if (const int added = add_loops(nudge, missing); added < missing - owed)
      nudge.remark("No other loop fits between these rooms.");
  } else if (const int surplus = now - before - change; change < 0 && surplus > 0) {
    if (const int removed = remove_loops(nudge, surplus); removed < surplus)
      nudge.remark(
          fmt::format("The map keeps {}, which pins or room rules hold.", counted(now - removed, "loop")));
  }
  return true;
}

}  // namespace warren
