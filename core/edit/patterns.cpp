#include "core/edit/patterns.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/patterns.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

template <class Change>
void change_slots(Flow& flow, Change change) {
  for (FlowEdge& edge : flow.edges) change(edge.odds.slot);
  for (Flow& pattern : flow.patterns) {
    for (FlowEdge& edge : pattern.edges) change(edge.odds.slot);
  }
}

}  // namespace

void put_pattern(std::vector<Flow>& patterns, const Flow& pattern, const std::vector<Flow>& source) {
  Flow* old = pattern_named(patterns, pattern.name);
  if (old == nullptr && std::ssize(patterns) >= limits::patterns)
    fail("There can be at most {} patterns.", limits::patterns);
  (old != nullptr ? *old : patterns.emplace_back()) = pattern;
  for (const FlowEdge& edge : pattern.edges) {
    for (const SlotChoice& choice : edge.odds.slot) {
      const Flow* inner = pattern_named(source, choice.pattern);
      if (inner != nullptr && pattern_named(patterns, inner->name) == nullptr)
        put_pattern(patterns, *inner, source);
    }
  }
}

std::string add_new_pattern(Flow& flow) {
  Flow pattern{{{.id = "in", .role = std::string(role::start)},
                {.id = "3", .at = {0, node_pitch.y}},
                {.id = "out", .role = std::string(goal_role), .at = {0, 2 * node_pitch.y}}},
               {{"in", "3"}, {"3", "out"}}};
  for (int number = 1; pattern.name.empty() || find_pattern(flow, pattern.name) != nullptr; ++number)
    pattern.name = fmt::format("Pattern {}", number);
  put_pattern(flow.patterns, pattern, {});
  return pattern.name;
}

void adopt_pattern(Flow& flow, const std::string& name) {
  const Flow* built_in = pattern_named(built_in_patterns(), name);
  if (built_in == nullptr || pattern_named(flow.patterns, name) != nullptr) return;
  Flow own = *built_in;
  tidy(own);
  put_pattern(flow.patterns, own, {});
}

void rename_pattern(Flow& flow, const std::string& old, const std::string& name) {
  if (name.empty()) fail("A pattern needs a name.");
  if (!same_word(old, name) && find_pattern(flow, name) != nullptr)
    fail("There is a pattern {} already.", in_quotes(name));
  pattern_named(flow.patterns, old)->name = name;
  change_slots(flow, [&](std::vector<SlotChoice>& slot) {
    for (SlotChoice& choice : slot) choice.pattern = same_word(choice.pattern, old) ? name : choice.pattern;
  });
}

void remove_pattern(Flow& flow, const std::string& name) {
  std::erase_if(flow.patterns, [&](const Flow& pattern) { return same_word(pattern.name, name); });
  if (find_pattern(flow, name) != nullptr) return;
  change_slots(flow, [&](std::vector<SlotChoice>& slot) {
    std::erase_if(slot, [&](const SlotChoice& choice) { return same_word(choice.pattern, name); });
  });
}

void offer_other_home(Flow& flow, const std::string& thing, int node, int other) {
  if (!has_item(flow.nodes[node].may_give, thing)) remove_thing(flow.nodes[node].gives, thing);
  for (const int home : {node, other}) set_listed(flow.nodes[home].may_give, thing);
}

void withdraw_home(Flow& flow, const std::string& thing, int node) {
  set_listed(flow.nodes[node].may_give, thing, false);
  const auto may_hold = [&](const FlowNode& each) { return has_item(each.may_give, thing); };
  if (std::ranges::count_if(flow.nodes, may_hold) != 1) return;
  FlowNode& last = *first_where(flow.nodes, may_hold);
  set_listed(last.may_give, thing, false);
  last.gives.push_back(thing);
}

}  // namespace warren
