// A flow for the solver.
#pragma once

#include <vector>

#include "core/flow/flow.hpp"
#include "core/solver/puzzle.hpp"

namespace warren {

/// A place for each node. A way's `source` is its edge. The flow's edges must name nodes that it has.
Puzzle puzzle_of(const Flow& flow);

/// Warnings about a flow with no errors: how a player gets stuck in any variant that chance can make of it,
/// or that there are too many to prove.
std::vector<FlowProblem> flow_traps(const Flow& flow);

}  // namespace warren
