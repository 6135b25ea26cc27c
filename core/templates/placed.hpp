// Where and how a room's template lies.
#pragma once

#include <optional>

#include "warren/layout.hpp"

namespace warren {

/// Mirrored and turned about the tile (0,0).
Point oriented(Point tile, Orientation placed);
Rect oriented(Rect tiles, Orientation placed);

/// The room's template among those of the layout's recipe, or else the built-in ones. Null if there is none.
const Template* template_of(const Layout& layout, const Room& room);
/// Whether a template that lies so has just the room's floor.
bool has_floor_of(const Room& room, const Template& original, Orientation placed);
/// What games are told: `Room::placed` while that is true, and else what the floor and the doors suggest.
/// Nothing once the floor is no longer the template's.
std::optional<Orientation> placement_of(const Layout& layout, const Room& room);

}  // namespace warren
