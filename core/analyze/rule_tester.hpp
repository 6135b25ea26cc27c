#pragma once

#include <vector>

#include "core/analyze/graph.hpp"
#include "core/model/rules.hpp"
#include "warren/check.hpp"

namespace warren {

/// Tests rooms against room rules: distance from the start, dead ends, and the path to the boss.
class RuleTester {
 public:
  explicit RuleTester(const RoomGraph& graph);

  /// For a boss that was chosen after the graph was built.
  void set_boss(int node) {
    boss_ = node;
    from_boss_.clear();
  }

  [[nodiscard]] const RoomGraph& graph() const { return *graph_; }
  [[nodiscard]] const std::vector<int>& rooms_away() const { return away_; }
  [[nodiscard]] bool on_boss_path(int node) const;

  /// Whether a room meets a rule, its lock aside.
  [[nodiscard]] bool fits(const Rule& rule, int node) const;

 private:
  const RoomGraph* graph_;
  std::vector<int> away_;
  int boss_;
  mutable std::vector<int> from_boss_;  ///< empty until it is needed
};

/// Required rules give errors, except for a pinned room, and the others warnings. More rooms with a role than
/// its rule asks for is fine.
std::vector<Problem> broken_rules(const Plan& plan, const RoomGraph& graph, const std::vector<Rule>& rules);

/// How many problems `broken_rules` would give.
int count_broken_rules(const Plan& plan, const RuleTester& tester, const std::vector<Rule>& rules);

}  // namespace warren
