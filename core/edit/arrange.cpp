#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/edit/parts.hpp"
#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/footprints.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/things.hpp"
#include "core/templates/placed.hpp"
#include "core/templates/spots.hpp"

namespace warren {
namespace {

/// The rooms, and the corridors that lie between them and lead nowhere else.
std::vector<Id> with_inner_corridors(const Plan& plan, std::vector<Id> rooms) {
  const RoomGraph graph(plan);
  std::vector<Id> inner;
  const auto chosen = [&](int node) { return std::ranges::binary_search(rooms, plan.rooms[node].id); };
  for (int node = 0; node < graph.size(); ++node) {
    const auto links = graph.links(node);
    if (graph.is_room(node) || chosen(node) || links.size() < 2) continue;
    if (std::ranges::all_of(links, chosen, &RoomGraph::Link::node)) inner.push_back(plan.rooms[node].id);
  }
  rooms.insert(rooms.end(), inner.begin(), inner.end());
  std::ranges::sort(rooms);
  return rooms;
}

Edit move_rooms(Layout layout, const std::vector<Id>& rooms, Point by, Turn turn) {
  const Plan before = layout;
  const std::vector<Id> moved = with_inner_corridors(before, rooms);
  const Plan part = excerpt(before, moved);
  const Rect box = floor_bounds(part);
  const auto carry = [&](Rect r) { return shifted(turned_within(r, box, turn), by); };
  for (const Id id : moved) {
    Room& room = item_or_fail(layout.rooms, id);
    room.placed = placement_of(layout, room);
    room.spots = door_spots(layout, room);
    if (room.placed) {
      const Turn both = Turn{room.placed->turns, room.placed->mirrored}.then(turn);
      room.placed = {both.quarters, both.mirrored};
    }
    for (Point& spot : room.spots) spot = corner(carry(tile_rect(spot)));
    for (Rect& r : room.rects) r = carry(r);
    if (turn != Turn::none) room.rects = normalized(room.rects);
  }
  for (Door& door : layout.doors) {
    const bool own =
        door.rooms[1] == 0 ? index_of(part.rooms, door.rooms[0]) >= 0 : index_of(part.doors, door.id) >= 0;
    if (own) door.at = corner(carry(door_tiles(before, door)));
  }
  for (const Marker& marker : part.markers) {
    *find_item(layout.markers, marker.id) =
        carried_to(marker, carry(marker.footprint()), [&](Point p) { return turn.of(p); });
  }
  return refit(before, std::move(layout), moved, carry);
}

void move_markers(Plan& plan, const std::vector<Id>& markers, Point by, Turn turn) {
  const Rect box = selection_bounds(plan, {.markers = markers});
  const Rect landing = shifted(turned_within(box, box, turn), by);
  const auto others = filtered(plan.markers, [&](const Marker& other) {
    return overlap(other.footprint(), landing) && !std::ranges::binary_search(markers, other.id);
  });
  for (const Id id : markers) {
    Marker& marker = item_or_fail(plan.markers, id);
    const Marker moved = carried_to(marker, shifted(turned_within(marker.footprint(), box, turn), by),
                                    [&](Point p) { return turn.of(p); });
    if (!is_on_floor(plan, moved))
      fail("The {} would land off the floor.{}", marker.kind,
           turn == Turn::none ? " To move its room, drag the bare floor." : "");
    // A key may be dragged onto an altar or an enemy, but furniture does not go into other furniture.
    const auto in_the_way = [&](const Marker& other) {
      return collide(moved, other) && (turn != Turn::none || (takes_floor(moved) && takes_floor(other)));
    };
    if (std::ranges::any_of(others, in_the_way)) fail("A marker would land on another marker.");
    adopt_marker(plan, marker);
    marker = moved;
    adopt_marker(plan, marker);
  }
}

/// A copied lock that comes with its key gets a key of its own, if the level has that key already.
Plan with_own_keys(Plan items, const Layout& layout) {
  KeyNames names(layout, mark_of(layout));
  const std::set<std::string> taken = things_named(layout);
  std::set<std::string> own = things_named(items);
  for (const std::string& thing : things_named(items)) {
    const auto needs_it = [&](const Door& door) { return has_item(door.needs, thing); };
    const auto gives_it = [&](const Plan& plan) { return has_item(plan.markers, thing, &Marker::gives); };
    if (has_item(items.used_up, thing) || !gives_it(items) || !gives_it(layout) ||
        std::ranges::none_of(items.doors, needs_it))
      continue;
    int copy = 1;
    const auto next = [&] {
      return key_number(thing) >= 0 ? names.next() : fmt::format("{} {}", thing, ++copy);
    };
    std::string name = next();
    while (taken.contains(name) || !own.insert(name).second) name = next();
    rename_thing(items, thing, name);
  }
  return items;
}

/// The markers keep their arrangement, and each lands on floor that has no marker yet.
Edit paste_markers(Layout layout, const std::vector<Marker>& markers, Point near) {
  constexpr int farthest = 24;
  if (markers.empty()) fail("There is nothing to paste.");
  Rect box;
  for (const Marker& marker : markers) box = enclosing(box, marker.footprint());
  const OwnerGrid tiles(layout);
  // The tiles that things stand on, and those that rugs and their like lie on.
  std::array<Grid, 2> taken;
  const auto taken_for = [&](const Marker& marker) -> Grid& {
    return taken[marker_facts(marker.kind).flat ? 1 : 0];
  };
  const Rect reach = inflated(shifted(box, near - middle(box)), farthest);
  for (const Marker& marker : layout.markers) {
    if (overlap(marker.footprint(), reach)) taken_for(marker).fill(marker.footprint(), 1);
  }
  std::optional<Point> best;
  for_each_tile(inflated(tile_rect(near), farthest), [&](Point centre) {
    const auto fits = [&](const Marker& marker) {
      const Grid& others = taken_for(marker);
      return all_tiles(shifted(marker.footprint(), centre - middle(box)),
                       [&](Point at) { return tiles.room(at) != 0 && others[at] == 0; });
    };
    if ((!best || manhattan(centre, near) < manhattan(*best, near)) && std::ranges::all_of(markers, fits))
      best = centre;
  });
  if (!best) fail("There is no free floor for that near here.");
  Selection pasted;
  for (Marker marker : markers) {
    marker.id = pasted.markers.emplace_back(next_id(layout.markers));
    marker.at = marker.at + *best - middle(box);
    marker.rule = is_stock(marker) ? kept_stock_rule : "";
    pin(layout, tiles.room(marker.at));
    layout.markers.push_back(std::move(marker));
  }
  return {std::move(layout), pasted};
}

Point free_offset(const Plan& plan, const Plan& items, Point near, Point grid) {
  const OwnerGrid tiles(plan);
  const Rect box = floor_bounds(items);
  const Point wish = near - middle(box);
  const Point first{floor_div(wish.x + grid.x / 2, grid.x), floor_div(wish.y + grid.y / 2, grid.y)};
  const auto fits = [&](Point by) {
    const auto room_fits = [&](const Room& room) {
      return std::ranges::all_of(room.rects,
                                 [&](Rect r) { return tiles.room_in(inflated(shifted(r, by), 1)) == 0; });
    };
    const auto door_fits = [&](const Door& door) {
      return door.rooms[1] != 0 || tiles.vacant(inflated(shifted(door_tiles(items, door), by), 1));
    };
    const auto covered = [&](const Door& door) {
      return door.rooms[1] == 0 && overlap(inflated(door_tiles(plan, door), 1), shifted(box, by));
    };
    return std::ranges::all_of(items.rooms, room_fits) && std::ranges::none_of(plan.doors, covered) &&
           std::ranges::all_of(items.doors, door_fits);
  };
  // Rings of growing size; the map is finite, so one of them has space.
  for (int ring = 0;; ring += 1 + ring / 32) {
    for (int i = 0; i < std::max(1, 4 * ring); i += 1 + ring / 32 * 4) {
      const Point out = directions[(i + 1) % 4];
      const Point place = first + out * (ring - i / 4) + turned(out) * (i / 4);
      if (const Point by{place.x * grid.x, place.y * grid.y}; fits(by)) return by;
    }
  }
}

}  // namespace

Edit move_items(Layout layout, const Selection& items, Point by, Turn turn) {
  if (by == Point{} && turn == Turn::none) return {std::move(layout)};
  if (!items.rooms.empty()) return move_rooms(std::move(layout), items.rooms, by, turn);
  move_markers(layout, items.markers, by, turn);
  for (const Id door : items.doors) {
    const Point toward = item_or_fail(layout.doors, door).at + by;
    layout = move_door(std::move(layout), door, toward).layout;
  }
  return {std::move(layout)};
}

Edit remove_items(Layout layout, const Selection& items) {
  for (const Id id : items.markers) protect_marker(layout, item_or_fail(layout.markers, id));
  std::erase_if(layout.markers,
                [&](const Marker& m) { return std::ranges::binary_search(items.markers, m.id); });
  std::erase_if(layout.doors, [&](const Door& d) { return std::ranges::binary_search(items.doors, d.id); });
  remove_with_corridors(layout, items.rooms, {}, PinnedCorridors::go);
  return {std::move(layout), Selection{}};
}

Layout copy_items(const Layout& layout, const Selection& items) {
  if (items.rooms.empty() && items.markers.empty()) fail("Select rooms or markers to copy.");
  Layout copy{excerpt(layout, with_inner_corridors(layout, items.rooms))};
  for (Room& room : copy.rooms) room.spots = door_spots(layout, room);
  for (const Id id : items.rooms.empty() ? items.markers : std::vector<Id>())
    copy.markers.push_back(*find_item(layout.markers, id));
  const std::set<std::string> named = things_named(copy);
  copy.used_up = filtered(layout.used_up, [&](const std::string& thing) { return named.contains(thing); });
  return copy;
}

Edit paste_items(Layout layout, const Plan& copied, Point near, Point grid) {
  const Plan items = with_own_keys(copied, layout);
  for (const std::string& thing : items.used_up) set_listed(layout.used_up, thing);
  if (items.rooms.empty()) return paste_markers(std::move(layout), items.markers, near);
  const Point by = free_offset(layout, items, near, grid);
  const auto renumbering = [](const auto& from, const auto& into) {
    return [&from, first = next_id(into)](Id id) {
      return index_of(from, id) < 0 ? 0 : first + index_of(from, id);
    };
  };
  const auto room_id = renumbering(items.rooms, layout.rooms);
  const auto door_id = renumbering(items.doors, layout.doors);
  const auto marker_id = renumbering(items.markers, layout.markers);
  Selection pasted;
  for (Room room : items.rooms) {
    room.id = room_id(room.id);
    room.rects = shifted(std::move(room.rects), by);
    for (Point& spot : room.spots) spot = spot + by;
    room.pinned = true;
    room.number = 0;
    room.node.clear();
    room.node_place = 0;
    if (room.role == role::start && room_with_role(layout, role::start) != nullptr) room.role.clear();
    pasted.rooms.push_back(room.id);
    layout.rooms.push_back(std::move(room));
  }
  for (Door door : items.doors) {
    door.id = next_id(layout.doors);
    door.at = door.at + by;
    door.rooms = {room_id(door.rooms[0]), room_id(door.rooms[1])};
    door.to = {door.to.floor.empty() ? door_id(door.to.door) : 0};
    door.flight = Flight::none;
    layout.doors.push_back(std::move(door));
  }
  for (Marker marker : items.markers) {
    marker.id = marker_id(marker.id);
    marker.at = marker.at + by;
    layout.markers.push_back(std::move(marker));
  }
  unlink_loose_stairs(layout);
  require_within_limits(layout);
  return {std::move(layout), pasted};
}

}  // namespace warren
