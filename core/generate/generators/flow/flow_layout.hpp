// Lays out a flow, for any generator that can supply one.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/generate/generator.hpp"
#include "warren/layout.hpp"

namespace warren {

/// A flow has no rooms to spare, so it reaches a pin by a corridor of up to this many tiles.
inline constexpr int longest_flow_corridor = 40;

/// Returns the flow for one attempt, which must have no errors. It may report steps to the draft.
using FlowSource = std::function<Flow(Draft& draft)>;

/// The id that a flow which was not drawn gives the node for which a kept room stands.
inline std::string node_id_for_kept(Id room) {
  return "kept/" + std::to_string(room);
}

/// The parameters that the layout reads. A generator adds its own.
std::vector<Param> flow_layout_params();
/// What a generator's `prepare` returns to have the source's flows built.
Passes flow_layout_passes(Context& context, FlowSource source);

/// Carries out a change of `Recipe::flow`. Only the rooms of new nodes are placed, unless others are in the
/// way.
bool nudge_flow(Nudge& nudge);

}  // namespace warren
