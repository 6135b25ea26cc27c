// Rooms of a planned level that grow or shrink to suit their roles.
#pragma once

#include <string_view>

#include "core/generate/draft/draft.hpp"

namespace warren {

/// Whether rooms with a role are small.
bool is_closet_role(std::string_view role);

/// The least floor of a hall, in tiles. It stays the largest room when its corners are cut.
int hall_area(int largest_other);

// Each of these takes a new room whose only door is `door`, and keeps that door in the middle of its wall.

/// Makes the room the largest of the new ones. Returns false if there is no space for that.
bool make_hall(Draft& draft, Id room, const Door& door);
/// Makes the room small, unless it is.
void make_closet(Draft& draft, Id room, const Door& door);

}  // namespace warren
