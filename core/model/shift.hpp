// Moving all of something by some tiles.
#pragma once

#include "warren/layout.hpp"

namespace warren {

void shift(Plan& plan, Point by);
/// The recipe then gives the same layout, moved.
void shift(Recipe& recipe, Point by);
void shift(Layout& layout, Point by);

}  // namespace warren
