#include "core/formats/writers.hpp"

#include <cctype>

#include <fmt/format.h>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/model/facing.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/templates/placed.hpp"

namespace warren {
namespace {

void add_text(Fields& facts, const char* name, std::string_view text) {
  if (!text.empty()) facts.push_back({name, json_string(text)});
}

void add_unless_zero(Fields& facts, const char* name, int number) {
  if (number != 0) facts.push_back({name, std::to_string(number)});
}

}  // namespace

std::vector<Item> room_items(const ExportInput& input) {
  const RoomGraph graph(input.layout);
  const std::vector<int> away = graph.doors_away(graph.start());
  std::vector<Item> items;
  for (int node = 0; node < graph.size(); ++node) {
    const Room& room = input.layout.rooms[node];
    Fields facts;
    add_text(facts, "role", room.role);
    add_text(facts, "purpose", room.purpose);
    add_text(facts, "node", room.node);
    if (away[node] >= 0) facts.push_back({"distance", std::to_string(away[node])});
    add_text(facts, "template", room.made_from);
    if (const auto placed = placement_of(input.layout, room))
      facts.push_back({"placed", json_placed(room, *placed)});
    if (room.intensity) facts.push_back({"intensity", std::to_string(*room.intensity)});
    add_text(facts, "shape", room.shape == RoomShape::plain ? "" : name_of(room.shape));
    items.push_back({room.id, std::string(name_of(room.kind)), bounds(room.rects), room.details, facts});
  }
  return items;
}

std::vector<Item> door_items(const ExportInput& input) {
  const Givers givers = givers_of(input.layout);
  std::vector<Item> items;
  for (const Door& door : input.layout.doors) {
    Fields facts;
    add_text(facts, "kind", name_of(basic_kind(door.kind)));
    add_text(facts, "variant", variant_name(door.kind));
    add_unless_zero(facts, "room_a", door.rooms[0]);
    add_unless_zero(facts, "room_b", door.rooms[1]);
    if (is_one_way(door)) facts.push_back({"one_way", "true"});
    add_unless_zero(facts, "opens_from", door.shortcut ? door.rooms[0] : 0);
    if (door.secret) facts.push_back({"secret", "true"});
    add_unless_zero(facts, "to_door", door.arrival_only ? 0 : door.to.door);
    add_unless_zero(facts, "to_floor",
                    !door.arrival_only && input.signs.contains(door.id) ? input.signs.at(door.id).floor : 0);
    add_text(facts, "flight",
             door.flight == Flight::none ? "" : flight_names[static_cast<std::size_t>(door.flight)]);
    add_unless_zero(facts, "key", sole_key(givers, door));
    const Things spent =
        filtered(door.needs, [&](const std::string& thing) { return has_item(input.layout.used_up, thing); });
    if (!door.needs.empty()) facts.push_back({"needs", json_counts(door.needs)});
    if (!spent.empty()) facts.push_back({"uses_up", json_counts(spent)});
    items.push_back({door.id, "door", door_tiles(input.layout, door), door.details, facts});
  }
  return items;
}

std::vector<Item> marker_items(const ExportInput& input) {
  std::vector<Item> items;
  for (const Marker& marker : input.layout.markers) {
    items.push_back({marker.id,
                     marker.kind,
                     marker.footprint(),
                     marker.details,
                     {{"room", std::to_string(input.tile_grid.owners().room(marker.at))},
                      {"blocks", json_value(blocks_way(marker))},
                      {"kind", json_string(marker.kind)}}});
    Fields& facts = items.back().facts;
    add_text(facts, "gives", marker.gives);
    if (marker.size != Point{1, 1})
      facts.insert(facts.end(), {{"w", std::to_string(marker.size.x)}, {"h", std::to_string(marker.size.y)}});
    if (marker.facing != Facing::none) add_text(facts, "facing", direction_names[front_side(marker.facing)]);
    items.back().details.properties = properties_of(input.layout, marker);
  }
  return items;
}

std::vector<Item> spawn_items(const ExportInput& input) {
  const std::optional<Point> at = spawn_point(input.layout);
  if (!at) return {};
  return {{1,
           "spawn",
           tile_rect(*at),
           {.name = "spawn"},
           {{"room", std::to_string(input.tile_grid.owners().room(*at))}}}};
}

std::string node_name(const Item& item) {
  std::string word = item.type;
  for (char& c : word) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 128 && std::isalnum(byte) == 0) c = ' ';
  }
  return fmt::format("{}_{}", word, item.id);
}

Fields item_fields(const Item& item) {
  Fields fields{{"id", std::to_string(item.id)}};
  fields.insert(fields.end(), item.facts.begin(), item.facts.end());
  add_text(fields, "name", item.details.name);
  add_text(fields, "note", item.details.note);
  if (!item.details.properties.empty())
    fields.push_back({"properties", JsonLine().fields(item.details.properties).str()});
  return fields;
}

}  // namespace warren
