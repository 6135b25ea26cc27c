// What players do not know of a level, and the level without it.
#pragma once

#include <set>
#include <vector>

#include "warren/project.hpp"

namespace warren {

/// For each floor, the rooms that players come to only after they have found a secret door, on that floor or
/// on another. A part of the level that no door or stairs lead to is judged from its own start, or else from
/// its largest stretch without a secret door.
std::vector<std::set<Id>> hidden_rooms(const Project& project);

/// Takes out secret doors, the `hidden` rooms with their doors, the stubs of floor that led to those doors in
/// round rooms and caves, and the markers that stood on any floor that is gone.
Layout without_secrets(Layout layout, const std::set<Id>& hidden = {});

}  // namespace warren
