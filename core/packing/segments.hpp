#pragma once

#include <algorithm>
#include <cstdint>

#include "warren/geometry.hpp"

namespace warren::packing {

using Wide = std::int64_t;

/// 1 or -1 for the way in which a walk over three points turns, and 0 if it does not.
inline int turn_of(Point a, Point b, Point c) {
  const Wide cross = Wide{b.x - a.x} * (c.y - a.y) - Wide{b.y - a.y} * (c.x - a.x);
  return static_cast<int>(cross > 0) - static_cast<int>(cross < 0);
}

/// Whether the lines from a to b and from c to d have a point in common.
inline bool cross(Point a, Point b, Point c, Point d) {
  if (std::max(a.x, b.x) < std::min(c.x, d.x) || std::max(c.x, d.x) < std::min(a.x, b.x) ||
      std::max(a.y, b.y) < std::min(c.y, d.y) || std::max(c.y, d.y) < std::min(a.y, b.y))
    return false;
  return turn_of(a, b, c) * turn_of(a, b, d) <= 0 && turn_of(c, d, a) * turn_of(c, d, b) <= 0;
}

}  // namespace warren::packing
