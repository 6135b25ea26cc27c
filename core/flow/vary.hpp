// What a flow leaves to the seed, apart from the lengths of its chains.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Whether a flow has an edge with a chance, an alternative or a slot, or a thing that may lie in several
/// nodes.
bool has_choices(const Flow& flow);
/// Whether some length, chance or weight in a flow or its patterns is another on the last floor.
bool has_ramps(const Flow& flow);

/// A flow with nothing left to chance but the lengths of its chains. A draw that cannot be played is drawn
/// again, and so is one whose patterns could strand a player; if no draw does better, the first is given. A
/// node with a kept room appears if it can. The slots of `whole` must name patterns that have an entry and a
/// goal.
Flow vary(const Flow& whole, std::uint64_t seed, const Plan& kept = {});

/// Without some nodes, and without what then no longer hangs together with the start.
Flow without_nodes(Flow flow, const std::vector<std::string>& ids);

}  // namespace warren
