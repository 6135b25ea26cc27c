#pragma once

#include <vector>

#include "authoring/looks/symbols.hpp"

namespace warren {

/// Draws water, pits and heaps of rock as areas with a shore. `markers` and `doors` are places in the plan's
/// lists. Gives those of the markers that are left to draw one by one.
std::vector<int> draw_terrain_areas(Surface& on, const Style& style, const Badges& badges, const Plan& plan,
                                    const std::vector<int>& markers, const std::vector<int>& doors);

}  // namespace warren
