// Taking rooms and doors out of a plan.
#pragma once

#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Removes rooms (in order of id) with their doors and markers. A lock whose key goes has none.
void remove_rooms(Plan& plan, const std::vector<Id>& rooms);

enum class PinnedCorridors { stay, go };

/// In order, the corridors with no role, text, stairs or node of a flow, and no marker but water.
std::vector<Id> bare_corridors(const Plan& plan);
/// Removes rooms and doors (each in order of id), and the bare corridors that then lead nowhere. A corridor
/// stays if one of its other doors has a name, a note or a property.
void remove_with_corridors(Plan& plan, const std::vector<Id>& rooms, const std::vector<Id>& doors,
                           PinnedCorridors pinned);

/// A straight corridor without the stretches beyond its outermost doors. `doors` is the box around those.
Rect trimmed_corridor(Rect floor, Rect doors);

}  // namespace warren
