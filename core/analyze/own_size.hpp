#pragma once

#include "warren/layout.hpp"

namespace warren {

/// Whether a node's own size keeps its room from taking a template. No size is worth a plain room among
/// painted ones.
inline bool is_plain_for_its_size(const FlowNode& node, bool among_painted) {
  return !among_painted && node.role.empty() && (node.width != Range{} || node.height != Range{});
}

}  // namespace warren
