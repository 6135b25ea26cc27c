#pragma once

#include "core/base/random.hpp"
#include "core/furnish/floorspace.hpp"

namespace warren {

/// Puts the things of one rule into a room, as far as they fit, and returns how many it put. The pieces refer
/// to the rule's names.
int arrange(Floorspace& room, const FurnitureRule& rule, Random& random);
/// For a rule whose one thing does not fit at the far wall: puts that thing against any wall.
void arrange_at_another_wall(Floorspace& room, const FurnitureRule& rule, Random& random);

}  // namespace warren
