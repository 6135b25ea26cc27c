#pragma once

#include <vector>

#include "core/formats/print/pen.hpp"

namespace warren {

/// Hatches the rock along `walls` within an area, except in the `clearings`. Some strokes reach onto the
/// floor, which is to be painted afterwards. A stroke depends only on its place and on the walls near it, so
/// that pages match.
void draw_hatching(Pen& pen, const TileGrid& tile_grid, const std::vector<Curve>& walls, Rect area,
                   const std::vector<RectF>& clearings, Progress* progress);

}  // namespace warren
