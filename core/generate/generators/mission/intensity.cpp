#include <algorithm>

#include "core/flow/flow.hpp"
#include "core/flow/flow_puzzle.hpp"
#include "core/generate/generators/mission/grow_mission.hpp"
#include "core/model/plan.hpp"

namespace warren {

void set_intensities(Flow& flow) {
  constexpr int rooms_to_peak = 3;
  const Puzzle puzzle = puzzle_of(flow);
  const std::vector<std::vector<Arc>> arcs = arcs_of(puzzle);
  // For each node, the doors from the start, and from the last lock on that way.
  std::vector<int> away(flow.nodes.size(), -1);
  std::vector<int> since_lock(flow.nodes.size());
  std::vector<int> open{puzzle.start};
  away[puzzle.start] = 0;
  for (std::size_t i = 0; i < open.size(); ++i) {
    for (const Arc arc : arcs[open[i]]) {
      const Puzzle::Way& way = puzzle.ways[arc.way];
      if (away[arc.to] >= 0 || (arc.backward && way.one_way) || way.secret) continue;
      away[arc.to] = away[open[i]] + 1;
      since_lock[arc.to] = way.needs.empty() ? since_lock[open[i]] + 1 : 0;
      open.push_back(arc.to);
    }
  }
  // The room before a lock is a peak, unless it lies behind one too.
  for (const Puzzle::Way& way : puzzle.ways) {
    if (!way.needs.empty() && since_lock[way.from] > 0) since_lock[way.from] = rooms_to_peak;
  }
  const int farthest = std::max(1, away[open.back()]);
  for (std::size_t place = 0; place < flow.nodes.size(); ++place) {
    FlowNode& node = flow.nodes[place];
    const int usual =
        5 + 50 * std::max(0, away[place]) / farthest + 8 * std::min(since_lock[place], rooms_to_peak);
    const bool is_rest = node.role == role::start || node.role == role::exit || node.role == role::treasure ||
                         node.role == role::secret;
    node.intensity = node.role == role::boss       ? 100
                     : is_rest                     ? 0
                     : node.role == role::miniboss ? usual + 15
                                                   : usual;
  }
}

}  // namespace warren
