#include "core/flow/patterns.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

/// What the built-in patterns give, apart from keys.
constexpr std::array<std::string_view, 3> built_in_things{seal_half, "Lever", "Hook"};
/// None is a colour, since those are the keys'.
constexpr std::array<std::string_view, 15> emblems{"Moon",    "Sun",   "Star",  "Raven", "Wolf",
                                                   "Serpent", "Stag",  "Lion",  "Owl",   "Boar",
                                                   "Thorn",   "Storm", "Ember", "Frost", "Tide"};

/// "Sapphire key", "Moon lever", or "Idol 2" for a designer's own thing. `copy` counts from 1.
std::string name_of_copy(const std::string& thing, int copy) {
  if (key_number(thing) >= 0) return key_name(copy, "");
  if (has_item(built_in_things, thing) && copy <= std::ssize(emblems))
    return fmt::format("{} {}", emblems[copy - 1], lowercase(thing));
  return fmt::format("{} {}", thing, copy + 1);
}

void give_own_names(Flow& pattern, const Flow& flow) {
  const auto in_use = [](const Flow& in, const std::string& thing) {
    return gives(in, thing) || needs(in, thing);
  };
  Things own;
  for (const FlowEdge& edge : pattern.edges) {
    for (const std::string& thing : edge.needs) {
      if (gives(pattern, thing) && !has_item(pattern.used_up, thing)) set_listed(own, thing);
    }
  }
  for (const std::string& thing :
       filtered(own, [&](const std::string& each) { return in_use(flow, each); })) {
    std::string name = thing;
    for (int copy = 1; in_use(flow, name) || in_use(pattern, name); ++copy) name = name_of_copy(thing, copy);
    rename_key(pattern, thing, name);
  }
}

/// The end of a slot takes on what the pattern's end has. False, with no change, if that would lose
/// something.
bool merge_into(FlowNode& end, FlowNode own) {
  if (own.role == role::start || own.role == goal_role || own.role == end.role) own.role.clear();
  const FlowNode plain{
      .id = own.id, .role = end.role.empty() ? own.role : "", .gives = own.gives, .at = own.at};
  if (own != plain) return false;
  append_all(end.gives, own.gives);
  if (end.role.empty()) end.role = own.role;
  return true;
}

}  // namespace

int entry_of(const Flow& pattern) {
  return place_with(pattern.nodes, role::start, &FlowNode::role);
}

int goal_of(const Flow& pattern) {
  for (const std::string_view role : {goal_role, role::exit, role::boss}) {
    if (const int place = place_with(pattern.nodes, role, &FlowNode::role); place >= 0) return place;
  }
  return -1;
}

const Flow* find_pattern(const Flow& flow, std::string_view name) {
  const Flow* own = pattern_named(flow.patterns, name);
  return own != nullptr ? own : pattern_named(built_in_patterns(), name);
}

void fill_slot(Flow& flow, int edge, Flow pattern, const std::string& prefix) {
  give_own_names(pattern, flow);
  FlowEdge slot = flow.edges[edge];
  flow.edges.erase(flow.edges.begin() + edge);
  const FlowNode entry = pattern.nodes[entry_of(pattern)];
  const FlowNode goal = pattern.nodes[goal_of(pattern)];
  std::string from = slot.from;
  std::string to = slot.to;
  if (is_special(slot) || slot.kind == DoorKind::exit || slot.details != Details{}) {
    to = slot.from = flow.nodes.emplace_back(FlowNode{.id = prefix + goal.id}).id;
    flow.edges.push_back(std::move(slot));
  }
  // An end of the pattern that is more than the slot's end can take on stays a room of its own.
  const auto own_room = [&](FlowNode end) {
    end.id = prefix + end.id + '\'';
    if (end.role == role::start || end.role == goal_role) end.role.clear();
    return flow.nodes.emplace_back(std::move(end)).id;
  };
  if (!merge_into(flow.nodes[node_index(flow, from)], entry)) {
    const std::string before = std::exchange(from, own_room(entry));
    flow.edges.push_back({before, from});
  }
  if (FlowNode& end = flow.nodes[node_index(flow, to)]; !merge_into(end, goal)) {
    FlowNode own = goal;
    if (own.role == end.role) own.role.clear();
    const std::string after = std::exchange(to, own_room(std::move(own)));
    flow.edges.push_back({to, after});
  }

  const auto id_of = [&](const std::string& id) {
    return id == entry.id ? from : id == goal.id ? to : prefix + id;
  };
  for (FlowNode& node : pattern.nodes) {
    if (node.id == entry.id || node.id == goal.id) continue;
    node.id = id_of(node.id);
    flow.nodes.push_back(std::move(node));
  }
  for (FlowEdge& each : pattern.edges) {
    each.from = id_of(each.from);
    each.to = id_of(each.to);
    flow.edges.push_back(std::move(each));
  }
  for (const auto& [name, list] : thing_lists) {
    for (const std::string& thing : pattern.*list) set_listed(flow.*list, thing);
  }
}

}  // namespace warren
