// Keeping a level and the flow in its recipe in agreement, whichever of the two is edited.
#pragma once

#include <optional>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Whether its generator is `flow`, and its flow has an error.
bool has_broken_flow(const Recipe& recipe);

/// The level with another flow, if that moves no room; else nothing.
std::optional<Layout> with_flow_in_place(Layout layout, const Flow& flow);

/// Writes into the flow what an edit of the map has changed, where that moves no room: the name, note,
/// properties and role of a node's only room, and the kind, direction and details of an edge's door. What the
/// flow then holds needs no pin.
void carry_into_flow(const Layout& before, Layout& after);

/// Gives the recipe of a flow that was taken from a map that map's sizes of rooms and share of corridors.
void take_proportions(const Layout& map, Recipe& recipe);

/// The pinned rooms whose nodes the level's flow has and another recipe's flow lacks.
std::vector<Id> pins_of_removed_nodes(const Layout& layout, const Recipe& recipe);

}  // namespace warren
