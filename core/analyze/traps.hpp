#pragma once

#include <vector>

#include "core/analyze/graph.hpp"

namespace warren {

/// The nodes behind one-way doors that a player can enter, with some choice of keys, and from which the level
/// cannot be finished. Finishing is reaching a boss and then a room with the role exit, as far as the level
/// has those. It is empty for a level that cannot be finished at all.
std::vector<int> find_traps(const Plan& plan, const RoomGraph& graph, const std::vector<int>& marker_nodes);

}  // namespace warren
