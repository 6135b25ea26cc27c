// Map symbols for paper, in place of the window's icons.
#pragma once

#include <string_view>

#include "authoring/looks/surface.hpp"

namespace warren {

/// Draws the symbol that stands for an icon, if there is one, about `size` across. `ground` is its inside.
bool draw_glyph(Surface& on, std::string_view icon, PointF centre, double size, Color ink, Color ground);
/// The same for a kind of marker that has no icon of its own, such as an altar.
bool draw_furniture(Surface& on, std::string_view kind, PointF centre, Color ink, Color ground);

}  // namespace warren
