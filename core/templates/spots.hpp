// Where a room takes doors.
#pragma once

#include <optional>
#include <vector>

#include "core/model/walkable_floor.hpp"

namespace warren {

/// A wall tile where a door may go, on one side of its room.
struct Doorway {
  Point at;
  int side;

  friend bool operator==(Doorway, Doorway) = default;
};

/// The side of the floor that a wall tile is on, if floor lies beside it on one side only.
std::optional<int> side_of(const Shape& floor, Point wall);
/// Those of some tiles that are in a straight wall of a floor.
std::vector<Doorway> doorways_at(const Shape& floor, const std::vector<Point>& tiles);

/// The tiles of the doors of some width that a body as wide can walk to. A spot that is narrower grows to
/// both sides, as far as its wall is straight.
std::vector<Doorway> widened(const Interior& interior, const std::vector<Doorway>& spots, int width);
/// A door of some width, on spots, that covers one of them. The spots are `widened`.
Rect door_on(const std::vector<Doorway>& spots, Doorway spot, int width);
bool on_spots(const std::vector<Doorway>& spots, Rect door);

/// The spots of a room that has its own, or that still has the floor of its template. It is empty for a room
/// that takes doors anywhere.
std::vector<Point> door_spots(const Layout& layout, const Room& room);

}  // namespace warren
