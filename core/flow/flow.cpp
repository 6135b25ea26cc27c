#include "core/flow/flow.hpp"

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {

int node_index(const Flow& flow, std::string_view id) {
  return place_with(flow.nodes, id, &FlowNode::id);
}

std::string node_title(const FlowNode& node) {
  if (!node.details.name.empty()) return node.details.name;
  if (!node.role.empty()) return capitalized(node.role);
  // The id of a pattern's node begins with the slot that it fills.
  const auto slash = node.id.rfind('/');
  return slash == std::string::npos ? node.id : capitalized(node.id.substr(slash + 1));
}

std::string named(const FlowNode& node) {
  const bool by_role = node.details.name.empty() && !node.role.empty() && node.role != node.id;
  return in_quotes(node_title(node)) + (by_role ? " (node " + node.id + ')' : "");
}

bool is_special(const FlowEdge& edge) {
  return edge.one_way || is_lock(edge) || is_secret(edge) || !passable(edge.kind);
}

bool gives(const Flow& flow, const std::string& thing) {
  return std::ranges::any_of(flow.nodes, [&](const FlowNode& node) {
    return has_item(node.gives, thing) || has_item(node.may_give, thing);
  });
}

bool needs(const Flow& flow, const std::string& thing) {
  return std::ranges::any_of(flow.edges, [&](const FlowEdge& edge) { return has_item(edge.needs, thing); });
}

void rename_key(Flow& flow, const std::string& old, const std::string& name) {
  if (old == name) return;
  const bool is_new = !gives(flow, name);
  for (FlowNode& node : flow.nodes) {
    std::ranges::replace(node.gives, old, name);
    rename_in(node.may_give, old, name);
  }
  for (FlowEdge& edge : flow.edges) rename_in(edge.needs, old, name);
  for (const auto& [title, list] : thing_lists) {
    const bool listed = has_item(flow.*list, old);
    set_listed(flow.*list, old, false);
    if (listed && is_new) set_listed(flow.*list, name);
  }
}

std::string_view kind_of_thing(const Flow& flow, const std::string& thing) {
  return has_item(flow.items, thing) ? item_marker : has_item(flow.levers, thing) ? lever_marker : key_marker;
}

std::string name_on_floor(const Flow& flow, const std::string& thing, std::string_view mark) {
  const bool own = !mark.empty() && gives(flow, thing) && needs(flow, thing) &&
                   !has_item(flow.brought, thing) && !has_item(flow.items, thing);
  return own ? marked(thing, mark) : thing;
}

bool locks_both_ends(const FlowEdge& stairs, const Things& used_up) {
  return !stairs.one_way && std::ranges::none_of(stairs.needs, [&](const std::string& thing) {
    return has_item(used_up, thing);
  });
}

}  // namespace warren
