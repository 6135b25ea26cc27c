// Keeping the flow in a level's recipe in agreement with the map.
#pragma once

#include "warren/layout.hpp"

namespace warren {

/// Writes into the flow what an edit of the map has changed, where that moves no room: the name, note,
/// properties and role of a node's only room, and the kind, direction and details of an edge's door. What the
/// flow then holds needs no pin.
void carry_into_flow(const Layout& before, Layout& after);

/// Gives the recipe of a flow that was taken from a map that map's sizes of rooms and share of corridors.
void take_proportions(const Layout& map, Recipe& recipe);

}  // namespace warren
