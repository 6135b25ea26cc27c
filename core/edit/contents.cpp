#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/analyze/graph.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/text.hpp"
#include "core/edit/parts.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/door_kinds.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

std::string marker_kind(std::string_view text) {
  if (trimmed(text).empty()) fail("A marker needs a kind.");
  return canonical_marker_kind(text);
}

/// A note may say "see room 6".
bool may_name_a_room(const std::string& note) {
  return note.find_first_of("0123456789") != std::string::npos;
}

/// Gives each selected item the details that `change` makes of its own, and pins the rooms of those that
/// differ.
template <class Change>
Edit change_details(Layout layout, const Selection& items, Change change) {
  const auto changed = [&](auto& item) {
    const Details details = change(item.details);
    if (details.note != item.details.note && may_name_a_room(details.note)) fix_numbers(layout);
    return std::exchange(item.details, details) != details;
  };
  for (const Id id : items.rooms) {
    if (changed(item_or_fail(layout.rooms, id))) pin(layout, id);
  }
  for (const Id id : items.doors) {
    Door& door = item_or_fail(layout.doors, id);
    if (!changed(door)) continue;
    // Linked stairs outlast a reroll only if the rooms at both ends do.
    for (const Id room : {door.rooms[0], room_beyond(layout, door, door.rooms[0])}) pin(layout, room);
  }
  for (const Id id : items.markers) {
    if (Marker& marker = item_or_fail(layout.markers, id); changed(marker)) protect_marker(layout, marker);
  }
  return {std::move(layout)};
}

}  // namespace

Edit paint_markers(Layout layout, const std::vector<Point>& tiles, std::string_view kind, bool blocks) {
  Selection made;
  bool on_floor = false;
  for (const Point tile : tiles) {
    if (room_at(layout, tile) == nullptr) continue;
    on_floor = true;
    if (std::ranges::count(layout.markers, tile, &Marker::at) > 0) continue;
    made.markers.push_back(unused_marker_id(layout));
    layout.markers.push_back(
        {.id = made.markers.back(), .kind = marker_kind(kind), .at = tile, .blocks = blocks});
    protect_marker(layout, layout.markers.back());
  }
  if (made.empty())
    throw Error(on_floor ? "There is a marker here already." : "A marker must stand on the floor.");
  const auto keyless = [](const Door& door) { return needs_key(door.kind) && door.key == 0; };
  if (const auto lock = std::ranges::find_if(layout.doors.rbegin(), layout.doors.rend(), keyless);
      lock != layout.doors.rend() && marker_kind(kind) == key_marker) {
    lock->key = made.markers[0];
    pin_rooms_of(layout, *lock);
  }
  return {std::move(layout), made};
}

Edit set_marker_visible(Layout layout, Id marker, bool visible) {
  Marker& changed = item_or_fail(layout.markers, marker);
  if (std::exchange(changed.visible, visible) != visible) protect_marker(layout, changed);
  return {std::move(layout)};
}

Edit set_marker_blocks(Layout layout, Id marker, bool blocks) {
  Marker& changed = item_or_fail(layout.markers, marker);
  if (std::exchange(changed.blocks, blocks) != blocks) protect_marker(layout, changed);
  return {std::move(layout)};
}

Edit set_marker_kind(Layout layout, Id marker, std::string_view kind) {
  Marker& changed = item_or_fail(layout.markers, marker);
  if (changed.kind == marker_kind(kind)) return {std::move(layout)};
  changed.kind = marker_kind(kind);
  protect_marker(layout, changed);
  for (Door& door : layout.doors) {
    if (door.key == marker) door.key = 0;
  }
  return {std::move(layout)};
}

Edit set_role(Layout layout, const std::vector<Id>& rooms, std::string_view role) {
  std::string name = canonical_role(role);
  if (layout.recipe) name = row_named(layout.recipe->params, rules_key, name);
  const auto has_it_too = [&](const Room& room) {
    return same_word(room.role, name) && std::ranges::count(rooms, room.id) == 0;
  };
  if (const auto other = std::ranges::find_if(layout.rooms, has_it_too); other != layout.rooms.end())
    name = other->role;
  if (name == role::start && rooms.size() > 1) fail("Only one room can be the start.");
  for (const Id id : rooms) {
    Room& room = item_or_fail(layout.rooms, id);
    if (room.role == name) continue;
    for (Room& other : layout.rooms) {
      if (name == role::start && other.role == name) other.role.clear();
    }
    room.role = name;
    room.pinned = true;
  }
  return {std::move(layout)};
}

Edit set_room_kind(Layout layout, Id room, RoomKind kind) {
  Room& changed = item_or_fail(layout.rooms, room);
  if (std::exchange(changed.kind, kind) != kind) changed.pinned = true;
  return {std::move(layout)};
}

Edit set_details(Layout layout, const Selection& items, const Details& details) {
  return change_details(std::move(layout), items, [&](const Details&) { return details; });
}

Fields shared_properties(const Plan& plan, const Selection& items) {
  Fields shared;
  std::map<std::string, std::size_t> holders;
  const auto add = [&](const auto& item) {
    for (const Field& field : item.details.properties) {
      if (holders[field.name]++ == 0) shared.push_back(field);
      if (Field& known = *std::ranges::find(shared, field.name, &Field::name); known != field)
        known.json.clear();
    }
  };
  for (const Id id : items.rooms) add(*find_item(plan.rooms, id));
  for (const Id id : items.doors) add(*find_item(plan.doors, id));
  for (const Id id : items.markers) add(*find_item(plan.markers, id));
  for (Field& field : shared) {
    if (holders[field.name] < items.size()) field.json.clear();
  }
  return shared;
}

Edit change_properties(Layout layout, const Selection& items, const Fields& from, const Fields& to) {
  return change_details(std::move(layout), items, [&](Details details) {
    Fields& own = details.properties;
    for (std::size_t i = 0; i < from.size(); ++i) {
      const auto field = std::ranges::find(own, from[i].name, &Field::name);
      if (field == own.end() || std::ranges::count(to, from[i].name, &Field::name) > 0) continue;
      if (to.size() < from.size()) {
        own.erase(field);
      } else {
        field->name = to[i].name;
      }
    }
    for (const Field& field : to) {
      const auto old = std::ranges::find(own, field.name, &Field::name);
      if (!field.json.empty()) (old != own.end() ? *old : own.emplace_back()) = field;
    }
    return details;
  });
}

Edit describe_kind(Layout layout, const MarkerKind& kind) {
  std::vector<MarkerKind>& kinds = layout.marker_kinds;
  const auto old =
      std::ranges::find_if(kinds, [&](const MarkerKind& each) { return same_word(each.name, kind.name); });
  (old != kinds.end() ? *old : kinds.emplace_back()) = kind;
  if (kind == MarkerKind{kind.name}) std::erase(kinds, kind);
  return {std::move(layout)};
}

Edit set_pinned(Layout layout, const std::vector<Id>& rooms, bool pinned) {
  for (const Id id : rooms) {
    Room& room = item_or_fail(layout.rooms, id);
    room.pinned = room.keeps_contents = pinned;
  }
  return {std::move(layout)};
}

Edit set_keeps_contents(Layout layout, Id room, bool keeps) {
  item_or_fail(layout.rooms, room).keeps_contents = keeps;
  if (keeps) pin(layout, room);
  return {std::move(layout)};
}

Edit paint_no_build(Layout layout, Rect area, bool forbidden) {
  layout.no_build = forbidden ? united(layout.no_build, {area}) : subtracted(layout.no_build, {area});
  require_within_limits(layout);
  return {std::move(layout)};
}

Edit number_outward(Layout layout) {
  fix_numbers(layout);
  bool moved = false;
  for (int number = 0; const Id room : rooms_outward(layout)) {
    ++number;
    moved = std::exchange(find_item(layout.rooms, room)->number, number) != number || moved;
  }
  const auto cites = [](const auto& item) { return may_name_a_room(item.details.note); };
  const bool cited = std::ranges::any_of(layout.rooms, cites) || std::ranges::any_of(layout.doors, cites) ||
                     std::ranges::any_of(layout.markers, cites);
  return {std::move(layout), std::nullopt,
          moved && cited ? "Rooms have new numbers. Notes that name a room still have its old one." : ""};
}

Edit set_number(Layout layout, Id room, int number) {
  if (number < 1) fail("A room's number is 1 or more.");
  fix_numbers(layout);
  const int old = item_or_fail(layout.rooms, room).number;
  for (Room& other : layout.rooms) {
    if (other.number == number || other.id == room) other.number = other.id == room ? number : old;
  }
  return {std::move(layout)};
}

}  // namespace warren
