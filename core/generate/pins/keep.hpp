// What a generation keeps of a level, and how it went.
#pragma once

#include <string>

#include "warren/layout.hpp"

namespace warren {

/// Makes growth reach what has been kept of a layout, by the ways that those rooms allow there.
Keep reaching(Keep keep, const Layout& layout);

/// A ground that holds some pins: the given one if it does, or else one around them that is no smaller.
Rect ground_for(Rect ground, Rect pins, int margin);

/// In tiles: of those that a recipe's own growth and loops can make.
int longest_corridor(const Recipe& recipe);
/// A sentence about the corridors that had to be longer to reach the pins; empty if there are none.
std::string long_corridor_notice(const Layout& generated);

}  // namespace warren
