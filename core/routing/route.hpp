#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/model/owner_grid.hpp"

namespace warren {

struct RouteRequest {
  std::vector<Id> from;
  std::function<bool(Id)> ends_at;
  Rect goal;                   ///< around every room that `ends_at` accepts
  std::optional<Rect> within;  ///< for the new floor
  /// Whether a room takes a door on some tiles. If this is empty, rooms take doors anywhere.
  std::function<bool(Id, Rect)> takes_door;
  bool may_cross = false;      ///< through other corridors, with a door on either side
  int* spent = nullptr;        ///< gains the number of tiles that were looked at
  int width = 1;               ///< of the corridor and its doors
  std::optional<int> longest;  ///< tiles of corridor past which the search gives up a way
  /// Whether it may begin in floor that is narrower than `width`. The first door is then as wide as fits.
  bool from_narrow = false;
};

/// A connection between two rooms: a door alone, or a corridor with a door at each end.
struct Leg {
  Id from = 0;
  Id to = 0;
  Rect first_door;
  Rect last_door;
  Shape floor;  ///< empty if the rooms share the wall
};

/// Whether a corridor is so short that a door at each end would make an airlock of it.
bool is_short_corridor(const Shape& floor, int width);

/// The leg along a straight `way`, whose first and last rows are its doors.
Leg straight_leg(Id from, Id to, Rect way, int side);

/// A short way with few turns that keeps a wall from all other floor and stays out of no-build areas.
/// There is one leg, and one more for each corridor crossed. Empty if there is none, or none was
/// found within the search's budget.
std::vector<Leg> find_route(const Plan& plan, const OwnerGrid& tiles, const RouteRequest& request);

}  // namespace warren
