// The last touch to a packed level: doors in the middle of walls.
#include <algorithm>
#include <limits>
#include <vector>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/packing/boxes.hpp"

namespace warren::packing {

Range Boxes::door_places(const Box& box, Rect floor, int side, int offset) const {
  const int from = side % 2 == 0 ? floor.x : floor.y;
  if (box.part != nullptr && !box.part->forms.empty()) return {from + offset, from + offset};
  const int margin = box.part != nullptr ? box.part->margin : 0;
  return {from + margin, from + (side % 2 == 0 ? floor.w : floor.h) - margin - brief_.width};
}

std::vector<Boxes::SharedWall> Boxes::shared_walls(int box) const {
  const Rect floor = boxes_[box].floor;
  return transformed(boxes_[box].ties, [&](int tie) {
    const Box& other = boxes_[ties_[tie].other_end(box)];
    const Rect door = door_between(box, ties_[tie].other_end(box));
    const int side = door.y < floor.y ? 0 : door.x >= floor.right() ? 1 : door.y >= floor.bottom() ? 2 : 3;
    const auto offset_in = [&](Rect r) { return side % 2 == 0 ? door.x - r.x : door.y - r.y; };
    return SharedWall{side, offset_in(floor), door_places(other, other.floor, side, offset_in(other.floor)),
                      middle_of(other, other.floor, side)};
  });
}

/// How many ends of a box's doors would be in the middle of a wall, if the box had another floor. -1 if a
/// door would have no place.
int Boxes::centred_door_ends(const Box& box, Rect floor, const std::vector<SharedWall>& walls) const {
  int ends = 0;
  for (const SharedWall& wall : walls) {
    const Range own = door_places(box, floor, wall.side, wall.offset);
    const Range both{std::max(own.min, wall.their_places.min), std::min(own.max, wall.their_places.max)};
    if (both.min > both.max) return -1;
    const auto fits = [&](std::optional<int> place) {
      return place && *place >= both.min && *place <= both.max;
    };
    const std::optional<int> own_middle = middle_of(box, floor, wall.side);
    if (fits(own_middle) || fits(wall.their_middle)) ends += own_middle == wall.their_middle ? 2 : 1;
  }
  return ends;
}

/// Moves a box's wall on the east or south side, and the wall across from it. True if that has made it
/// better.
bool Boxes::line_up(int box, Point usual_size, int side) {
  constexpr int reach = 4;
  const Box& own = boxes_[box];
  const std::vector<SharedWall> walls = shared_walls(box);
  const auto worth = [&](Rect floor) {
    const int ends = centred_door_ends(own, floor, walls);
    if (ends < 0) return std::numeric_limits<int>::min();
    const int walls_with_middles = (floor.w + brief_.width + 1) % 2 + (floor.h + brief_.width + 1) % 2;
    const int too_long = std::max(0, std::max(floor.w, floor.h) - 2 * std::min(floor.w, floor.h) + 1);
    return 12 * ends + (own.part != nullptr ? 6 * walls_with_middles - 4 * too_long : 0) -
           2 * manhattan({floor.w, floor.h}, usual_size);
  };
  // A wall with a door stays where it is.
  const auto reach_of = [&](int wall) { return has_item(walls, wall, &SharedWall::side) ? 0 : reach; };
  const int first_reach = reach_of(opposite(side));
  const int last_reach = reach_of(side);
  const Rect now = own.floor;
  const Point along = directions[side];
  int best = worth(now);
  for (int first = -first_reach; first <= first_reach; ++first) {
    for (int last = -last_reach; last <= last_reach; ++last) {
      const Point more = along * (last - first);
      const Rect floor = shifted({now.x, now.y, now.w + more.x, now.h + more.y}, along * first);
      if (!may_be(box, floor)) continue;
      const int value = worth(floor);
      if (value <= best || faults(box, {floor, own.form}) != 0) continue;
      best = value;
      move(box, {floor, own.form});
    }
  }
  return own.floor != now;
}

void Boxes::line_up() {
  constexpr int rounds = 4;
  const std::vector<Point> sizes =
      transformed(boxes_, [](const Box& box) { return Point{box.floor.w, box.floor.h}; });
  for (Box& box : boxes_) box.least = {};
  bool changed = true;
  for (int round = 0; changed && round < rounds; ++round) {
    changed = false;
    for (const int box : placed_) {
      for (const int side : {1, 2})
        changed = (!boxes_[box].fixed && line_up(box, sizes[box], side)) || changed;
    }
  }
}

}  // namespace warren::packing
