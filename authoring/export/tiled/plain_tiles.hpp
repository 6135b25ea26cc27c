#pragma once

#include <string>

#include "core/model/tile_grid.hpp"

namespace warren::tiled {

inline constexpr int plain_tiles = static_cast<int>(Tile::earth);

/// A PNG with one row of tiles, in the order of Tile. Each has a colour of its own, and looks the same in any
/// wall.
std::string plain_sheet(int size);

}  // namespace warren::tiled
