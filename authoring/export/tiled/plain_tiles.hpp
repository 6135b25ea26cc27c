// Plain tiles: a small tileset with one tile for each kind of wall, floor and door.
#pragma once

#include "authoring/export/tiled/tileset.hpp"
#include "authoring/export/writers.hpp"

namespace warren::tiled {

/// The tileset that the options name, or else Warren's flat colours, which are then added to the output. A
/// PNG is cut into tiles of the size `tile`. Throws Error if the level needs a tile that is not there.
MapTileset plain_tileset(const ExportInput& input, const Element& map, Point tile, const Path& folder,
                         Output& output);
/// Floor, Walls and Doors.
TileLayers plain_layers(const ExportInput& input);

}  // namespace warren::tiled
