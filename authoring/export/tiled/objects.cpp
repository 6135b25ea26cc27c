#include "authoring/export/tiled/objects.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"

namespace warren::tiled {
namespace {

Property property_from(const Field& field) {
  const JsonTree tree(field.json);
  const Json value = tree.root();
  if (value.type() == JsonType::boolean) return {field.name, "bool", field.json};
  if (value.type() == JsonType::string) return {field.name, "string", value.string()};
  const auto real = value.type() == JsonType::number ? parse_number(value.text()) : std::nullopt;
  if (!real) return {field.name, "string", field.json};
  const bool whole = std::abs(*real) <= limits::id && field.json.find_first_of(".eE") == std::string::npos;
  return {field.name, whole ? "int" : "float", field.json};
}

Rect in_pixels(Rect tiles, Rect box, Point tile) {
  // A stray door or marker may lie far from the floor.
  const Point at = clamped(corner(tiles), inflated(box, limits::side)) - corner(box);
  return {at.x * tile.x, at.y * tile.y, tiles.w * tile.x, tiles.h * tile.y};
}

/// A designer's property gets `custom_` before its name if Warren needs that name.
Object object_for(const Item& item, Rect box, Point tile) {
  std::vector<Property> fixed{int_property("id", item.id)};
  for (const Field& fact : item.facts) fixed.push_back(property_from(fact));
  if (!item.details.note.empty()) fixed.push_back({"note", "string", item.details.note});
  Object object{item.id, item.details.name, item.type, in_pixels(item.tiles, box, tile), {}, fixed};
  // Without these, the importers for Godot and Unity make the object a solid block. The designer may override
  // them.
  object.properties.push_back({"godot_node_type", "string", "area"});
  object.properties.push_back({"unity:IsTrigger", "bool", "true"});
  for (const Field& field : item.details.properties) {
    Property property = property_from(field);
    if (std::ranges::count(fixed, property.name, &Property::name) > 0 || property.name.starts_with("warren_"))
      property.name.insert(0, "custom_");
    object.designers_properties.push_back(property.name);
    object.properties.push_back(std::move(property));
  }
  return object;
}

}  // namespace

const std::vector<std::string>& own_property_names() {
  static const std::vector<std::string> names{
      "id",     "note", "role", "distance", "kind",    "node",    "template", "shape",  "room_a",
      "room_b", "key",  "room", "blocks",   "one_way", "to_door", "to_floor", "flight", "variant"};
  return names;
}

std::vector<Object> area_objects(const std::vector<Item>& items, Rect box, Point tile) {
  return transformed(items, [&](const Item& item) { return object_for(item, box, tile); });
}

std::vector<Object> room_objects(const ExportInput& input, Rect box, Point tile) {
  std::vector<Object> objects = area_objects(room_items(input), box, tile);
  for (std::size_t node = 0; node < objects.size(); ++node) {
    const Room& room = input.layout.rooms[node];
    const auto loops =
        room.rects.size() > 1 ? outlines(room.rects, input.tile_grid.owners(), room.id) : std::vector<Loop>();
    if (loops.empty()) continue;
    const Rect floor = bounds(room.rects);
    objects[node].figure.kind = "polygon";
    for (const Point at : loops[0])
      objects[node].figure.corners.emplace_back((at.x - floor.x) * tile.x, (at.y - floor.y) * tile.y);
  }
  return objects;
}

std::vector<Object> point_objects(const std::vector<Item>& items, Rect box, Point tile) {
  std::vector<Object> objects = area_objects(items, box, tile);
  for (Object& object : objects) {
    object.pixels = tile_rect(middle(object.pixels));
    object.figure.kind = "point";
  }
  return objects;
}

}  // namespace warren::tiled
