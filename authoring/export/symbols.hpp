#pragma once

#include "authoring/export/pen.hpp"
#include "authoring/looks/looks.hpp"

// Doors, markers and roles as pictures show them. Lengths are in tiles.

namespace warren {

struct Style {
  bool ink;
  Palette palette;
};
inline constexpr Style ink_style{true, {"Ink", white, black, white, white, white, black}};

/// The line that the ink style draws along walls.
inline constexpr double wall_line = 0.14;

/// `side`: that of its first room which it lies on.
void draw_door_symbol(Pen& pen, const Style& style, const Door& door, PointF centre, int side);
void draw_marker_symbol(Pen& pen, const Style& style, const Marker& marker, PointF centre);
void draw_role_symbol(Pen& pen, const Style& style, Badge badge, PointF centre, double size);

}  // namespace warren
