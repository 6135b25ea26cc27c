// A level's problems: those of its map, and where it falls short of its recipe.
#include "core/generate/problems.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/problems.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/flow/flow.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/params/roles.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

void check_flow(const Recipe& recipe, Problems& problems) {
  if (recipe.flow.nodes.empty()) return;
  for (const FlowProblem& fault : flow_problems(recipe.flow, recipe.templates)) {
    if (fault.severity == Severity::error)
      problems.push_back(
          {"broken_flow", Severity::warning, "The map does not follow its flow yet. " + fault.message});
  }
}

void check_rules(const Layout& layout, Problems& problems) {
  std::vector<Rule> rules = rules_of(layout.recipe->params);
  drop_needless_exit(rules, layout.recipe->place);
  // Such a rule is switched off. Rooms may still get its role from a pin, a card or `secret_rooms`.
  std::erase_if(rules, [](const Rule& rule) { return rule.chance.millionths == 0; });
  append_all(problems, broken_rules(layout, RoomGraph(layout), rules));
}

void check_wishes(const Layout& layout, const Params& params, Problems& problems) {
  const Metrics metrics = measure(layout);
  for (const auto& [key, have] :
       {std::pair("rooms", metrics.rooms), {"loops", metrics.loops}, {"locks", metrics.locks}}) {
    const int asked = value_or(params, key, 0);
    if (have >= asked) continue;
    const bool by_length = key == std::string_view("loops") && params.contains("corridor_length");
    add_warning(problems, "wish_not_met", {}, "The map has {} of {} {} asked for.{}", have, asked, key,
                by_length ? " More loops fit if corridors may be longer." : "");
  }
}

}  // namespace

std::vector<Problem> find_problems(const Layout& layout) {
  return find_problems(layout, {});
}

std::vector<Problem> find_problems(const Layout& layout, const std::vector<int>& arrivals) {
  Problems problems = map_problems(layout, arrivals);
  if (layout.recipe) {
    append_all(problems, furnishing_problems(layout));
    check_flow(*layout.recipe, problems);
    check_rules(layout, problems);
    check_wishes(layout, layout.recipe->params, problems);
  }
  if (!has_item(layout.rooms, role::boss, &Room::role))
    add_warning(problems, "no_boss", {}, "No room has the role boss.");
  std::ranges::stable_sort(problems, {}, &Problem::severity);
  return problems;
}

}  // namespace warren
