// From one map to a template.
#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/rooms/contents.hpp"
#include "core/formats/rooms/door_spots.hpp"
#include "core/formats/rooms/tiled_rooms.hpp"
#include "core/formats/rooms/walls.hpp"
#include "core/formats/rooms/words.hpp"
#include "core/formats/tiled/tileset.hpp"
#include "core/geometry/shape.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace rooms {
namespace {

/// What a map comes to with one source of walls.
struct Interpretation {
  /// From the worst. An unsure room is mostly open, or small for its map.
  enum Merit { no_room, guessed_unsure, guessed_closed, unsure, guessed, closed, sure };

  WallSource source;
  Enclosure room;
  FoundSpots spots;
  Merit merit = no_room;
};

Interpretation::Merit merit_of(const Interpretation& way, Rect box, bool only_choice) {
  using enum Interpretation::Merit;
  const int openness = way.source.may_be_open ? 0 : way.room.openness;
  if (way.room.area == 0 || openness > (way.source.guessed ? 45 : 70)) return no_room;
  // Scattered things enclose something too, with a gap between each two.
  if (openness > 30 && std::ssize(way.room.gaps) > (openness > 40 ? 4 : 8) && !only_choice) return no_room;
  const bool doubtful = openness > 40 || way.room.area * 10 < box.w * box.h;
  if (doubtful && way.room.area < 9 && !only_choice) return no_room;
  if (doubtful) return way.source.guessed ? guessed_unsure : unsure;
  if (way.spots.spots.empty()) return way.source.guessed ? guessed_closed : closed;
  return way.source.guessed ? guessed : sure;
}

/// The first of the best.
Interpretation interpret(const DrawnMap& map, const RoomReading& reading) {
  const Grid painted = painted_tiles(map);
  Interpretation best;
  for (const WallSource& source : wall_sources(map, reading.walls)) {
    if (best.merit >= (source.guessed ? Interpretation::guessed : Interpretation::sure)) break;
    Interpretation way{source, enclosure(map, source.solid(), painted, source.may_be_open)};
    if (way.room.area > 0) way.spots = find_spots(map, way.room, reading.doors);
    way.merit = merit_of(way, map.box, !reading.walls.empty());
    if (way.merit > best.merit) best = std::move(way);
  }
  return best;
}

/// A map's own properties choose where the designer has not. A choice of a layer that the map lacks is left
/// to Warren, since a folder may hold maps of several manners.
RoomReading with_maps_choices(RoomReading reading, DrawnMap& map) {
  const auto* walls = property_named(map.properties, {"warren_walls"});
  const auto* doors = property_named(map.properties, {"warren_doors"});
  if (reading.walls.empty() && walls != nullptr) reading.walls = trimmed(walls->value);
  if (reading.doors.empty() && doors != nullptr) reading.doors = trimmed(doors->value);
  for (std::string* choice : {&reading.walls, &reading.doors}) {
    const std::size_t colon = choice->find(':');
    const std::string name = choice->substr(colon + 1);
    const auto is_it = [&](const DrawnLayer& layer) { return same_word(layer.name, name); };
    if (colon == std::string::npos || std::ranges::any_of(map.layers, is_it)) continue;
    map.note(fmt::format("It has no layer {}, so Warren went by what it has.", in_quotes(name)));
    choice->clear();
  }
  return reading;
}

void require_no_rules(const DrawnMap& map) {
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(map.layer_names,
                               [&](const std::string& name) { return lowercase(name).starts_with(start); });
  };
  if (has("input") && has("output")) fail("it holds rules for automapping");
}

[[noreturn]] void refuse_without_walls(const DrawnMap& map) {
  for (const DrawnTileset& tileset : map.tilesets) {
    if (!tileset.element && !tileset.file.empty())
      fail("its walls cannot be found without its tileset. {}", capitalized(tileset.trouble));
  }
  fail(
      "no walls enclose a floor. Give the wall tiles collision shapes, or paint them on a layer named Walls");
}

Shape shape_of(const Enclosure& room) {
  Shape rows;
  for_each_tile(room.floor.box(), [&](Point at) {
    if (!room.has(at)) return;
    if (!room.has(at - Point{1, 0})) rows.push_back({at.x, at.y, 0, 1});
    ++rows.back().w;
  });
  return normalized(rows);
}

/// The role in a file's name, or else the one that its folder is named for.
std::vector<std::string> roles_of_file(const Path& file) {
  std::string role = role_named(path_text(file.stem()));
  const std::string folder = path_text(file.parent_path().filename());
  if (role.empty() && words_of(folder).size() == 1) role = role_named(folder);
  return role.empty() ? std::vector<std::string>() : std::vector{role};
}

void note_faults(DrawnMap& map, const Interpretation& way, const Template& made) {
  if (way.room.pockets > 0) map.note("Floor that no way leads to counts as solid.");
  if (way.source.guessed) map.note(fmt::format("Warren guessed that the walls are {}.", way.source.title));
  if (!WalkableFloor(interior_of(stamps_of(made)[0])).unblocked())
    map.note("Its markers block a door, a key or a chest, so no generator uses it.");
}

Template template_in(DrawnMap& map, Interpretation& way, const FoundRoom& found, const RoomReading& reading,
                     Template made) {
  if (made.name.empty()) {
    made.name = path_text(found.file.stem());
    made.roles = roles_of_file(found.file);
  }
  const Shape floor = shape_of(way.room);
  const Point to_origin = corner(bounds(floor)) * -1;
  made.rects = shifted(floor, to_origin);
  Painting painting = painting_of(map, inflated(bounds(floor), 1));
  painting.box = shifted(painting.box, to_origin);
  // A new floor can move the template's corner within a map of the same extent.
  const bool same_extent =
      made.painting && made.painting->box.w == painting.box.w && made.painting->box.h == painting.box.h;
  const Point moved = same_extent ? corner(painting.box) - corner(made.painting->box) : Point{};
  const std::vector<SpotRule> earlier = std::exchange(made.spot_rules, {});
  made.spots.clear();
  for (SpotRule spot : way.spots.spots) {
    spot.at = spot.at + to_origin;
    made.spots.push_back(spot.at);
    // Where the map says nothing, what was set in Warren stands.
    const int kept = spot == SpotRule{spot.at} ? place_with(earlier, spot.at - moved, &SpotRule::at) : -1;
    if (kept >= 0) spot = {spot.at, earlier[kept].way, earlier[kept].type};
    if (spot != SpotRule{spot.at}) made.spot_rules.push_back(spot);
  }
  if (way.source.layer != nullptr) {
    for (const DrawnObject& wall : way.source.layer->objects) {
      if (wall.form != DrawnObject::Form::point) way.spots.used.insert(&wall);
    }
  }
  made.markers = markers_in(map, way.room, way.spots.used);
  for (Marker& marker : made.markers) marker.at = marker.at + to_origin;
  take_properties(map, made);
  painting.file = path_text(found.file);
  painting.reading = reading;
  made.painting = {std::make_shared<const Painting>(std::move(painting))};
  require_valid({made});
  note_faults(map, way, made);
  return made;
}

void read_into(FoundRoom& found, std::string_view text, const RoomReading& reading, const Template& like) {
  DrawnMap map = drawn_map(text, found.file.parent_path(), reading.left_out);
  found.layers = map.layer_names;
  require_no_rules(map);
  Interpretation way = interpret(map, with_maps_choices(reading, map));
  found.walls = way.source.title;
  found.doors = way.spots.title;
  found.guessed = way.source.guessed;
  if (way.spots.spots.empty()) found.art = {std::make_shared<const Painting>(painting_of(map, map.box))};
  if (way.merit == Interpretation::no_room) refuse_without_walls(map);
  found.closed = way.spots.spots.empty();
  if (found.closed)
    fail("it has no way out. Leave a gap in its border, or put an object named door on a wall");
  found.room = template_in(map, way, found, reading, like);
  found.notes = map.notes;
}

}  // namespace
}  // namespace rooms

FoundRoom parse_room(std::string_view text, const Path& file, const RoomReading& reading,
                     const Template& like) {
  FoundRoom found{full_path(file)};
  try {
    rooms::read_into(found, text, reading, like);
  } catch (const Error& error) {
    found.refusal = tiled::as_clause(error);
  }
  return found;
}

FoundRoom read_room(const Path& file, const RoomReading& reading, const Template& like) try {
  return parse_room(read_file(file), file, reading, like);
} catch (const Error& error) {
  return {.file = full_path(file), .refusal = std::string(tiled::as_clause(error))};
}

}  // namespace warren
