#include "core/model/honour.hpp"

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

/// Whether a floor is its own mirror image about the line from the middle of one side to the other.
bool has_axis(const Shape& floor, Rect box, int side) {
  return std::ranges::all_of(floor, [&](Rect r) {
    const Rect image = side % 2 == 0 ? Rect{box.x + box.right() - r.right(), r.y, r.w, r.h}
                                     : Rect{r.x, box.y + box.bottom() - r.bottom(), r.w, r.h};
    return has_item(floor, image) || all_tiles(image, [&](Point p) { return contains(floor, p); });
  });
}

}  // namespace

int far_side(const Interior& room) {
  const Rect box = bounds(room.floor);
  const Point centre = middle(box);
  std::array<int, 4> drawbacks{};
  for (const auto& [tiles, side] : room.thresholds) {
    const Point off = clamped(centre, tiles) - centre;
    if (std::abs(side % 2 == 0 ? off.x : off.y) <= 1) drawbacks[side] = 1;
  }
  for (const int side : {0, 1}) {
    if (has_axis(room.floor, box, side)) continue;
    drawbacks[side] += 2;
    drawbacks[opposite(side)] += 2;
  }
  const int first = room.thresholds.empty() ? 0 : opposite(room.thresholds[0].side);
  return std::ranges::min({first, (first + 1) % 4, (first + 3) % 4, opposite(first)}, {},
                          [&](int side) { return drawbacks[side]; });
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
  return side_ % 2 == 0 ? 4 * off.x + 3 * off.y : 3 * off.x + 4 * off.y;
}

int Honour::front() const {
  return opposite(side_);
}

}  // namespace warren
