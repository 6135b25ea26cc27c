#include "core/generate/passes/role_sizes.hpp"

#include <algorithm>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {
namespace {

/// A floor that begins at a threshold, and reaches `aside` tiles to its left and right.
Rect floor_behind(const Threshold& in, int aside, int depth) {
  const Rect aisle = ahead(ahead(in.tiles, in.side), opposite(in.side), depth);
  return enclosing(shifted(aisle, along_wall(in.side) * aside), shifted(aisle, along_wall(in.side) * -aside));
}

/// Whether an area holds any floor but one room's, or any door but one.
bool holds_others(const Plan& plan, Rect area, Id room, Id door) {
  const auto has_floor_there = [&](const Room& other) {
    return other.id != room && overlap(other.rects, area);
  };
  // A door between two rooms cannot be there without the floor of one.
  const auto lies_there = [&](const Door& other) {
    return other.id != door && other.rooms[1] == 0 && overlap(door_tiles(plan, other), area);
  };
  return std::ranges::any_of(plan.rooms, has_floor_there) || std::ranges::any_of(plan.doors, lies_there);
}

}  // namespace

bool is_closet_role(std::string_view role) {
  return role == role::treasure || role == role::secret;
}

int hall_area(int largest_other) {
  return largest_other + std::max(20, largest_other / 5);
}

bool make_hall(Draft& draft, Id room, const Door& door) {
  int largest = 0;
  for (const Room& other : draft.plan().rooms) {
    if (other.id != room && other.kind == RoomKind::room && !draft.kept(other.id))
      largest = std::max(largest, static_cast<int>(area(other.rects)));
  }
  const int least = hall_area(largest);
  const Threshold in = threshold_of(draft.plan(), door, room);
  const auto breadth = [&](int aside) { return door.span + 2 * aside; };
  int usual = 1;
  while (breadth(usual) * (breadth(usual) + 3) < least) ++usual;

  const auto& ground = draft.context().bounds;
  for (const int aside : {usual, std::max(1, usual - 1), usual + 1, usual + 2}) {
    int depth = std::max(draft.passage(), (least + breadth(aside) - 1) / breadth(aside));
    depth += (depth + door.span) % 2;
    const Rect floor = floor_behind(in, aside, depth);
    const Rect walled = inflated(floor, 1);
    if (!draft.permits(floor) || (ground && !ground->contains(walled)) ||
        holds_others(draft.plan(), walled, room, door.id))
      continue;
    draft.set_floor(room, {floor});
    return true;
  }
  return false;
}

void make_closet(Draft& draft, Id room, const Door& door) {
  constexpr int least_side = 5;
  const int aside = std::max(1, (least_side + 1 - door.span) / 2);
  const int side = door.span + 2 * aside;
  const Rect box = bounds(find_item(draft.plan().rooms, room)->rects);
  if (box.w * box.h <= side * (side + 2)) return;
  draft.set_floor(room,
                  {intersection(box, floor_behind(threshold_of(draft.plan(), door, room), aside, side))});
}

}  // namespace warren
