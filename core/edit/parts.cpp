#include "core/edit/parts.hpp"

#include <algorithm>
#include <map>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/furnish/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/footprints.hpp"
#include "core/model/stock_markers.hpp"
#include "core/templates/spots.hpp"

namespace warren {

void pin(Plan& plan, Id room) {
  if (Room* found = find_item(plan.rooms, room)) found->pinned = true;
}

void pin_rooms_of(Plan& plan, const Door& door) {
  for (const Id room : door.rooms) pin(plan, room);
}

void protect_marker(Plan& plan, const Marker& marker) {
  const Room* home = room_at(plan, marker.at);
  if (home == nullptr) return;
  Room& room = *find_item(plan.rooms, home->id);
  room.pinned = true;
  room.keeps_contents = room.keeps_contents || !marker.rule.empty();
}

void adopt_marker(Plan& plan, Marker& marker) {
  if (marker.rule == purpose_rule) marker.rule.clear();
  if (marker.rule == stock_rule) marker.rule = kept_stock_rule;
  protect_marker(plan, marker);
}

bool is_on_floor(const Plan& plan, const Marker& marker) {
  const Room* home = room_at(plan, marker.at);
  return home != nullptr && stands_on(home->rects, marker.footprint());
}

std::optional<Marker> with_space(const Plan& plan, Marker marker) {
  const Marker& old = *find_item(plan.markers, marker.id);
  if (old.footprint().contains(marker.footprint())) return marker;
  // The places where it still covers a tile that it had.
  const Rect places = enclosing(old.footprint(), tile_rect(old.at - marker.size + Point{1, 1}));
  const auto others = filtered(plan.markers, [&](const Marker& other) {
    return other.id != marker.id && !collide(other, old) &&
           overlap(other.footprint(), inflated(places, limits::footprint));
  });
  std::optional<Marker> best;
  for_each_tile(places, [&](Point at) {
    if (best && manhattan(at, old.at) >= manhattan(best->at, old.at)) return;
    marker.at = at;
    if (std::ranges::none_of(others, [&](const Marker& other) { return collide(marker, other); }) &&
        is_on_floor(plan, marker))
      best = marker;
  });
  return best;
}

void protect_givers(Plan& plan, const Things& things) {
  for (Marker& marker : plan.markers) {
    if (has_item(things, marker.gives)) adopt_marker(plan, marker);
  }
}

std::optional<Door> nearest_place(const Plan& plan, const OwnerGrid& tiles, Door door, Point toward) {
  std::optional<Door> best;
  for (const Rect r : find_item(plan.rooms, door.rooms[0])->rects) {
    for (int side = 0; side < 4; ++side) {
      for_each_tile(shifted(edge(r, side), directions[side]), [&](Point at) {
        if (best && manhattan(at, toward) >= manhattan(best->at, toward)) return;
        door.at = at;
        if (!door_fault(plan, tiles, door)) best = door;
      });
    }
  }
  return best;
}

void lay_leg(Plan& plan, OwnerGrid& tiles, const Leg& leg, Room corridor, Door first, Door last) {
  const auto lay = [&](Door& door, Rect at, Id a, Id b) {
    door.at = corner(at);
    door.span = std::max(at.w, at.h);
    // A one-way door goes on leading out of the room that it led out of, or into the one that it led into.
    door.rooms = door.one_way && (door.rooms[0] == leg.to || door.rooms[1] == leg.from) ? std::array{b, a}
                                                                                        : std::array{a, b};
    tiles.put_door(at, door.id);
    put_item(plan.doors, std::move(door));
  };
  if (leg.floor.empty()) return lay(first, leg.first_door, leg.from, leg.to);
  lay(first, leg.first_door, leg.from, corridor.id);
  lay(last, leg.last_door, corridor.id, leg.to);
  corridor.rects = leg.floor;
  tiles.put_room(put_item(plan.rooms, std::move(corridor)));
}

std::vector<Leg> route_between(const Layout& layout, const OwnerGrid& tiles, std::array<Id, 2> ends,
                               int width, bool may_cross) {
  std::map<Id, std::vector<Doorway>> spots;
  for (const Id id : ends) {
    const Room& room = *find_item(layout.rooms, id);
    const auto markers =
        filtered(layout.markers, [&](const Marker& marker) { return contains(room.rects, marker.at); });
    spots[id] =
        widened({room.rects, fixtures_of(markers)}, doorways_at(room.rects, door_spots(layout, room)), width);
  }
  return find_route(
      layout, tiles,
      {.from = {ends[0]},
       .ends_at = [&](Id room) { return room == ends[1]; },
       .goal = bounds(find_item(layout.rooms, ends[1])->rects),
       .takes_door = [&](Id room, Rect door) { return spots[room].empty() || on_spots(spots[room], door); },
       .may_cross = may_cross,
       .width = width});
}

Selection existing(const Plan& plan, Selection selection) {
  std::erase_if(selection.rooms, [&](Id id) { return index_of(plan.rooms, id) < 0; });
  std::erase_if(selection.doors, [&](Id id) { return index_of(plan.doors, id) < 0; });
  std::erase_if(selection.markers, [&](Id id) { return index_of(plan.markers, id) < 0; });
  return selection;
}

Rect selection_bounds(const Plan& plan, const Selection& selection) {
  const Selection items = existing(plan, selection);
  Rect box;
  for (const Id id : items.rooms) box = enclosing(box, bounds(find_item(plan.rooms, id)->rects));
  for (const Id id : items.doors) box = enclosing(box, door_tiles(plan, *find_item(plan.doors, id)));
  for (const Id id : items.markers) box = enclosing(box, find_item(plan.markers, id)->footprint());
  return box;
}

}  // namespace warren
