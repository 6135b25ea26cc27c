#include "core/formats/rooms/contents.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/encoding.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/rooms/words.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/model/facing.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/params/roles.hpp"
#include "core/templates/templates.hpp"

namespace warren::rooms {
namespace {

std::string property_json(const tiled::Property& property) {
  if (property.type == "list") return json_array(transformed(property.parts, property_json));
  if (property.type == "class") {
    JsonLine members;
    for (const tiled::Property& part : property.parts)
      members.raw(whole_characters(part.name), property_json(part));
    return members.str();
  }
  if (property.type == "bool") return flag_of(&property).value_or(false) ? "true" : "false";
  const bool numeric = property.type == "int" || property.type == "float" || property.type == "object";
  const auto number = numeric ? parse_number(property.value) : std::nullopt;
  return number ? fmt::format("{}", *number) : json_string(whole_characters(property.value));
}

/// Hands out the properties that mean something to Warren, and keeps the others for the game.
class PropertyReader {
 public:
  explicit PropertyReader(Properties properties) : left_(std::move(properties)) {}

  /// `read` takes a property's value, and returns whether that made sense.
  template <class Read>
  void take(std::initializer_list<std::string_view> names, Read read) {
    const tiled::Property* found = property_named(left_, names);
    if (found == nullptr || !read(*found)) return;
    std::erase_if(left_, [name = found->name](const tiled::Property& each) { return each.name == name; });
  }

  void text(std::initializer_list<std::string_view> names, std::string& value) {
    take(names, [&](const tiled::Property& property) {
      value = whole_characters(property.value);
      return true;
    });
  }

  template <class Flag>
  void flag(std::initializer_list<std::string_view> names, Flag& value) {
    take(names, [&](const tiled::Property& property) {
      if (const auto set = flag_of(&property)) value = set == true;
      return flag_of(&property).has_value();
    });
  }

  [[nodiscard]] Fields rest() const {
    Fields fields;
    for (const tiled::Property& property : left_) {
      Field field{whole_characters(property.name), property_json(property)};
      std::erase_if(fields, [&](const Field& earlier) { return earlier.name == field.name; });
      fields.push_back(std::move(field));
    }
    return fields;
  }

 private:
  Properties left_;
};

/// The kind that Warren knows by a word, in either number; else empty text.
std::string known_kind(std::string_view text) {
  std::string word = lowercase(trimmed(text));
  if (word == "enemies") return "enemy";
  if (marker_facts(word).name.empty() && word.ends_with('s')) word.pop_back();
  return word.empty() ? "" : std::string(marker_facts(word).name);
}

std::string kind_of(const DrawnObject& object, const DrawnLayer& layer) {
  if (!object.kind.empty())
    return marker_facts(lowercase(object.kind)).name.empty() ? object.kind : lowercase(object.kind);
  if (!object.text.empty()) return "note";
  const std::vector<std::string> words = words_of(object.name);
  for (const std::string& word : {words.size() == 1 ? words[0] : "", layer.name}) {
    if (std::string kind = word.empty() ? "" : known_kind(word); !kind.empty()) return kind;
  }
  const std::string_view named = trimmed(trimmed(object.name).empty() ? layer.name : object.name);
  return std::string(named.empty() ? "object" : named);
}

/// The floor tile that a place is on, or the nearest one for a thing that hangs on a wall.
std::optional<Point> tile_for(Place place, const Enclosure& room) {
  const Point under{static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
  if (room.has(under)) return under;
  // Squared, and in whole 256ths of a tile.
  const auto distance = [&](Point at) {
    const auto across = std::lround(256 * (at.x + 0.5 - place.x));
    const auto down = std::lround(256 * (at.y + 0.5 - place.y));
    return across * across + down * down;
  };
  std::optional<Point> best;
  for_each_tile(inflated(tile_rect(under), 2), [&](Point at) {
    if (room.has(at) && (!best || distance(at) < distance(*best))) best = at;
  });
  return best;
}

/// Returns false if the object is far from the floor.
bool place_marker(Marker& marker, const DrawnObject& object, const Enclosure& room) {
  const Place middle = middle_of(object);
  Rect tiles = tiles_of(object);
  if (object.form != DrawnObject::Form::area || object.pictured || !object.text.empty() ||
      std::max(tiles.w, tiles.h) > limits::footprint ||
      !all_tiles(tiles, [&](Point at) { return room.has(at); })) {
    const auto tile = tile_for(middle, room);
    if (!tile) return false;
    tiles = tile_rect(*tile);
  }
  const auto hundredths = [](double part) {
    return std::clamp(static_cast<int>(std::lround(100 * part)), -limits::marker_offset,
                      limits::marker_offset);
  };
  marker.at = corner(tiles);
  marker.size = {tiles.w, tiles.h};
  marker.offset = {hundredths(middle.x - tiles.x - tiles.w / 2.0),
                   hundredths(middle.y - tiles.y - tiles.h / 2.0)};
  return true;
}

Marker marker_of(const DrawnObject& object, const DrawnLayer& layer) {
  Marker marker{.kind = canonical_marker_kind(whole_characters(kind_of(object, layer)))};
  marker.details.name = whole_characters(object.name);
  marker.details.note = whole_characters(object.text);
  PropertyReader properties(object.properties);
  properties.text({"note"}, marker.details.note);
  properties.text({"gives"}, marker.gives);
  marker.gives = trimmed(marker.gives);
  properties.flag({"blocks"}, marker.blocks);
  properties.flag({"visible"}, marker.visible);
  properties.take({"facing"}, [&](const tiled::Property& property) {
    const int place = place_with(facing_names, lowercase(trimmed(property.value)));
    if (place >= 0) marker.facing = static_cast<Facing>(place);
    return place >= 0;
  });
  marker.details.properties = properties.rest();
  return marker;
}

/// Edgar's maps have a point by which a room is placed, and a list of the ways in which it may lie.
bool is_edgars_anchor(const DrawnObject& object) {
  const tiled::Property* link = property_named(object.properties, {"lnk"});
  return link != nullptr && link->value == "anchor";
}

void take_edgars_ways(const DrawnMap& map, Template& room) {
  for (const DrawnLayer& layer : map.layers) {
    const tiled::Property* ways = property_named(layer.properties, {"transformations"});
    if (ways == nullptr) continue;
    const auto has = [&](char way) { return ways->value.find(way) != std::string::npos; };
    room.turns = has('1') && has('2') && has('3');
    room.mirrors = has('4');
  }
}

}  // namespace

std::vector<Marker> markers_in(DrawnMap& map, const Enclosure& room,
                               const std::set<const DrawnObject*>& used) {
  std::vector<Marker> markers;
  std::vector<std::string> astray;
  for (const DrawnLayer& layer : map.layers) {
    const LayerUse use = use_of(layer);
    for (const DrawnObject& object : layer.objects) {
      const bool of_walls =
          (use == LayerUse::collision || use == LayerUse::walls) && is_part_of_wall(object, layer);
      if (of_walls && object.pictured && !used.contains(&object))
        map.note(fmt::format("Tile objects on the layer {} are taken for walls, and make no markers.",
                             in_quotes(layer.name)));
      if (used.contains(&object) || of_walls || is_solid(object) || is_boundary(object) ||
          is_edgars_anchor(object))
        continue;
      Marker marker = marker_of(object, layer);
      if (place_marker(marker, object, room)) {
        markers.push_back(std::move(marker));
        if (object.pictured) map.note("Tile objects become markers, and Warren does not draw their tiles.");
      } else {
        astray.push_back(in_quotes(marker.details.name.empty() ? marker.kind : marker.details.name));
      }
    }
  }
  if (astray.size() == 1)
    map.note(fmt::format("The object {} is left out, since it is not on the floor.", astray[0]));
  if (astray.size() > 1)
    map.note(fmt::format("{} objects, such as {}, are left out, since they are not on the floor.",
                         astray.size(), astray[0]));
  return markers;
}

void take_properties(DrawnMap& map, Template& room) {
  PropertyReader properties(map.properties);
  const auto number = [&](std::string_view name, int& value, Range range) {
    properties.take({name}, [&](const tiled::Property& property) {
      const auto whole = parse_whole(property.value);
      if (!whole || *whole < range.min || *whole > range.max) {
        map.note(fmt::format("Its {} is not a whole number from {} to {}, so Warren uses {}.", name,
                             range.min, range.max, value));
        return false;
      }
      value = static_cast<int>(*whole);
      return true;
    });
  };
  const tiled::Property* type = property_named(map.properties, {"type", "room_type", "roomtype"});
  if (const std::string role = role_named(type != nullptr ? type->value : map.kind); !role.empty())
    room.roles = {role};
  properties.take({"role", "roles"}, [&](const tiled::Property& property) {
    room.roles = transformed(comma_parts(whole_characters(property.value)), canonical_role);
    return true;
  });
  number("weight", room.weight, template_weights);
  number("difficulty", room.difficulty, template_difficulties);
  number("most", room.most, {0, limits::digger_rooms});
  take_edgars_ways(map, room);
  properties.flag({"turns"}, room.turns);
  properties.flag({"mirrors"}, room.mirrors);
  properties.text({"name"}, room.room.name);
  properties.text({"note"}, room.room.note);
  properties.take({"warren_shape"}, [&](const tiled::Property& property) {
    room.shape = static_cast<RoomShape>(std::max(0, place_with(room_shape_names, property.value)));
    return true;
  });
  for (const char* read_earlier : {"warren_walls", "warren_doors"})
    properties.take({read_earlier}, [](const tiled::Property&) { return true; });
  if (Fields rest = properties.rest(); !rest.empty()) room.room.properties = std::move(rest);
}

}  // namespace warren::rooms
