// The layers of painted rooms, and of what lies between those rooms.
#pragma once

#include "core/model/tile_grid.hpp"
#include "core/tiles/painted_rooms.hpp"

namespace warren {

/// Puts the painted layers below the six of `tiles`, and takes out of those the floor and walls that are
/// painted. With `everywhere`, corridors and plain rooms are in the manner of the painted rooms too.
void add_painted_layers(TileLayers& tiles, const Layout& layout, const TileGrid& grid,
                        const PaintedRooms& painted, bool everywhere);

}  // namespace warren
