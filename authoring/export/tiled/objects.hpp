#pragma once

#include "authoring/export/items.hpp"
#include "authoring/export/tiled/element.hpp"

// What Warren puts into a map's layers of objects.

namespace warren::tiled {

struct Object {
  Id id;  ///< in the layout
  std::string name;
  std::string type;
  Rect pixels;  ///< of a point or a polygon, only the corner counts
  Figure figure;
  std::vector<Property> properties;
  std::vector<std::string> designers_properties;  ///< the names of those that are not Warren's own
};

/// `box` is the tiles that the map covers, and `tile` their size in pixels.
std::vector<Object> room_objects(const ExportInput& input, Rect box, Point tile);
std::vector<Object> area_objects(const std::vector<Item>& items, Rect box, Point tile);
std::vector<Object> point_objects(const std::vector<Item>& items, Rect box, Point tile);
/// The names of all properties that Warren may give an object.
const std::vector<std::string>& own_property_names();

inline Property int_property(std::string name, std::int64_t value) {
  return {std::move(name), "int", std::to_string(value)};
}

}  // namespace warren::tiled
