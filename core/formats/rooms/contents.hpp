// What a template takes from a map besides its floor and its door spots.
#pragma once

#include <set>

#include "core/formats/rooms/enclosure.hpp"
#include "warren/layout.hpp"
#include "warren/painting.hpp"

namespace warren::rooms {

/// A marker, in the map's tiles, for each object but those that have another use. Adds notes to the map.
std::vector<Marker> markers_in(DrawnMap& map, const Enclosure& room,
                               const std::set<const DrawnObject*>& used);

/// Gives a template the settings that the map's properties name, and its rooms the other properties. Adds
/// notes to the map.
void take_properties(DrawnMap& map, Template& room);

/// The layers that show, in the map's tiles, over at least the tiles `around`. Adds notes to the map.
Painting painting_of(DrawnMap& map, Rect around);

}  // namespace warren::rooms
