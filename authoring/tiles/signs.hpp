#pragma once

#include "warren/tiles.hpp"

namespace warren {

inline constexpr const char* signs_layer_name = "Signs";

/// Adds a top layer that marks secret and one-way doors, if the level has such a door and the tileset its
/// sign. The layer is apart from the others so that a game can leave it out.
void add_signs(TileLayers& tiles, const Layout& layout, const Tileset& tileset);

}  // namespace warren
