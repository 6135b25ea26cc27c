#pragma once

#include "authoring/looks/surface.hpp"

// Doors, markers and roles as every surface shows them.

namespace warren {

struct Style {
  bool ink;
  Palette palette;
};
inline constexpr Style ink_style{true, {"Ink", white, black, white, white, white, black}};

/// The line that the ink style draws along walls.
inline constexpr double wall_line = 0.14;

/// A shape of the ink style, with its thin black edge.
constexpr Paint inked(Color inside) {
  return {inside, black, 0.07};
}

/// `side` is the side of the door's first room that the door lies on.
void draw_door_symbol(Surface& on, const Style& style, const Door& door, PointF centre, int side);
/// Contents fade as a screen's view draws back. Keys show at any distance.
void draw_marker_symbol(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre);
void draw_role_symbol(Surface& on, const Style& style, Badge badge, PointF centre, double size);

}  // namespace warren
