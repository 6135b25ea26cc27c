// Settings that suit a map which no generator made.
#pragma once

#include "warren/layout.hpp"

namespace warren {

/// Gives a recipe the sizes of a map's rooms and corridors, as far as its generator has such parameters. A
/// map of very few rooms says too little, and changes nothing.
void take_sizes(const Plan& map, Recipe& recipe);

/// Gives a flow's recipe the room sizes and the share of corridors of the map that the flow was taken from.
void take_flow_proportions(const Layout& map, Recipe& recipe);

/// A digger's recipe that describes a map: its sizes, and its counts of rooms, loops and locks.
Recipe recipe_describing(const Layout& map);

}  // namespace warren
