#pragma once

#include <vector>

#include "warren/layout.hpp"

// Where a flow's new nodes go on screen.

namespace warren {

/// Whether the designer pointed at the place, or left it to Warren.
enum class NodePlace { pointed_at, automatic };

/// Moves some nodes together to the nearest place where they cover no other node, key or edge, and where no
/// node covers a mark on their own edges. An automatic place keeps to the rows and columns of `node_pitch`.
void move_clear(Flow& flow, const std::vector<int>& nodes, NodePlace place);

}  // namespace warren
