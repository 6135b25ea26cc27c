#include "core/analyze/rule_tester.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/numbers.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"

namespace warren {

RuleTester::RuleTester(const RoomGraph& graph)
    : graph_(&graph), away_(graph.rooms_away(graph.start())), on_path_(away_.size()) {
  if (const int boss = graph.nearest_boss(away_); boss >= 0) set_boss(boss);
}

void RuleTester::set_boss(int node) {
  const std::vector<int> back = graph_->rooms_away(node);
  for (int i = 0; i < graph_->size(); ++i) {
    // A corridor is entered for free, so one that merely branches off the path has this sum too.
    on_path_[i] = graph_->is_room(i) && away_[i] >= 0 && away_[i] + back[i] == away_[node] ? 1 : 0;
  }
}

bool RuleTester::fits(const Rule& rule, int node) const {
  // A boss is on the way to itself, also before it has been chosen.
  const bool any_path =
      rule.path == BossPath::any || (rule.role == role::boss && rule.path == BossPath::on && rule.required);
  return rule.allows_distance(away_[node]) && (!rule.dead_end || graph_->dead_end(node)) &&
         (any_path || on_boss_path(node) == (rule.path == BossPath::on));
}

std::vector<Problem> broken_rules(const Plan& plan, const RoomGraph& graph, const std::vector<Rule>& rules) {
  std::vector<Problem> problems;
  if (rules.empty() || graph.start() < 0) return problems;
  const RuleTester tester(graph);
  const RoomNumbers numbers(plan);
  const auto zone = std::ranges::any_of(rules, &Rule::locked) ? graph.parts(true) : std::vector<int>();
  for (const Rule& rule : rules) {
    int found = 0;
    for (int node = 0; node < graph.size(); ++node) {
      const Room& room = plan.rooms[node];
      if (!rule.names(room.role)) continue;
      ++found;
      const int away = tester.rooms_away()[node];
      const bool lacks_lock = rule.locked && zone[node] == zone[graph.start()];
      // A room that is cut off is reported as that.
      if (away == RoomGraph::unreached || (tester.fits(rule, node) && !lacks_lock)) continue;
      std::string fault = tester.on_boss_path(node) ? "on the path to the boss" : "off the path to the boss";
      if (lacks_lock) fault = "not behind a lock";
      if (rule.dead_end && !graph.dead_end(node)) fault = "not a dead end";
      if (!rule.allows_distance(away)) fault = counted(away, "room") + " from the start";
      problems.push_back(
          {"broken_rule",
           rule.required ? Severity::error : Severity::warning,
           fmt::format("{} ({}) is {}, but {} wants it {}.", capitalized(numbers.mention(room.id)), rule.role,
                       fault, rule_key(rule), place_text(rule)),
           {room.id}});
    }
    if (found < rule.count && rule.required && rule.chance.millionths == Chance::certain) {
      problems.push_back({"broken_rule", Severity::error,
                          fmt::format("The level has {}, but {} wants {}.",
                                      counted(found, rule.role + " room"), rule_key(rule), rule.count)});
    }
  }
  return problems;
}

}  // namespace warren
