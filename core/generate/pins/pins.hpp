// What a generation keeps of a level, and the notice if the kept rooms were hard to reach.
#pragma once

#include <string>

#include "warren/layout.hpp"

namespace warren {

/// Fills in `keep.reach` with how each kept room may be entered, as `layout` shows it.
Pins reaching(Pins keep, const Layout& layout);

/// Returns `ground` if it holds the pins, or else a ground that is centred on them and at least as large.
Rect ground_for(Rect ground, Rect pins, int margin);

/// A sentence about the corridors that had to be longer to reach the pins; empty if there are none.
std::string long_corridor_notice(const Layout& generated);

}  // namespace warren
