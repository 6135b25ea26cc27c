#pragma once

#include <functional>
#include <vector>

#include "warren/geometry.hpp"

namespace warren {

inline constexpr int sight_range = 20;

/// The tiles in view from one: those that a straight line from middle to middle reaches through clear tiles
/// alone, and the opaque ones around them. No line squeezes between two opaque tiles that meet at a corner.
std::vector<Point> in_sight(Point eye, const std::function<bool(Point)>& clear);

}  // namespace warren
