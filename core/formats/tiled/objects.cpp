
#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/tiled/old_map.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"

namespace warren::tiled {
namespace {

/// Without these two, the importers for Godot and Unity make an object a solid block.
std::vector<Property> importer_properties() {
  return {{"godot_node_type", "string", "area"}, {"unity:IsTrigger", "bool", "true"}};
}

/// The properties that an earlier export wrote from the level.
std::vector<std::string> own_properties(const Element& object) {
  std::vector<std::string> own{record::properties};
  if (const auto names = object.property(record::properties)) {
    const JsonTree list(*names);
    for (const Json name : list.root().items()) own.push_back(name.string());
  }
  if (!has_item(own, "id")) append_all(own, unlisted_properties());
  return own;
}

/// The properties that the designer added in Tiled stay.
void remove_own_properties(Element& object) {
  const std::vector<std::string> stale = own_properties(object);
  object.remove("property",
                [&](const Element& each) { return std::ranges::count(stale, each.text("name")) > 0; });
}

/// Writes a property, and notes its name. One of that name that was added in Tiled gets `tiled_` before its
/// own.
void write_listed(Element& object, const Property& property, std::vector<std::string>& names) {
  if (object.property(property.name) && !has_item(names, json_string(property.name))) {
    std::vector<Property> all = object.properties();
    Property& added = all[place_with(all, property.name, &Property::name)];
    while (object.property(added.name)) added.name.insert(0, "tiled_");
    object.set_property(added);
  }
  names.push_back(json_string(property.name));
  object.set_property(property);
}

/// A designer's property gets `custom_` before its name if Warren needs that name.
void write_properties(Element& object, const Item& item) {
  std::vector<Property> fixed{int_property("id", item.id)};
  for (const Field& fact : item.facts) fixed.push_back(property_from(fact));
  if (!item.details.note.empty()) fixed.push_back({"note", "string", item.details.note});
  std::vector<std::string> names;
  for (const Property& property : fixed) write_listed(object, property, names);
  // A value that the designer has changed stays.
  for (const Property& property : importer_properties()) {
    if (object.property(property.name).value_or(property.value) != property.value) continue;
    object.remove("property", [&](const Element& each) { return each.text("name") == property.name; });
    object.set_property(property);
  }
  for (const Field& field : item.details.properties) {
    Property property = property_from(field);
    if (std::ranges::count(fixed, property.name, &Property::name) > 0 || property.name.starts_with("warren_"))
      property.name.insert(0, "custom_");
    // The level's own value for an importer takes the place of Warren's.
    if (has_item(importer_properties(), property.name, &Property::name))
      object.remove("property", [&](const Element& each) { return each.text("name") == property.name; });
    write_listed(object, property, names);
  }
  object.set_property(int_property(record::own_id, object.whole("id")));
  object.set_property({record::properties, "string", json_array(names)});
}

}  // namespace

bool has_added_properties(const Element& object) {
  const std::vector<std::string> own = own_properties(object);
  return std::ranges::any_of(object.properties(), [&](const Property& each) {
    return each.name != record::own_id && !has_item(own, each.name) &&
           !has_item(importer_properties(), each.name, &Property::name);
  });
}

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

Figure room_figure(const ExportInput& input, const Item& room, Point tile) {
  const Shape& floor = find_item(input.layout.rooms, room.id)->rects;
  const auto loops =
      floor.size() > 1 ? outlines(floor, input.tile_grid.owners(), room.id) : std::vector<Loop>();
  if (loops.empty()) return {};
  Figure figure{"polygon"};
  for (const Point at : loops[0])
    figure.corners.emplace_back((at.x - room.tiles.x) * tile.x, (at.y - room.tiles.y) * tile.y);
  return figure;
}

void write_object(Element& object, const Item& item, const Figure& figure, Rect box, Point tile) {
  // A stray door or marker may lie far from the floor.
  const Point at = clamped(corner(item.tiles), inflated(box, limits::side)) - corner(box);
  const Rect pixels{at.x * tile.x, at.y * tile.y, item.tiles.w * tile.x, item.tiles.h * tile.y};
  remove_own_properties(object);
  object.set("name", item.details.name);
  object.erase("class");
  object.set("type", item.type);
  object.set_pair("x", "y", figure.kind == "point" ? middle(pixels) : corner(pixels));
  object.set_pair("width", "height", figure.kind.empty() ? Point{pixels.w, pixels.h} : Point{});
  object.set_figure(figure);
  write_properties(object, item);
}

}  // namespace warren::tiled
