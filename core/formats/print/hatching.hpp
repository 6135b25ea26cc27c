#pragma once

#include <vector>

#include "core/formats/print/pen.hpp"

namespace warren {

/// Tiles. A wall that is farther from an area has no effect on its hatching.
inline constexpr int hatching_reach = 20;

/// Hatches the rock along `walls` within an area, except in the `clearings`. Some strokes reach onto the
/// floor, which is to be painted afterwards. A stroke depends only on its place and on the walls near it, so
/// that pages match.
void draw_hatching(Pen& pen, const TileGrid& tile_grid, const std::vector<Curve>& walls, Rect area,
                   const std::vector<RectF>& clearings, Progress* progress);

}  // namespace warren
