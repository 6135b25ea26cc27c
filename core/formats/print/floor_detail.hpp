// What makes an inked floor look old. It depends only on a tile's place and on the walls that the picture
// shows, so it gives no secret away. The pen must be clipped to the floor.
#pragma once

#include <functional>
#include <vector>

#include "core/formats/print/pen.hpp"

namespace warren {

/// Paints the floor white, with the shadow that the north and west walls throw.
void draw_floor_in_shadow(Pen& pen, const std::vector<Curve>& walls, Rect area);
/// Cracks that run from the walls, and fallen stones along them, on the tiles that are `bare`.
void draw_floor_wear(Pen& pen, const TileGrid& tile_grid, Rect area, const std::function<bool(Point)>& bare);

}  // namespace warren
