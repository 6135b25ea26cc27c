#pragma once

#include <string_view>

#include "core/looks/surface.hpp"

// The icons that Font Awesome lacks. Each is a character like any other icon, and is drawn from shapes.

namespace warren {

struct IconInk {
  Color ink;
  Color paper;            ///< for what is cut out of the ink
  bool outlined = false;  ///< suits print; a small icon on a screen reads better when it is filled
};

bool is_drawn_icon(std::string_view icon);
/// Draws any icon within a square of `size`, from shapes or from the font.
void paint_icon(Surface& on, PointF centre, std::string_view icon, double size, IconInk ink);

}  // namespace warren
