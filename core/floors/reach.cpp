#include "core/floors/reach.hpp"

#include <algorithm>
#include <set>

#include "core/analyze/keys.hpp"
#include "core/floors/stairs.hpp"
#include "core/generate/problems.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// For each floor, the nodes where a player from the first floor's start can enter it.
std::vector<std::vector<int>> arrivals_of(const Project& project) {
  std::vector<std::vector<int>> arrivals(project.floors.size());
  std::set<int> to_walk;
  const auto arrive = [&](int floor, int node) {
    if (node < 0 || std::ranges::count(arrivals[floor], node) > 0) return;
    arrivals[floor].push_back(node);
    to_walk.insert(floor);
  };
  arrive(0, RoomGraph(project[0]).start());
  while (!to_walk.empty()) {
    const int floor = to_walk.extract(to_walk.begin()).value();
    const Layout& layout = project[floor];
    const UnlockOrder walked =
        unlock_order(layout, RoomGraph(layout), marker_nodes(layout), {.from = arrivals[floor]});
    for (const Door& door : layout.doors) {
      const std::optional<FarEnd> end = far_end(project, floor, door);
      const int node = end ? index_of(layout.rooms, door.rooms[0]) : -1;
      if (end && node >= 0 && walked.wave[node] >= 0)
        arrive(end->floor, index_of(project[end->floor].rooms, end->door->rooms[0]));
    }
  }
  return arrivals;
}

}  // namespace

bool depends_on_other_floors(const std::vector<Problem>& alone) {
  return std::ranges::count(alone, "unreachable", &Problem::code) > 0;
}

std::vector<Problem> problems_within(const Project& project, int floor, std::vector<Problem> alone) {
  if (project.size() == 1 || !depends_on_other_floors(alone)) return alone;
  return find_problems(project[floor], arrivals_of(project)[floor]);
}

}  // namespace warren
