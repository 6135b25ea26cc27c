#pragma once

#include <cstdint>
#include <vector>

#include "warren/geometry.hpp"

namespace warren::packing {

/// A corridor is dug by a square body, whose places are those of its top left tile.
struct CorridorSearch {
  std::vector<Point> from;
  std::vector<Point> to;
  int width;
  Rect within;  ///< for the body's places
};

/// The corners of a short way with few turns, on which the body keeps a wall from all obstacles. It is empty
/// if there is none. `effort` gains the places that were looked at.
std::vector<Point> find_corridor(const CorridorSearch& search, const Shape& obstacles, std::int64_t& effort);

}  // namespace warren::packing
