#include "core/model/owner_grid.hpp"

#include <algorithm>
#include <cstdint>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {

OwnerGrid::OwnerGrid(const Plan& plan) : tiles_(inflated(floor_bounds(plan), 1)) {
  // Thousands of giant rooms on top of each other must not cost thousands of passes over the map.
  auto budget = 4 * std::int64_t{tiles_.box().w} * tiles_.box().h;
  for (const Room& room : plan.rooms) {
    lay_under(room, budget < 0);
    for (const Rect r : room.rects) budget -= std::int64_t{r.w} * r.h;
  }
  for (const Door& door : plan.doors) {
    for_each_tile(intersection(door_tiles(plan, door), tiles_.box()), [&](Point p) {
      if (vacant(p)) *tiles_.row(p) = -door.id;
    });
  }
}

void OwnerGrid::lay_under(const Room& room, bool stop_at_overlap) {
  bool overlapped = false;
  const bool tidy = plainly_disjoint(room.rects);
  const Shape tidied = tidy ? Shape() : normalized(room.rects);
  for (const Rect r : tidy ? room.rects : tidied) {
    for (int y = r.y; y < r.bottom(); ++y) {
      int* const row = tiles_.row({r.x, y});
      for (int i = 0; i < r.w; ++i) {
        if (row[i] == 0) {
          row[i] = room.id;
        } else if (!overlapped) {
          overlapped = true;
          overlaps_.push_back({row[i], room.id, {r.x + i, y}});
          if (stop_at_overlap) return;
        }
      }
    }
  }
}

bool OwnerGrid::vacant(Rect r) const {
  r = intersection(r, tiles_.box());
  for (int y = r.y; r.w > 0 && y < r.bottom(); ++y) {
    const int* const row = tiles_.row({r.x, y});
    int taken = 0;
    for (int i = 0; i < r.w; ++i) taken |= row[i];
    if (taken != 0) return false;
  }
  return true;
}

std::uint64_t OwnerGrid::taken_by_others(Point first, int count, Id room) const {
  const Rect part = intersection({first.x, first.y, count, 1}, tiles_.box());
  if (part.empty()) return 0;
  const int* const row = tiles_.row(corner(part));
  std::uint64_t taken = 0;
  for (int i = part.w - 1; i >= 0; --i) {
    taken = taken << 1U | (static_cast<unsigned>(row[i] != 0) & static_cast<unsigned>(row[i] != room));
  }
  return taken << (part.x - first.x);
}

int OwnerGrid::steps_to_first(Point from, int side, int most) const {
  if (!tiles_.box().contains(from)) return 0;
  const Rect box = tiles_.box();
  const std::ptrdiff_t stride = directions[side].x + directions[side].y * box.w;
  const int to_edge =
      std::array{from.y - box.y, box.right() - 1 - from.x, box.bottom() - 1 - from.y, from.x - box.x}[side];
  const int* const tile = tiles_.row(from);
  for (int steps = 1; steps <= std::min(most, to_edge); ++steps) {
    if (tile[stride * steps] != 0) return steps;
  }
  return 0;
}

bool OwnerGrid::wall(Point p) const {
  return vacant(p) && room_in(inflated(tile_rect(p), 1)) != 0;
}

Id OwnerGrid::room_in(Rect r) const {
  r = intersection(r, tiles_.box());
  for (int y = r.y; y < r.bottom(); ++y) {
    for (int x = r.x; x < r.right(); ++x) {
      if (const int found = tiles_[{x, y}]; found > 0) return found;
    }
  }
  return 0;
}

void OwnerGrid::put_room(const Room& room) {
  for (const Rect r : room.rects) tiles_.fill(r, room.id);
}

std::optional<const char*> door_fault(const Plan& plan, const OwnerGrid& tiles, const Door& door) {
  const auto [first, second] = door.rooms;
  if (second == 0 && !may_have_one_room(door.kind)) return "needs a room on both sides";
  if (first == second) return "has the same room on both sides";
  const bool down = tiles.room(door.at + Point{1, 0}) == first || tiles.room(door.at - Point{1, 0}) == first;
  const Point along = down ? Point{0, 1} : Point{1, 0};
  const Point across = turned(along);
  const auto open = [&](Point p) {
    const Door* other = find_item(plan.doors, tiles.door(p));
    return tiles.room(p) != 0 || (other != nullptr && other->id != door.id && passable(other->kind));
  };
  for (int i = 0; i < door.span; ++i) {
    const Point p = door.at + along * i;
    if (tiles.room(p) != 0) return "is on the floor, not in a wall";
    if (!tiles.vacant(p) && tiles.door(p) != door.id) return "shares a tile with another door";
    const bool ahead = tiles.room(p + across) == first;
    const Point far = ahead ? p - across : p + across;
    if (!ahead && tiles.room(p - across) != first) return "is not in a wall of its room";
    if (second != 0 && tiles.room(far) != second) return "is not in a wall between its two rooms";
    if (second == 0 && passable(door.kind) && open(far)) return "has one room, but opens into another";
  }
  if (passable(door.kind) && (open(door.at - along) || open(door.at + along * door.span))) {
    return "needs wall at both of its ends";
  }
  return std::nullopt;
}

}  // namespace warren
