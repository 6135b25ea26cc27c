#include "authoring/export/tiled/objects.hpp"

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren::tiled {
namespace {

Property property_from(const Field& field) {
  const JsonTree tree(field.json);
  const Json value = tree.root();
  if (value.type() == JsonType::boolean) return {field.name, "bool", field.json};
  if (value.type() == JsonType::string) return {field.name, "string", value.string()};
  const auto real = value.type() == JsonType::number ? parse_number(value.text()) : std::nullopt;
  if (!real) return {field.name, "string", field.json};
  const bool whole = field.json.size() < 10 && field.json.find_first_of(".eE") == std::string::npos;
  return {field.name, whole ? "int" : "float", field.json};
}

Rect in_pixels(Rect tiles, Rect box, Point tile) {
  // A stray door or marker may lie far from the floor.
  const Point at = clamped(corner(tiles), inflated(box, limits::side)) - corner(box);
  return {at.x * tile.x, at.y * tile.y, tiles.w * tile.x, tiles.h * tile.y};
}

/// A property of the designer's gets `custom_` before its name if it is among `fixed`, and takes the place of
/// one among `defaults`.
Object object_for(Id id, std::string_view type, Rect pixels, const Details& details,
                  std::vector<Property> fixed, std::vector<Property> defaults = {}) {
  fixed.insert(fixed.begin(), int_property("id", id));
  if (!details.note.empty()) fixed.push_back({"note", "string", details.note});
  // Without these, the importers for Godot and Unity make the object a solid block.
  defaults.insert(defaults.end(),
                  {{"godot_node_type", "string", "area"}, {"unity:IsTrigger", "bool", "true"}});
  Object object{id, details.name, std::string(type), pixels, {}, fixed};
  object.properties.insert(object.properties.end(), defaults.begin(), defaults.end());
  for (const Field& field : details.properties) {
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
  static const std::vector<std::string> names{"id",     "note",   "role", "distance", "kind",
                                              "room_a", "room_b", "key",  "room",     "blocks"};
  return names;
}

std::vector<Object> room_objects(const ExportInput& input, Rect box, Point tile) {
  const RoomGraph graph(input.layout);
  const std::vector<int> away = graph.doors_away(graph.start());
  std::vector<Object> objects;
  for (int node = 0; node < graph.size(); ++node) {
    const Room& room = input.layout.rooms[node];
    std::vector<Property> properties;
    if (!room.role.empty()) properties.push_back({"role", "string", room.role});
    if (!room.node.empty()) properties.push_back({"node", "string", room.node});
    if (away[node] >= 0) properties.push_back(int_property("distance", away[node]));
    const Rect floor = bounds(room.rects);
    Object& object = objects.emplace_back(
        object_for(room.id, name_of(room.kind), in_pixels(floor, box, tile), room.details, properties));
    const auto loops =
        room.rects.size() > 1 ? outlines(room.rects, input.tile_grid.owners(), room.id) : std::vector<Loop>();
    if (loops.empty()) continue;
    object.figure.kind = "polygon";
    for (const Point at : loops[0])
      object.figure.corners.emplace_back((at.x - floor.x) * tile.x, (at.y - floor.y) * tile.y);
  }
  return objects;
}

std::vector<Object> door_objects(const ExportInput& input, Rect box, Point tile) {
  std::vector<Object> objects;
  for (const Door& door : input.layout.doors) {
    std::vector<Property> properties{{"kind", "string", std::string(name_of(door.kind))},
                                     int_property("room_a", door.rooms[0])};
    if (door.rooms[1] != 0) properties.push_back(int_property("room_b", door.rooms[1]));
    if (door.one_way) properties.push_back({"one_way", "bool", "true"});
    if (door.to.door != 0) properties.push_back(int_property("to_door", door.to.door));
    if (input.signs.contains(door.id))
      properties.push_back(int_property("to_floor", input.signs.at(door.id).floor));
    if (door.flight != Flight::none)
      properties.push_back(
          {"flight", "string", std::string(flight_names[static_cast<std::size_t>(door.flight)])});
    if (door.key != 0) properties.push_back(int_property("key", door.key));
    objects.push_back(object_for(door.id, "door", in_pixels(door_tiles(input.layout, door), box, tile),
                                 door.details, properties));
  }
  return objects;
}

std::vector<Object> marker_objects(const ExportInput& input, Rect box, Point tile) {
  std::vector<Object> objects;
  for (const Marker& marker : input.layout.markers) {
    const Point at = middle(in_pixels(tile_rect(marker.at), box, tile));
    Details details = marker.details;
    details.properties = properties_of(input.layout, marker);
    // Godot's importer drops an object's type, so the kind is a property too.
    objects.push_back(object_for(marker.id, marker.kind, {at.x, at.y, 0, 0}, details,
                                 {int_property("room", input.tile_grid.owners().room(marker.at)),
                                  {"blocks", "bool", json_value(blocks_way(marker))}},
                                 {{"kind", "string", marker.kind}}));
    objects.back().figure.kind = "point";
  }
  return objects;
}

}  // namespace warren::tiled
