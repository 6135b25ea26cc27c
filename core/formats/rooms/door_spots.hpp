// Where a map's room takes doors.
#pragma once

#include <set>

#include "core/formats/rooms/enclosure.hpp"
#include "warren/layout.hpp"

namespace warren::rooms {

struct FoundSpots {
  std::vector<SpotRule> spots;        ///< every spot, in the map's tiles
  std::set<const DrawnObject*> used;  ///< the objects that mark them
  std::string title;                  ///< where they came from, such as "gaps"
};

/// `choice` is a `RoomReading::doors`. Throws Error with a clause if it is none.
FoundSpots find_spots(const DrawnMap& map, const Enclosure& room, const std::string& choice);

/// Whether an object is meant as a door, by its name, its class or its layer.
bool is_door(const DrawnObject& object, const DrawnLayer& layer);

}  // namespace warren::rooms
