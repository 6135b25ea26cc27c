// Reads rooms, doors and markers.
#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/items.hpp"
#include "core/model/door_kinds.hpp"
#include "core/model/facing.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

Orientation read_placed(Json json) {
  JsonObject object(json);
  Orientation placed;
  if (const auto turns = object.optional("turns")) placed.turns = turns->whole(0, 3);
  if (const auto mirrored = object.optional("mirrored")) placed.mirrored = mirrored->flag();
  // These are written for games, and follow from the floor.
  for (const char* name : {"x", "y"}) object.optional(name);
  object.drop_rest();
  return placed;
}

Room read_room(Json json) {
  JsonObject object(json);
  Room room{read_id(object.required("id")), read_kind<RoomKind>(object.optional("kind"), room_kind_names)};
  const Json rects = object.required("rects");
  room.rects = read_rects(rects);
  if (room.rects.empty()) rects.refuse("a room needs at least one rect.");
  if (const auto role = object.optional("role")) room.role = canonical_role(role->string());
  if (const auto pinned = object.optional("pinned")) room.pinned = pinned->flag();
  if (const auto keeps = object.optional("keeps_contents")) room.keeps_contents = keeps->flag();
  if (const auto purpose = object.optional("purpose")) room.purpose = trimmed(purpose->string());
  if (const auto keeps = object.optional("keeps_purpose")) room.keeps_purpose = keeps->flag();
  if (const auto name = object.optional("template")) room.made_from = name->string();
  if (const auto placed = object.optional("placed")) room.placed = read_placed(*placed);
  if (const auto number = object.optional("number")) room.number = read_id(*number);
  if (const auto spots = object.optional("spots")) room.spots = read_points(*spots);
  if (const auto node = object.optional("node")) room.node = node->string();
  if (const auto place = object.optional("node_place")) room.node_place = place->whole(0, limits::flow_rooms);
  if (const auto intensity = object.optional("intensity")) room.intensity = intensity->whole(0, 100);
  room.shape = read_shape(object.optional("shape"));
  object.optional("distance");  // written for games, and found anew at each save
  room.details = read_details(object);
  return room;
}

void read_shortcut(Json side, Door& door) {
  const Id room = read_id(side);
  if (door.rooms[1] == 0 || !touches(door, room)) side.refuse("a shortcut opens from one of its two rooms.");
  if (door.one_way && room != door.rooms[0])
    side.refuse("a one-way door cannot open from the room that it leads to.");
  door.rooms = {room, beyond(door, room)};
  door.shortcut = !std::exchange(door.one_way, true);
}

/// A lock may name a marker by its `key` in place of having `needs`.
struct WrittenDoor : Door {
  Id key = 0;
};

/// A key need not say what it gives.
struct WrittenMarker : Marker {
  bool says_gift = false;
};

/// With a `plan`, the door's rooms must be in it.
WrittenDoor read_door(Json json, const Plan* plan) {
  JsonObject object(json);
  Door door{read_id(object.required("id")), read_kind<DoorKind>(object.optional("kind"), door_kind_names),
            read_point(object)};
  if (const auto variant = object.optional("variant")) {
    const auto kind = read_kind<DoorKind>(variant, door_kind_names);
    if (basic_kind(kind) != basic_kind(door.kind))
      variant->refuse(fmt::format("a {} is of the kind {}.", name_of(kind), name_of(basic_kind(kind))));
    door.kind = kind;
  }
  if (const auto span = object.optional("span")) door.span = span->whole(1, limits::side);
  const auto key = object.optional("key");
  door.needs = read_needs(object.optional("needs"));
  if (!door.needs.empty() && passable(door.kind) && door.kind != DoorKind::exit && !hides(door.kind))
    door.kind = DoorKind::locked;
  const Json list = object.required("rooms");
  const std::vector<Json> rooms = list.items();
  if (rooms.empty() || rooms.size() > 2) list.refuse("a door has one room or two.");
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    door.rooms[i] = read_id(rooms[i]);
    if (plan != nullptr && index_of(plan->rooms, door.rooms[i]) < 0)
      rooms[i].refuse(fmt::format("there is no room {}.", door.rooms[i]));
  }
  if (const auto one_way = object.optional("one_way")) door.one_way = one_way->flag();
  if (const auto side = object.optional("opens_from")) read_shortcut(*side, door);
  if (const auto secret = door.kind == DoorKind::exit ? object.optional("secret") : std::nullopt)
    door.secret = secret->flag();
  const auto from = door.kind == DoorKind::exit ? object.optional("arrives_from") : std::nullopt;
  door.arrival_only = from.has_value();
  if (const auto to = from ? from : object.optional("to")) {
    door.to = read_stairs_end(*to);
    if (door.to.door == 0) to->refuse(R"(the field "door" is missing.)");
  }
  door.flight = read_kind<Flight>(object.optional("flight"), flight_names);
  if (door.kind != DoorKind::exit && (door.to.door != 0 || door.flight != Flight::none))
    json.refuse(R"(only stairs, which have the kind "exit", can have "to" or "flight".)");
  door.details = read_details(object);
  const bool names_key = key && needs_key(door.kind) && door.needs.empty();
  return {std::move(door), names_key ? read_id(*key) : 0};
}

WrittenMarker read_numbered_marker(Json json) {
  JsonObject object(json);
  const Id id = read_id(object.required("id"));
  Marker marker = read_marker(object);
  marker.id = id;
  return {std::move(marker), object.optional("gives").has_value()};
}

/// Gives the items in order of id. For each item that gets a new id, `renumbered` gets the old id and the
/// new.
template <class Read>
auto read_list(std::optional<Json> list, Twins twins, Read read_item,
               std::multimap<Id, Id>* renumbered = nullptr) {
  const std::vector<Json> written = items_of(list);
  auto items = transformed(written, read_item);
  const auto id = [](const auto& item) { return item.id; };
  if (std::ranges::adjacent_find(items, std::greater_equal{}, id) == items.end()) return items;
  Id last = std::ranges::max_element(items, {}, id)->id;
  std::map<Id, int> lines;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto [first, fresh] = lines.try_emplace(items[i].id, written[i].line());
    if (fresh) continue;
    if (twins == Twins::refuse) {
      list->refuse(fmt::format("two of them have the id {}. They are on lines {} and {}.", first->first,
                               first->second, written[i].line()),
                   code::duplicate_id);
    }
    items[i].id = ++last;
    if (renumbered != nullptr) renumbered->emplace(first->first, last);
    list->remark(fmt::format("The id {} on line {} is now {}.", first->first, written[i].line(), last));
  }
  std::ranges::sort(items, {}, id);
  return items;
}

/// Each key that is not said to give something gets a name that no other has, so that it opens only its own
/// locks. A lock of `pins` may name a key that was not pinned.
void add_with_keys(Plan& plan, const std::vector<WrittenDoor>& doors,
                   const std::vector<WrittenMarker>& markers, std::string_view mark, bool pins) {
  plan.doors.assign(doors.begin(), doors.end());
  plan.markers.assign(markers.begin(), markers.end());
  std::set<std::string> taken;
  for (const Marker& marker : markers) taken.insert(marker.gives);
  const auto name = [&](Marker& key) {
    if (!key.gives.empty()) return;
    const std::string wish(key.details.name.empty() ? fmt::format("Key {}", key.id)
                                                    : trimmed(key.details.name));
    key.gives = marked(wish, mark);
    for (int more = 2; !taken.insert(key.gives).second; ++more)
      key.gives = marked(fmt::format("{} {}", wish, more), mark);
  };
  for (std::size_t i = 0; i < markers.size(); ++i) {
    if (markers[i].kind == key_marker && !markers[i].says_gift) name(plan.markers[i]);
  }
  for (std::size_t i = 0; i < doors.size(); ++i) {
    if (doors[i].key == 0) continue;
    if (Marker* marker = find_item(plan.markers, doors[i].key)) {
      name(*marker);
      plan.doors[i].needs = {marker->gives};
    } else if (pins) {
      plan.doors[i].needs = {key_name(doors[i].key - 1, mark)};
    }
  }
}

/// Where two rooms had one id, a door that names that id goes to the room in whose wall it stands.
void follow_twins(Plan& plan, const std::multimap<Id, Id>& renumbered) {
  for (Door& door : plan.doors) {
    for (const int end : {1, 0}) {
      Id& room = door.rooms[end];
      const auto beside = [&](Id id) {
        return manhattan(nearest_tile(find_item(plan.rooms, id)->rects, door.at), door.at) == 1;
      };
      for (auto [twin, last] = renumbered.equal_range(room); twin != last; ++twin) {
        if (beside(twin->second) && (!beside(room) || door.rooms[0] == door.rooms[1])) room = twin->second;
      }
    }
  }
}

}  // namespace

Id read_id(Json json) {
  return json.whole(1, limits::id);
}

Point read_xy(Json json, int farthest) {
  JsonObject object(json);
  const Point point = read_point(object, farthest);
  object.drop_rest();
  return point;
}

std::vector<Point> read_points(Json list) {
  return transformed(list.items(), [](Json item) { return read_xy(item); });
}

Rect read_rect(Json json, int longest) {
  JsonObject object(json);
  const Point at = read_point(object);
  const int w = object.required("w").whole(1, longest);
  const int h = object.required("h").whole(1, longest);
  object.drop_rest();
  return {at.x, at.y, w, h};
}

Shape read_rects(Json list, int longest) {
  return transformed(list.items(), [&](Json item) { return read_rect(item, longest); });
}

StairsEnd read_stairs_end(Json json) {
  JsonObject object(json);
  StairsEnd end;
  if (const auto door = object.optional("door")) end.door = read_id(*door);
  if (const auto floor = object.optional("floor")) end.floor = floor->string();
  object.drop_rest();
  return end;
}

Things read_things(std::optional<Json> json) {
  Things things;
  if (!json) return things;
  const auto add = [&](Json place, std::string_view name, int count) {
    if (trimmed(name).empty()) place.refuse("a thing needs a name.");
    if (std::ssize(things) + count > limits::things)
      json->refuse(fmt::format("a list has at most {} things.", limits::things));
    things.insert(things.end(), count, std::string(trimmed(name)));
  };
  if (json->type() == JsonType::object) {
    for (const Json member : json->members()) add(member, member.key(), member.whole(1, limits::needs));
  } else {
    for (const Json item : json->type() == JsonType::array ? json->items() : std::vector{*json})
      add(item, item.string(), 1);
  }
  std::ranges::sort(things);
  return things;
}

Things read_needs(std::optional<Json> json) {
  Things needs = read_things(json);
  if (needs.size() > limits::needs)
    json->refuse(fmt::format("a lock needs at most {} things.", limits::needs));
  return needs;
}

Things read_names(std::optional<Json> json) {
  Things names = read_things(json);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

Marker read_marker(JsonObject& object) {
  Marker marker{0, canonical_marker_kind(object.required("kind").string()), read_point(object)};
  if (const auto width = object.optional("w")) marker.size.x = width->whole(1, limits::footprint);
  if (const auto height = object.optional("h")) marker.size.y = height->whole(1, limits::footprint);
  marker.facing = read_kind<Facing>(object.optional("facing"), facing_names);
  if (const auto blocks = object.optional("blocks")) marker.blocks = blocks->flag();
  if (const auto rule = object.optional("rule")) marker.rule = rule->string();
  if (const auto visible = object.optional("visible")) marker.visible = visible->flag();
  if (const auto offset = object.optional("offset")) marker.offset = read_xy(*offset, limits::marker_offset);
  if (const auto gives = object.optional("gives")) marker.gives = trimmed(gives->string());
  marker.details = read_details(object);
  return marker;
}

Plan read_items(JsonObject& object) {
  Plan items;
  items.rooms = read_list(object.optional("rooms"), Twins::refuse, read_room);
  const auto doors =
      read_list(object.optional("doors"), Twins::refuse, [](Json door) { return read_door(door, nullptr); });
  items.doors.assign(doors.begin(), doors.end());
  const auto markers = read_list(object.optional("markers"), Twins::refuse, read_numbered_marker);
  items.markers.assign(markers.begin(), markers.end());
  require_within_limits(items);
  return items;
}

Plan read_plan(JsonObject& object, std::optional<Json> rooms, Twins twins, std::string_view mark, bool pins) {
  Plan plan;
  std::multimap<Id, Id> renumbered;
  plan.rooms = read_list(rooms, twins, read_room, &renumbered);
  const auto doors =
      read_list(object.optional("doors"), twins, [&](Json door) { return read_door(door, &plan); });
  add_with_keys(plan, doors, read_list(object.optional("markers"), twins, read_numbered_marker), mark, pins);
  follow_twins(plan, renumbered);
  plan.used_up = read_names(object.optional("used_up"));
  for (Door& door : plan.doors) {
    if (const Door* other = other_end(plan, door)) door.arrival_only = other->one_way && !door.one_way;
  }
  if (const auto areas = object.optional("no_build"))
    plan.no_build = read_rects(*areas, 2 * limits::coordinate);
  require_within_limits(plan);
  return plan;
}

}  // namespace warren
