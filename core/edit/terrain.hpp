// Painting and erasing water, pits, rubble and pillars, which are a marker on each tile.
//
// A tile has one ground: bare floor, water, a pit or rubble. Painting replaces the ground, but leaves a tile
// where something stands, such as a chest or a pillar.
#pragma once

#include <string_view>

#include "core/edit/edit.hpp"

namespace warren {

inline constexpr int most_painted_tiles = 100'000;  ///< in one stroke

/// Tiles that are not floor are passed over. Terrain with a name, a note or a property is not replaced.
Edit paint_terrain(Layout layout, const Shape& tiles, std::string_view kind, bool blocks);
/// Takes away every kind of ground, or only pillars if `kind` is "pillar".
Edit erase_terrain(Layout layout, const Shape& tiles, std::string_view kind);
/// What a fill covers: the tiles of one room that are joined to a tile and have the same ground.
/// It is empty if the tile is not floor.
Shape fill_area(const Plan& plan, Point tile);

}  // namespace warren
