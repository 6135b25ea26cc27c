#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "core/analyze/graph.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/citations.hpp"
#include "core/edit/flows.hpp"
#include "core/edit/parts.hpp"
#include "core/edit/placing.hpp"
#include "core/flow/flow.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/door_kinds.hpp"
#include "core/model/footprints.hpp"
#include "core/model/rules.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

std::string marker_kind(std::string_view text) {
  if (trimmed(text).empty()) fail("A marker needs a kind.");
  return canonical_marker_kind(text);
}

/// The thing that a lock of this floor lost its marker for, if there is one. Otherwise a name that is not in
/// use.
std::string name_for(const Layout& layout, const std::string& kind) {
  const std::string mark = mark_of(layout);
  if (kind == key_marker) {
    for (const std::string& thing : things_lacking(layout.doors, layout)) {
      if (key_number(thing) >= 0 && key_name(key_number(thing), mark) == thing) return thing;
    }
    return KeyNames(layout, mark).next();
  }
  const std::set<std::string> taken = things_named(layout);
  for (int number = 1;; ++number) {
    std::string name = marked(capitalized(kind) + (number == 1 ? "" : ' ' + std::to_string(number)), mark);
    if (!taken.contains(name)) return name;
  }
}

void give_to_keyless_lock(Layout& layout, const std::string& thing) {
  const auto keyless = [](const Door& door) { return needs_key(door.kind) && door.needs.empty(); };
  const auto lock = std::ranges::find_if(layout.doors.rbegin(), layout.doors.rend(), keyless);
  if (lock == layout.doors.rend()) return;
  lock->needs = {thing};
  pin_rooms_of(layout, *lock);
}

void name_new_thing(Layout& layout, Marker& marker) {
  if (!marker.gives.empty() || !gives_by_kind(marker.kind)) return;
  marker.gives = name_for(layout, marker.kind);
  give_to_keyless_lock(layout, marker.gives);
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
    if (Marker& marker = item_or_fail(layout.markers, id); changed(marker)) adopt_marker(layout, marker);
  }
  return {std::move(layout)};
}

}  // namespace

Edit place_markers(Layout layout, std::vector<Marker> markers) {
  Selection made;
  bool on_floor = false;
  for (Marker& marker : markers) {
    if (!is_on_floor(layout, marker)) continue;
    on_floor = true;
    if (std::ranges::any_of(layout.markers, [&](const Marker& other) { return collide(marker, other); }))
      continue;
    marker.id = made.markers.emplace_back(next_id(layout.markers));
    marker.kind = marker_kind(marker.kind);
    protect_marker(layout, layout.markers.emplace_back(std::move(marker)));
  }
  if (made.empty())
    throw Error(on_floor ? "There is a marker here already." : "A marker must stand on the floor.");
  for (const Id id : made.markers) name_new_thing(layout, *find_item(layout.markers, id));
  return {std::move(layout), made};
}

Edit paint_markers(Layout layout, const std::vector<Point>& tiles, std::string_view kind, bool blocks) {
  return place_markers(std::move(layout), transformed(tiles, [&](Point tile) {
                         return Marker{.kind = std::string(kind), .at = tile, .blocks = blocks};
                       }));
}

Edit place_small_key(Layout layout, Point tile) {
  const std::string name = marked(small_key, mark_of(layout));
  Edit edit = paint_markers(std::move(layout), {tile}, "note", false);  // a key would get a name of its own
  Marker& key = edit.layout.markers.back();
  key.kind = key_marker;
  key.gives = name;
  set_listed(edit.layout.used_up, name);
  give_to_keyless_lock(edit.layout, name);
  return edit;
}

Edit set_marker_visible(Layout layout, Id marker, bool visible) {
  Marker& changed = item_or_fail(layout.markers, marker);
  if (std::exchange(changed.visible, visible) != visible) adopt_marker(layout, changed);
  return {std::move(layout)};
}

Edit set_marker_blocks(Layout layout, Id marker, bool blocks) {
  Marker& changed = item_or_fail(layout.markers, marker);
  if (std::exchange(changed.blocks, blocks) != blocks) adopt_marker(layout, changed);
  return {std::move(layout)};
}

Edit set_marker_kind(Layout layout, Id marker, std::string_view kind) {
  Marker& changed = item_or_fail(layout.markers, marker);
  if (changed.kind == marker_kind(kind)) return {std::move(layout)};
  const bool usual_size = changed.size == size_facing(marker_facts(changed.kind).size, changed.facing);
  changed.kind = marker_kind(kind);
  if (Marker resized = changed; usual_size) {
    resized.size = size_facing(marker_facts(changed.kind).size, changed.facing);
    changed = with_space(layout, resized).value_or(changed);
  }
  adopt_marker(layout, changed);
  name_new_thing(layout, changed);
  return {std::move(layout)};
}

Edit set_gives(Layout layout, Id marker, std::string_view thing) {
  const std::string name(trimmed(thing));
  Marker& changed = item_or_fail(layout.markers, marker);
  const std::string old = changed.gives;
  if (old == name) return {std::move(layout)};
  const bool is_new = !things_named(layout).contains(name);
  if (!old.empty() && !name.empty() && std::ranges::count(layout.markers, old, &Marker::gives) == 1) {
    // A thing that exists already keeps its nature.
    if (!is_new) set_listed(layout.used_up, old, false);
    rename_thing(layout, old, name);
    const bool in_flow = layout.recipe && gives(layout.recipe->flow, unmarked(old, mark_of(layout)));
    if (in_flow)
      rename_key(layout.recipe->flow, unmarked(old, mark_of(layout)), unmarked(name, mark_of(layout)));
  }
  if (changed.details.name == old) changed.details.name = old.empty() ? "" : name;
  changed.gives = name;
  if (is_new && lowercase(name).starts_with(lowercase(small_key))) set_listed(layout.used_up, name);
  adopt_marker(layout, changed);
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

Edit set_intensity(Layout layout, Id room, int intensity) {
  if (intensity < 0 || intensity > 100) fail("An intensity is from 0 to 100.");
  item_or_fail(layout.rooms, room).intensity = intensity;
  pin(layout, room);
  return {std::move(layout)};
}

Edit paint_no_build(Layout layout, Rect area, bool forbidden) {
  layout.no_build = forbidden ? united(layout.no_build, {area}) : subtracted(layout.no_build, {area});
  require_within_limits(layout);
  return {std::move(layout)};
}

Edit number_outward(Layout layout, const std::set<std::int64_t>& cited) {
  fix_numbers(layout);
  Layout numbered = layout;
  for (int number = 0; const Id room : rooms_outward(layout))
    find_item(numbered.rooms, room)->number = ++number;
  std::string caveat = outdated_citations(layout, numbered, cited);
  return {std::move(numbered), std::nullopt, std::move(caveat)};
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
