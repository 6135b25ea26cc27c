#pragma once

#include <map>
#include <string>

#include "core/looks/surface.hpp"
#include "warren/project.hpp"

namespace warren {

/// Where stairs to another floor lead.
struct StairSign {
  int floor;         ///< from 1
  std::string room;  ///< as the map of that floor numbers it

  /// "to 2-1".
  [[nodiscard]] std::string text() const { return "to " + std::to_string(floor) + '-' + room; }
};
/// By the id of the door.
using StairSigns = std::map<Id, StairSign>;

StairSigns stair_signs(const Project& project, int floor);

/// Where a marker gives a thing.
struct ThingPlace {
  int floor;         ///< from 0
  std::string room;  ///< as that floor's map numbers it
  std::string kind;
};
using ThingPlaces = std::map<std::string, std::vector<ThingPlace>>;
ThingPlaces thing_places(const Project& project);

inline bool is_entrance(const Door& door) {
  return door.flight == Flight::up && door.to.door == 0;
}

struct StairPlate {
  Id door;
  std::string text;
  RectF box;
};
/// The plates behind the entrance and behind stairs with a sign. None covers another, a key or a chest.
/// `pixel` is the surface's.
std::vector<StairPlate> stair_plates(const Layout& layout, const StairSigns* signs, double pixel);
/// "Floor 2", with its name after that if it has one.
std::string floor_title(const Project& project, int floor);

}  // namespace warren
