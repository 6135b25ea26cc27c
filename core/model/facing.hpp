// Facings as the sides of `directions`.
#pragma once

#include <array>
#include <string_view>

#include "warren/layout.hpp"

namespace warren {

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 5> facing_names{"none", "north", "east", "south", "west"};

constexpr Facing facing_to(int side) {
  return static_cast<Facing>(side + 1);
}

/// The side that a thing's front is drawn on.
constexpr int front_side(Facing facing) {
  return static_cast<int>(facing == Facing::none ? Facing::south : facing) - 1;
}

/// The footprint of a thing of some width and depth that faces that way.
constexpr Point size_facing(Point size, Facing facing) {
  return front_side(facing) % 2 == 0 ? size : Point{size.y, size.x};
}

}  // namespace warren
