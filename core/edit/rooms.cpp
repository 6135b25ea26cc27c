#include <algorithm>
#include <utility>

#include "core/analyze/numbers.hpp"
#include "core/base/text.hpp"
#include "core/edit/parts.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {
namespace {

Edit selecting(Edit edit, std::vector<Id> rooms) {
  edit.selection = Selection{std::move(rooms)};
  return edit;
}

Shape one_piece(const Shape& shape) {
  if (pieces(shape).size() != 1) fail_with(code::not_one_piece, "A room's floor must be one piece.");
  return normalized(shape);
}

Edit new_room(Layout layout, const Shape& floor, RoomKind kind) {
  const Plan before = layout;
  const Id id = next_id(layout.rooms);
  const bool first = layout.rooms.empty() && kind == RoomKind::room;
  layout.rooms.push_back({id, kind, one_piece(floor), std::string(first ? role::start : "")});
  return selecting(refit(before, std::move(layout), {id}), {id});
}

Edit reshape(Layout layout, Id room, const Shape& floor) {
  const Plan before = layout;
  item_or_fail(layout.rooms, room).rects = one_piece(floor);
  return refit(before, std::move(layout), {room});
}

/// Gives a room's place to the pieces that are left of it; the largest stays the same room. Returns their
/// ids.
std::vector<Id> break_up(Plan& plan, Id id, std::vector<Shape> parts) {
  std::ranges::stable_sort(parts, std::greater{}, [](const Shape& part) { return area(part); });
  Room& room = *find_item(plan.rooms, id);
  const RoomKind kind = room.kind;
  const RoomShape shape = room.shape;
  room.rects = parts[0];
  std::vector<Id> ids{id};
  for (std::size_t i = 1; i < parts.size(); ++i) {
    ids.push_back(next_id(plan.rooms));
    plan.rooms.push_back({.id = ids.back(), .kind = kind, .rects = parts[i], .shape = shape});
  }
  for (Door& door : plan.doors) {
    if (!touches(door, id)) continue;
    const auto nearest = std::ranges::min_element(
        parts, {}, [&](const Shape& part) { return manhattan(nearest_tile(part, door.at), door.at); });
    door.rooms[door.rooms[0] == id ? 0 : 1] = ids[nearest - parts.begin()];
  }
  return ids;
}

/// The wall tiles that have floor of two of the rooms on opposite sides, and the crossings of such walls.
Shape walls_between(const Plan& rooms) {
  const OwnerGrid tiles(Plan{rooms.rooms});
  Shape walls;
  for (const Room& room : rooms.rooms) {
    for (const Rect r : room.rects) {
      for (const int side : {1, 2}) {
        for_each_tile(shifted(edge(r, side), directions[side]), [&](Point p) {
          const Id other = tiles.room(p + directions[side]);
          if (tiles.room(p) == 0 && other != 0 && other != room.id) walls.push_back(tile_rect(p));
        });
      }
    }
  }
  walls = normalized(walls);
  Shape crossings;
  for (const Rect r : walls) {
    for (int side = 0; side < 4; ++side) {
      const Point p = corner(edge(r, side)) + directions[side];
      const auto floored = [&](Point step) { return tiles.room(p + step) != 0 || contains(walls, p + step); };
      if (std::ranges::all_of(directions, floored)) crossings.push_back(tile_rect(p));
    }
  }
  return united(walls, crossings);
}

/// Returns whether something of `other` could not be taken over.
bool absorb(Room& room, const Room& other) {
  bool lost = false;
  const auto adopt = [&](auto& own, const auto& theirs) {
    lost = lost || (!own.empty() && !theirs.empty() && own != theirs);
    if (own.empty()) own = theirs;
  };
  if (other.role == role::start) {
    lost = !room.role.empty();
    room.role.clear();
  }
  adopt(room.role, other.role);
  adopt(room.details.name, other.details.name);
  adopt(room.details.note, other.details.note);
  adopt(room.details.properties, other.details.properties);
  adopt(room.details.unknown, other.details.unknown);
  if (other.kind == RoomKind::room) room.kind = RoomKind::room;
  room.rects.insert(room.rects.end(), other.rects.begin(), other.rects.end());
  return lost;
}

}  // namespace

Edit add_room(Layout layout, Rect floor, RoomKind kind) {
  return new_room(std::move(layout), {floor}, kind);
}

Edit add_round_room(Layout layout, Rect box, RoomKind kind) {
  Edit made = new_room(std::move(layout), ellipse_in(box), kind);
  find_item(made.layout.rooms, made.selection.value_or(Selection{}).rooms.at(0))->shape = RoomShape::round;
  return made;
}

Edit set_room_shape(Layout layout, Id room, RoomShape shape) {
  Room& changed = item_or_fail(layout.rooms, room);
  if (std::exchange(changed.shape, shape) == shape) return {std::move(layout)};
  changed.pinned = true;
  const Rect box = bounds(changed.rects);
  if (shape != RoomShape::round || area(changed.rects) != area({box})) return {std::move(layout)};
  // Its doors stay, at the end of a short way through the wall, and so do its markers.
  Shape floor = with_ways_in(ellipse_in(box), box, thresholds_of(layout, room));
  for (Marker& marker : layout.markers) {
    if (box.contains(marker.at)) marker.at = nearest_tile(floor, marker.at);
  }
  return reshape(std::move(layout), room, floor);
}

Edit paint_cave(Layout layout, Id room, const Shape& tiles) {
  Edit made = paint_floor(std::move(layout), room, tiles);
  Room& painted = *find_item(made.layout.rooms, made.selection.value_or(Selection{}).rooms.at(0));
  painted.pinned = std::exchange(painted.shape, RoomShape::cave) != RoomShape::cave || painted.pinned;
  return made;
}

Edit resize_room(Layout layout, Id room, Rect box) {
  if (box.empty()) fail("A room needs at least one tile of floor.");
  Shape floor = item_or_fail(layout.rooms, room).rects;
  const Rect old = bounds(floor);
  if (box == old) return {std::move(layout)};
  if (item_or_fail(layout.rooms, room).shape == RoomShape::round)
    return reshape(std::move(layout), room, ellipse_in(box));
  for (Rect& r : floor) {
    const Point first{r.x == old.x ? box.x : r.x, r.y == old.y ? box.y : r.y};
    const Point end{r.right() == old.right() ? box.right() : r.right(),
                    r.bottom() == old.bottom() ? box.bottom() : r.bottom()};
    r = intersection({first.x, first.y, end.x - first.x, end.y - first.y}, box);
  }
  return reshape(std::move(layout), room, floor);
}

Edit paint_floor(Layout layout, Id room, const Shape& tiles) {
  if (room == 0) return new_room(std::move(layout), tiles, RoomKind::room);
  const Shape floor = item_or_fail(layout.rooms, room).rects;
  if (subtracted(tiles, floor).empty()) return selecting({std::move(layout)}, {room});
  return selecting(reshape(std::move(layout), room, united(floor, tiles)), {room});
}

Edit erase_floor(Layout layout, const Shape& tiles) {
  const Plan before = layout;
  std::vector<Id> changed;
  std::vector<Id> emptied;
  const Rect box = bounds(tiles);
  for (const Room& room : before.rooms) {
    if (!overlap(room.rects, box)) continue;
    const Shape left = subtracted(room.rects, tiles);
    if (left.empty()) {
      emptied.push_back(room.id);
    } else if (area(left) != area(room.rects)) {
      std::ranges::copy(break_up(layout, room.id, pieces(left)), std::back_inserter(changed));
    }
  }
  remove_rooms(layout, emptied);
  std::ranges::sort(changed);
  return refit(before, std::move(layout), changed);
}

Edit split_room(Layout layout, Point tile, bool wall_runs_down) {
  const Plan before = layout;
  const Room* room = room_at(before, tile);
  if (room == nullptr) fail("There is no room here to split.");
  const Point along = wall_runs_down ? Point{0, 1} : Point{1, 0};
  Rect wall = tile_rect(tile);
  for (const int sign : {-1, 1}) {
    for (Point p = tile; contains(room->rects, p); p = p + along * sign) wall = enclosing(wall, tile_rect(p));
  }
  const std::vector<Shape> parts = pieces(subtracted(room->rects, {wall}));
  if (parts.size() < 2)
    fail_with(code::nothing_to_split, "A wall here would not divide {}.", mention(before, room->id));
  const std::vector<Id> ids = break_up(layout, room->id, parts);
  // Refitting finds each of these doors its place in the new wall.
  for (std::size_t i = 1; i < ids.size(); ++i) {
    layout.doors.push_back({next_id(layout.doors),
                            DoorKind::door,
                            middle(wall),
                            std::min(passage_width(layout), std::max(wall.w, wall.h)),
                            {ids[0], ids[i]}});
  }
  return selecting(refit(before, std::move(layout), ids), ids);
}

Edit merge_rooms(Layout layout, const std::vector<Id>& rooms) {
  const Plan before = layout;
  const Plan parts = excerpt(before, rooms);
  if (parts.rooms.size() < 2) fail("Select two or more rooms to merge.");
  Room merged = parts.rooms[0];
  bool lost = false;
  for (std::size_t i = 1; i < parts.rooms.size(); ++i) lost = absorb(merged, parts.rooms[i]) || lost;
  merged.rects = united(merged.rects, walls_between(parts));
  if (pieces(merged.rects).size() != 1)
    fail_with(code::not_one_piece, "Only rooms that share a wall can be merged.");

  std::erase_if(layout.rooms, [&](const Room& room) { return index_of(parts.rooms, room.id) >= 0; });
  put_item(layout.rooms, merged);
  for (Door& door : layout.doors) {
    for (Id& room : door.rooms) {
      if (index_of(parts.rooms, room) >= 0) room = merged.id;
    }
  }
  std::erase_if(layout.doors, [](const Door& door) { return door.rooms[0] == door.rooms[1]; });
  Edit edit = selecting(refit(before, std::move(layout), {merged.id}), {merged.id});
  if (lost)
    edit.caveat =
        trimmed(edit.caveat + " The merged room keeps only one role, name, note and set of properties.");
  return edit;
}

}  // namespace warren
