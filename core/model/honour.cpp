#include "core/model/honour.hpp"

#include <algorithm>

#include "core/geometry/shape.hpp"

namespace warren {
namespace {

/// Whether a floor is its own mirror image about the line from the middle of one side to the other.
bool has_axis(const Shape& floor, Rect box, int side) {
  return floor.size() == 1 || std::ranges::all_of(floor, [&](Rect r) {
           (side % 2 == 0 ? r.x : r.y) =
               side % 2 == 0 ? box.x + box.right() - r.right() : box.y + box.bottom() - r.bottom();
           return all_tiles(r, [&](Point p) { return contains(floor, p); });
         });
}

bool has_door_near_middle(const Interior& room, Rect box, int side) {
  const Rect across = enclosing(middle_door(box, side, 3), middle_door(box, opposite(side), 3));
  return std::ranges::any_of(room.thresholds, [&](const Threshold& door) {
    return door.side == side && overlap(door.tiles, across);
  });
}

}  // namespace

int far_side(const Interior& room) {
  const Rect box = bounds(room.floor);
  const int first = room.thresholds.empty() ? 0 : opposite(room.thresholds[0].side);
  const std::array axes{has_axis(room.floor, box, 0), has_axis(room.floor, box, 1)};
  return std::ranges::min({first, (first + 1) % 4, (first + 3) % 4, opposite(first)}, {}, [&](int side) {
    return std::pair(!axes[side % 2], has_door_near_middle(room, box, side));
  });
}

Honour::Honour(const Interior& room, int before_wall) : side_(far_side(room)) {
  const Rect box = bounds(room.floor);
  const Point inward = directions[front()];
  const int depth = side_ % 2 == 0 ? box.h : box.w;
  place_ = middle(edge(box, side_));
  for (int i = 1; i < depth && !contains(room.floor, place_); ++i) place_ = place_ + inward;
  if (depth > 3 * before_wall) place_ = place_ + inward * before_wall;
}

int Honour::rank(Point tile) const {
  const Point off{std::abs(tile.x - place_.x), std::abs(tile.y - place_.y)};
  // Before an altar is better than beside it.
  return side_ % 2 == 0 ? 2 * off.x + 3 * off.y : 3 * off.x + 2 * off.y;
}

int Honour::front() const {
  return opposite(side_);
}

}  // namespace warren
