// Edits that concern templates and door spots.
#include <algorithm>

#include <fmt/format.h>

#include "core/analyze/geometry.hpp"
#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/edit.hpp"
#include "core/edit/parts.hpp"
#include "core/generate/pipeline.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/details.hpp"
#include "core/model/footprints.hpp"
#include "core/model/things.hpp"
#include "core/templates/placed.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

bool is_drawn(const Marker& marker, const std::optional<Stamp>& stamp) {
  return stamp && std::ranges::any_of(stamp->markers, [&](const Marker& own) {
           return own.at == marker.at && own.kind == marker.kind;
         });
}

/// The ways in which a template may lie in a room's place, the most like the room first.
std::vector<Stamp> ways_for(const Layout& layout, const Room& room, const Template& changed) {
  if (const auto same = stamp_under(layout, room, changed)) return {*same};
  Shape doors;
  for (const Door& door : layout.doors) {
    if (touches(door, room.id)) doors.push_back(door_tiles(layout, door));
  }
  std::vector<Stamp> ways;
  for (const Stamp& way : stamps_of(changed)) {
    if (doors.empty()) ways.push_back(shifted(way, corner(bounds(room.rects))));
    for (const Doorway spot : doors.empty() ? std::vector<Doorway>() : way.spots) {
      // The spot may be any tile of a wide door.
      for_each_tile(doors[0], [&](Point tile) {
        const Stamp placed = shifted(way, tile - spot.at);
        const auto has_spot = [&](Rect door) {
          return std::ranges::any_of(placed.spots, [&](Doorway own) { return door.contains(own.at); });
        };
        if (std::ranges::all_of(doors, has_spot)) ways.push_back(placed);
      });
    }
  }
  std::ranges::stable_sort(ways, {}, [&](const Stamp& way) {
    return std::pair(
        area(subtracted(room.rects, way.floor)),
        -std::ranges::count_if(layout.markers, [&](const Marker& marker) { return is_drawn(marker, way); }));
  });
  return ways;
}

/// Swaps a room's floor and the markers that it has from a template. What else lies there steps aside.
void restamp(Layout& layout, Id id, const std::optional<Stamp>& old, const Stamp& stamp) {
  Room& room = *find_item(layout.rooms, id);
  const auto opens_lock = [&](const Marker& marker) {
    return std::ranges::any_of(layout.doors,
                               [&](const Door& door) { return has_item(door.needs, marker.gives); });
  };
  const auto has_space = [&](Rect footprint) {
    return stands_on(stamp.floor, footprint) && std::ranges::none_of(stamp.markers, [&](const Marker& own) {
             return overlap(own.footprint(), footprint);
           });
  };
  std::erase_if(layout.markers, [&](const Marker& marker) {
    const bool in_the_way = !has_space(marker.footprint());
    return contains(room.rects, marker.at) && !opens_lock(marker) &&
           (is_drawn(marker, old) || (!marker.rule.empty() && in_the_way));
  });
  const WalkableFloor walkable(interior_of(stamp));
  std::vector<Marker> drawn = stamp.markers;
  for (Marker& marker : layout.markers) {
    if (!contains(room.rects, marker.at)) continue;
    if (const auto slot = std::ranges::find(drawn, key_marker, &Marker::kind);
        slot != drawn.end() && opens_lock(marker)) {
      marker.at = slot->at;
      drawn.erase(slot);
      continue;
    }
    std::optional<Point> free;
    for_each_tile(bounds(stamp.floor), [&](Point p) {
      if (walkable.reached(p) && has_space({p.x, p.y, marker.size.x, marker.size.y}) &&
          (!free || manhattan(p, marker.at) < manhattan(*free, marker.at)))
        free = p;
    });
    marker.at = free.value_or(nearest_tile(stamp.floor, marker.at));
  }
  for (Marker& marker : drawn) {
    if (marker.kind == key_marker) continue;
    marker.id = next_id(layout.markers);
    layout.markers.push_back(std::move(marker));
  }
  if (normalized(room.rects) != stamp.floor) room.rects = stamp.floor;
  room.placed = stamp.placed;
  room.spots.resize(room.spots.empty() ? 0 : stamp.spots.size());
  for (std::size_t i = 0; i < room.spots.size(); ++i) room.spots[i] = stamp.spots[i].at;
}

/// What the designer has written for this room alone stays.
void follow_details(Details& own, const Details& old, const Details& changed) {
  if (own.name == old.name) own.name = changed.name;
  if (own.note == old.note) own.note = changed.note;
  std::erase_if(own.properties,
                [&](const Field& field) { return std::ranges::count(old.properties, field) > 0; });
  for (const Field& field : changed.properties) {
    if (std::ranges::count(own.properties, field.name, &Field::name) == 0) own.properties.push_back(field);
  }
}

/// The faults in and around one room.
std::size_t faults_near(const Layout& layout, Rect area) {
  std::vector<Id> rooms;
  for (const Room& room : layout.rooms) {
    if (overlap(room.rects, inflated(area, 2))) rooms.push_back(room.id);
  }
  const Plan near = excerpt(layout, rooms);
  const std::size_t faults = geometry_problems(near).size();
  return faults > 0 ? 1000 * faults : narrow_places(near, passage_width(layout)).size();
}

bool update_room(Layout& layout, Id id, const Template& old, const Template& changed) {
  const Room room = *find_item(layout.rooms, id);
  const std::optional<Stamp> before = stamp_under(layout, room, old);
  // A room that has been reshaped by hand is no longer the template's.
  for (const Stamp& way : before ? ways_for(layout, room, changed) : std::vector<Stamp>()) {
    const Shape added = subtracted(way.floor, room.rects);
    if (std::ranges::any_of(added, [&](Rect r) { return overlap(layout.no_build, r); })) continue;
    const Rect area = enclosing(bounds(room.rects), bounds(way.floor));
    const std::size_t faults = faults_near(layout, area);
    const std::vector<Marker> markers = layout.markers;
    restamp(layout, id, before, way);
    if (faults_near(layout, area) <= faults) return true;
    layout.markers = markers;
    *find_item(layout.rooms, id) = room;
  }
  return false;
}

/// What the layout's recipe gives, if that has the layout's floors and doors.
std::optional<Plan> regrown(const Layout& layout) try {
  Plan made = generate(*layout.recipe, {.advice = false});
  const bool same = std::ranges::equal(made.rooms, layout.rooms, {}, &Room::rects, &Room::rects) &&
                    std::ranges::equal(made.doors, layout.doors, {}, &Door::at, &Door::at);
  return same ? std::optional(std::move(made)) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

Edit stamp_template(Layout layout, const Template& original, Point corner, Turn turn) {
  // What a template forbids its generator, the designer may still do by hand.
  Template any_way = original;
  any_way.turns = any_way.mirrors = true;
  const Stamp stamp = shifted(stamps_of(any_way)[(turn.mirrored ? 4 : 0) + turn.quarters], corner);
  Edit edit = paint_floor(std::move(layout), 0, stamp.floor);
  Room& room = edit.layout.rooms.back();
  room.made_from = original.name;
  room.placed = stamp.placed;
  room.shape = original.shape;
  room.details = handed_on(original.room);
  for (const Doorway spot : stamp.spots) room.spots.push_back(spot.at);
  if (room.role.empty() && original.roles.size() == 1 && original.roles[0] != role::start)
    room.role = original.roles[0];
  for (Marker marker : stamp.markers) {
    marker.id = next_id(edit.layout.markers);
    if (marker.kind == key_marker) marker.gives = KeyNames(edit.layout, mark_of(edit.layout)).next();
    edit.layout.markers.push_back(std::move(marker));
  }
  if (original.painting && template_of(edit.layout, room) == nullptr)
    edit.caveat = fmt::format("The room shows its art once {} is put to use.", in_quotes(original.name));
  return edit;
}

Edit paint_spots(Layout layout, const std::vector<Point>& tiles, bool add) {
  bool any = false;
  for (Room& room : layout.rooms) {
    for (const Doorway wall : doorways_at(room.rects, tiles)) {
      std::erase(room.spots, wall.at);
      if (add) room.spots.push_back(wall.at);
      any = room.pinned = true;
    }
  }
  if (!any) fail("A door spot goes in a straight wall.");
  return {std::move(layout)};
}

Edit update_template(Layout layout, const Template& old, const Template& changed) {
  const bool used = layout.recipe && find_named(layout.recipe->templates, old.name) != nullptr;
  const bool as_generated =
      used && layout.recipe->keep.rooms.empty() && regrown(layout) == static_cast<const Plan&>(layout);
  int left = 0;
  for (const Id id : all_rooms(layout)) {
    if (find_item(layout.rooms, id)->made_from != old.name) continue;
    const bool fits = update_room(layout, id, old, changed);
    Room& room = *find_item(layout.rooms, id);
    room.made_from = changed.name;
    if (fits && room.shape == old.shape) room.shape = changed.shape;
    if (fits) follow_details(room.details, old.room, changed.room);
    if (!fits && room.placed && !has_floor_of(room, changed, *room.placed)) room.placed.reset();
    left += fits ? 0 : 1;
  }
  if (used) *std::ranges::find(layout.recipe->templates, old.name, &Template::name) = changed;
  // Then the level is still exactly what its recipe gives.
  if (auto made = as_generated && left == 0 ? regrown(layout) : std::nullopt)
    static_cast<Plan&>(layout) = std::move(*made);
  const std::string caveat =
      fmt::format("The new {} does not fit {}, which {} as before{} until a reroll, or for good if pinned.",
                  in_quotes(changed.name), counted(left, "room"), left == 1 ? "stays" : "stay",
                  changed.painting ? ", but without its art," : "");
  return {std::move(layout), std::nullopt, left > 0 ? caveat : ""};
}

}  // namespace warren
