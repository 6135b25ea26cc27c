#include "core/analyze/rule_tester.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/numbers.hpp"
#include "core/analyze/problems.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"

namespace warren {

namespace {

/// `misplaced(rule, node, lacks_lock)` and `too_few(rule, found)`.
template <class Misplaced, class TooFew>
void find_broken_rules(const Plan& plan, const RuleTester& tester, const std::vector<Rule>& rules,
                       Misplaced misplaced, TooFew too_few) {
  const RoomGraph& graph = tester.graph();
  if (graph.start() < 0) return;
  const auto zone = std::ranges::any_of(rules, &Rule::locked) ? graph.parts(true) : std::vector<int>();
  for (const Rule& rule : rules) {
    int found = 0;
    for (int node = 0; node < graph.size(); ++node) {
      const std::string& role = plan.rooms[node].role;
      if (role.size() != rule.role.size() || !rule.names(role)) continue;
      ++found;
      const bool lacks_lock = rule.locked && zone[node] == zone[graph.start()];
      // A room that is cut off gets the problem `unreachable` instead.
      if (tester.rooms_away()[node] != RoomGraph::unreached && (lacks_lock || !tester.fits(rule, node)))
        misplaced(rule, node, lacks_lock);
    }
    if (found < rule.count && rule.required && rule.chance.millionths == Chance::certain)
      too_few(rule, found);
  }
}

}  // namespace

RuleTester::RuleTester(const RoomGraph& graph)
    : graph_(&graph), away_(graph.rooms_away(graph.start())), boss_(graph.nearest_boss(away_)) {}

bool RuleTester::on_boss_path(int node) const {
  if (boss_ < 0) return false;
  if (from_boss_.empty()) from_boss_ = graph_->rooms_away(boss_);
  // A corridor is entered for free, so one that merely branches off the path has this sum too.
  return graph_->is_room(node) && away_[node] >= 0 && away_[node] + from_boss_[node] == away_[boss_];
}

bool RuleTester::fits(const Rule& rule, int node) const {
  // A boss is on the way to itself, also before it has been chosen.
  const bool any_path = rule.path == BossPath::any || (rule.role == role::boss && rule.path == BossPath::on);
  return rule.allows_distance(away_[node]) && (!rule.dead_end || graph_->dead_end(node)) &&
         (any_path || on_boss_path(node) == (rule.path == BossPath::on));
}

std::vector<Problem> broken_rules(const Plan& plan, const RoomGraph& graph, const std::vector<Rule>& rules) {
  std::vector<Problem> problems;
  if (rules.empty()) return problems;
  const RuleTester tester(graph);
  const RoomNumbers numbers(plan);
  const auto misplaced = [&](const Rule& rule, int node, bool lacks_lock) {
    const int away = tester.rooms_away()[node];
    const Id room = plan.rooms[node].id;
    std::string fault = tester.on_boss_path(node) ? "on the path to the boss" : "off the path to the boss";
    if (lacks_lock) fault = "not behind a lock";
    if (rule.dead_end && !graph.dead_end(node)) fault = "not a dead end";
    if (!rule.allows_distance(away)) fault = counted(away, "room") + " from the start";
    const bool pinned = plan.rooms[node].pinned;
    problems.push_back(
        {"broken_rule",
         rule.required && !pinned ? Severity::error : Severity::warning,
         fmt::format("{} ({}) is {}, but the {} rule wants it {}.{}", capitalized(numbers.mention(room)),
                     rule.role, fault, rule.role, place_text(rule),
                     pinned ? " The room is pinned, and pins outrank rules." : ""),
         {room}});
  };
  find_broken_rules(plan, tester, rules, misplaced, [&](const Rule& rule, int found) {
    add_error(problems, "broken_rule", {}, "The level has {}, but the {} rule wants {}.",
              counted(found, rule.role + " room"), rule.role, rule.count);
  });
  return problems;
}

int count_broken_rules(const Plan& plan, const RuleTester& tester, const std::vector<Rule>& rules) {
  int count = 0;
  const auto add = [&](const auto&...) { ++count; };
  find_broken_rules(plan, tester, rules, add, add);
  return count;
}

}  // namespace warren
