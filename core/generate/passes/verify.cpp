#include <algorithm>

#include "core/analyze/geometry.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/disjoint_sets.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

Setback setback_from(Cause cause, Problem problem, const std::string& role = {}) {
  problem.message.pop_back();
  problem.message[0] = lowercase(problem.message)[0];
  return {cause, problem.message, role};
}

/// How many locks could be taken out of a plan without cutting anything off.
std::ptrdiff_t ways_round_locks(const Draft& draft, const Plan& plan) {
  DisjointSets joined(plan.rooms.size());
  const auto join = [&](const Door& door) {
    return joined.join(index_of(plan.rooms, door.rooms[0]), index_of(plan.rooms, door.rooms[1]));
  };
  for (const Door& door : plan.doors) {
    if (is_passage(door) && !draft.is_lock(door)) join(door);
  }
  return std::ranges::count_if(
      plan.doors, [&](const Door& door) { return is_passage(door) && draft.is_lock(door) && !join(door); });
}

std::optional<Setback> verify(Draft& draft) {
  if (draft.keeps_rooms()) {
    require_within_limits(draft.plan());
    if (ways_round_locks(draft, draft.plan()) > ways_round_locks(draft, draft.keep()))
      return Setback{Cause::lock_bypassed, "a new way led round a pinned lock"};
  }
  if (auto setback = verify_widths(draft)) return setback;

  if (std::ranges::none_of(draft.context().rules, &Rule::required)) return std::nullopt;
  const RoomGraph graph(draft.plan());
  if (count_broken_rules(draft.plan(), RuleTester(graph), draft.context().rules) == 0) return std::nullopt;
  for (const Rule& rule : draft.context().rules) {
    if (!rule.required || rule.chance.millionths == 0) continue;
    for (Problem& problem : broken_rules(draft.plan(), graph, {rule})) {
      if (problem.rooms.empty() || !draft.outranks_rules(problem.rooms[0]))
        return setback_from(Cause::rule_broken, std::move(problem), rule.role);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Setback> verify_widths(Draft& draft) {
  for (Problem& problem : narrow_places(draft.plan(), draft.passage())) {
    // What is pinned stays as it is, however narrow.
    if (!std::ranges::all_of(problem.rooms, [&](Id room) { return draft.kept(room); }))
      return setback_from(Cause::too_narrow, std::move(problem));
  }
  return std::nullopt;
}

Pass verify_pass() {
  return {Stage::secrets, verify};
}

}  // namespace warren
