#pragma once

#include <string_view>
#include <vector>
#include "core/looks/surface.hpp"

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
/// Pixels a tile, below which furniture is left out.
inline constexpr double furniture_zoom = 3;
/// Whether a marker has a body for `draw_furniture`: it is furniture or a pillar, or takes several tiles.
bool has_body(const Marker& marker);
/// The parts of a marker, in the colour of its badge if the designer chose one. From afar only the larger
/// parts are drawn, and more faintly.
void draw_furniture(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre);
/// A kind of marker within one tile, for a legend or a menu.
void draw_marker_sample(Surface& on, const Style& style, std::string_view kind, Badge badge, PointF centre);
/// The badge of a marker, which furniture has only if it gives something or was given an icon.
/// Contents fade as a screen's view draws back. Keys show at any distance.
void draw_marker_symbol(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre);
/// The footprint of a marker that is drawn at a centre.
RectF marker_box(const Marker& marker, PointF centre);
/// Half the width of a marker's badge. `pixel` is the surface's.
double badge_radius(const Marker& marker, double pixel);
void draw_role_symbol(Surface& on, const Style& style, Badge badge, PointF centre, double size);

/// Draws water, pits and heaps of rock as areas with a shore. `markers` and `doors` are places in the plan's
/// lists. Gives those of the markers that are left to draw one by one.
std::vector<int> draw_terrain_areas(Surface& on, const Style& style, const Badges& badges, const Plan& plan,
                                    const std::vector<int>& markers, const std::vector<int>& doors);

}  // namespace warren
