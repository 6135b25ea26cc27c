#include "core/flow/flow.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace warren {

int node_index(const Flow& flow, std::string_view id) {
  const auto found = std::ranges::find(flow.nodes, id, &FlowNode::id);
  return found == flow.nodes.end() ? -1 : static_cast<int>(found - flow.nodes.begin());
}

std::string node_title(const FlowNode& node) {
  if (!node.details.name.empty()) return node.details.name;
  return node.role.empty() ? node.id : capitalized(node.role);
}

bool is_special(const FlowEdge& edge) {
  return edge.one_way || edge.kind == DoorKind::locked || edge.kind == DoorKind::secret;
}

bool add_edge(Flow& flow, FlowEdge edge) {
  if (edge.from == edge.to) return false;
  const auto twin = std::ranges::find_if(flow.edges, [&](const FlowEdge& old) {
    return std::minmax(old.from, old.to) == std::minmax(edge.from, edge.to);
  });
  if (twin == flow.edges.end()) {
    flow.edges.push_back(std::move(edge));
    return true;
  }
  // What either says of the door holds, but two that lead opposite ways make a way for both.
  if (twin->one_way && edge.one_way && twin->from != edge.from) {
    twin->one_way = false;
  } else if (edge.one_way && !twin->one_way) {
    std::tie(twin->from, twin->to, twin->one_way) = std::tuple(edge.from, edge.to, true);
  }
  if (twin->kind == DoorKind::door) std::tie(twin->kind, twin->key) = std::pair(edge.kind, edge.key);
  if (twin->passage == Passage::any) twin->passage = edge.passage;
  if (twin->details == Details{}) twin->details = edge.details;
  return true;
}

}  // namespace warren
