#include "core/flow/flow.hpp"

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"

namespace warren {

int node_index(const Flow& flow, std::string_view id) {
  return place_with(flow.nodes, id, &FlowNode::id);
}

std::string node_title(const FlowNode& node) {
  if (!node.details.name.empty()) return node.details.name;
  return node.role.empty() ? node.id : capitalized(node.role);
}

bool is_special(const FlowEdge& edge) {
  return edge.one_way || edge.kind == DoorKind::locked || edge.kind == DoorKind::secret;
}

}  // namespace warren
