#include "core/analyze/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/analyze/numbers.hpp"
#include "core/analyze/problems.hpp"
#include "core/base/text.hpp"
#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/walkable_floor.hpp"
#include "warren/tiles.hpp"

namespace warren {
namespace {

void check_rooms(const Plan& plan, const OwnerGrid& tiles, Problems& problems) {
  std::set<Id> overlapping;
  const RoomNumbers numbers(plan);
  for (const auto& [first, second, at] : tiles.overlaps()) {
    overlapping.insert({first, second});
    add_error(problems, "overlap", {{first, second}, at}, "{} overlaps {}.",
              capitalized(numbers.mention(second)), numbers.mention(first));
  }
  for (const Room& room : plan.rooms) {
    if (room.rects.size() != 1 && pieces(room.rects).size() != 1) {
      add_error(problems, "room_in_pieces", {{room.id}}, "The floor of {} is not one piece.",
                numbers.mention(room.id));
    }
    if (overlapping.contains(room.id)) continue;
    std::set<Id> touched;
    for (const Rect r : normalized(room.rects)) {
      for (const int side : {1, 2}) {
        for_each_tile(shifted(edge(r, side), directions[side]), [&](Point p) {
          const Id other = tiles.room(p);
          if (other == 0 || other == room.id || !touched.insert(other).second) return;
          add_error(problems, "no_wall", {{room.id, other}, p}, "There is no wall between {} and {}.",
                    numbers.mention(room.id), numbers.mention(other));
        });
      }
    }
  }
}

void check_doors(const Plan& plan, const OwnerGrid& tiles, Problems& problems) {
  for (const Door& door : plan.doors) {
    const auto fault = door_fault(plan, tiles, door);
    if (!fault) continue;
    std::vector<Id> rooms{door.rooms[0]};
    if (door.rooms[1] != 0) rooms.push_back(door.rooms[1]);
    add_error(problems, "bad_door", {std::move(rooms), door.at}, "Door {} at ({}, {}) {}.", door.id,
              door.at.x, door.at.y, *fault);
  }
}

void check_markers(const Plan& plan, const OwnerGrid& tiles, Problems& problems) {
  bool any_large = false;
  for (const Marker& marker : plan.markers) {
    if (all_tiles(marker.footprint(), [&](Point p) { return tiles.room(p) != 0; })) {
      any_large = any_large || marker.size != Point{1, 1};
      continue;
    }
    add_error(problems, "marker_off_floor", {{}, marker.at}, "Marker {} at ({}, {}) {}.", marker.id,
              marker.at.x, marker.at.y,
              tiles.room(marker.at) == 0 ? "is not on any floor" : "reaches off the floor");
  }
  if (!any_large) return;
  Grid standing(floor_bounds(plan));  // a marker's place in the list, from 1
  for (int place = 0; const Marker& marker : plan.markers) {
    ++place;
    if (!blocks_way(marker) || !standing.box().contains(marker.footprint())) continue;
    const Marker* other = nullptr;
    for_each_tile(marker.footprint(), [&](Point p) {
      if (const int earlier = std::exchange(*standing.row(p), place)) other = &plan.markers[earlier - 1];
    });
    if (other == nullptr || (marker.size == Point{1, 1} && other->size == marker.size)) continue;
    add_error(problems, "markers_overlap", {{}, marker.at}, "The {} at ({}, {}) overlaps the {}.",
              marker.kind, marker.at.x, marker.at.y, other->kind);
  }
}

void check_ways(const Plan& plan, Problems& problems) {
  if (std::ranges::none_of(plan.markers, blocks_way)) return;
  const std::vector<Interior> rooms = interiors(plan);
  const RoomNumbers numbers(plan);
  for (std::size_t node = 0; node < rooms.size(); ++node) {
    if (std::ranges::none_of(rooms[node].fixtures, &Fixture::blocks) ||
        WalkableFloor(rooms[node]).unblocked())
      continue;
    add_error(problems, "room_blocked", {{plan.rooms[node].id}},
              "In {}, a door, key or chest cannot be walked to.", numbers.mention(plan.rooms[node].id));
  }
}

}  // namespace

std::vector<Problem> geometry_problems(const Plan& plan) {
  std::vector<Problem> problems;
  const OwnerGrid tiles(plan);
  check_rooms(plan, tiles, problems);
  const bool floors_sound = problems.empty();
  check_doors(plan, tiles, problems);
  check_markers(plan, tiles, problems);
  // Rooms in a heap would each cost a walk over the whole map.
  if (floors_sound) check_ways(plan, problems);
  return problems;
}

std::vector<Problem> goals_out_of_reach(const Plan& plan, int width) {
  std::vector<Problem> problems;
  if (width == 1) return problems;
  const std::vector<int> homes = marker_nodes(plan);
  const std::vector<Interior> rooms = interiors(plan);
  const RoomNumbers numbers(plan);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    const Marker& marker = plan.markers[i];
    if (homes[i] < 0 || !is_goal(marker)) continue;
    // `narrow_places` reports a room that is too narrow as a whole.
    const Clearance clearance(rooms[homes[i]], width);
    if (!clearance.passable() || !clearance.enterable() || clearance.gets_to(marker.at)) continue;
    const Id room = plan.rooms[homes[i]].id;
    add_warning(problems, "too_narrow", {{room}, marker.at},
                "A body {} tiles wide cannot get to the {} in {}.", width, marker.kind,
                numbers.mention(room));
  }
  return problems;
}

std::vector<Problem> narrow_places(const Plan& plan, int width) {
  std::vector<Problem> problems;
  if (width == 1) return problems;
  const std::vector<Interior> rooms = interiors(plan);
  const RoomNumbers numbers(plan);
  std::set<Id> corridors;
  for (std::size_t node = 0; node < rooms.size(); ++node) {
    const Room& room = plan.rooms[node];
    const Clearance clearance(rooms[node], width);
    if (clearance.passable() && (clearance.enterable() || room.kind == RoomKind::corridor)) continue;
    if (room.kind == RoomKind::corridor) corridors.insert(room.id);
    add_warning(problems, "too_narrow", {{room.id}}, "The way through {} is less than {} tiles wide.",
                numbers.mention(room.id), width);
  }
  for (const Door& door : plan.doors) {
    const auto [first, second] = door.rooms;
    if (!passable(door.kind) || door.span >= width || corridors.contains(first) || corridors.contains(second))
      continue;
    add_warning(
        problems, "too_narrow", {second == 0 ? std::vector{first} : std::vector{first, second}, door.at},
        "A door of {} is {} wide, not {}.", numbers.mention(first), counted(door.span, "tile"), width);
  }
  return problems;
}

std::optional<Point> spawn_point(const Plan& plan, Id room) {
  const Room* chosen = room != 0 ? find_item(plan.rooms, room) : room_with_role(plan, role::start);
  if (chosen == nullptr) return std::nullopt;
  const WalkableFloor walkable(RoomContents(plan).interior(index_of(plan.rooms, chosen->id)));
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
