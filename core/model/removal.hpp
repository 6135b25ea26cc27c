// Taking rooms and doors out of a plan.
#pragma once

#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Removes rooms (in order of id) with their doors and markers. A lock whose key goes has none.
void remove_rooms(Plan& plan, const std::vector<Id>& rooms);

enum class PinnedCorridors { stay, go };

/// Whether a room is a corridor with no role, text, stairs or node of a flow, and no marker but water.
bool is_bare_corridor(const Plan& plan, const Room& room);
/// Removes rooms and doors (each in order of id), and the bare corridors that then lead nowhere.
void remove_with_corridors(Plan& plan, const std::vector<Id>& rooms, const std::vector<Id>& doors,
                           PinnedCorridors pinned);

/// A straight corridor without the stretches beyond its outermost doors. `doors` is the box around those.
Rect trimmed_corridor(Rect floor, Rect doors);

}  // namespace warren
