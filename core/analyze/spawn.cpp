#include "core/analyze/keys.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"
#include "warren/tiles.hpp"

namespace warren {

std::optional<Point> spawn_point(const Plan& plan, Id room) {
  const Room* chosen = room != 0 ? find_item(plan.rooms, room) : room_with_role(plan, role::start);
  if (chosen == nullptr) return std::nullopt;
  const WalkableFloor walkable(interiors(plan, marker_nodes(plan))[index_of(plan.rooms, chosen->id)]);
  const Point centre = middle(largest_rect(chosen->rects));
  std::optional<Point> best;
  for (const Rect r : normalized(chosen->rects)) {
    for_each_tile(r, [&](Point p) {
      if (walkable.reached(p) && (!best || manhattan(p, centre) < manhattan(*best, centre))) best = p;
    });
  }
  return best;
}

}  // namespace warren
