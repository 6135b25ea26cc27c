#include <algorithm>

#include "core/analyze/rule_tester.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

std::optional<Setback> verify(Draft& draft) {
  if (!draft.keep().rooms.empty()) require_within_limits(draft.plan());
  if (std::ranges::none_of(draft.context().rules, &Rule::required)) return std::nullopt;
  const RoomGraph graph(draft.plan());
  for (const Rule& rule : draft.context().rules) {
    if (!rule.required || rule.chance.millionths == 0) continue;
    for (Problem& problem : broken_rules(draft.plan(), graph, {rule})) {
      problem.message.pop_back();
      problem.message[0] = lowercase(problem.message)[0];
      return Setback{Cause::rule_broken, problem.message, rule.role};
    }
  }
  return std::nullopt;
}

}  // namespace

const Pass verify_pass{Stage::secrets, verify};

}  // namespace warren
