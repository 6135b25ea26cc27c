// The axis about which a room is composed, and its place of honour.
#pragma once

#include "core/model/walkable_floor.hpp"

namespace warren {

/// The side of the wall that a room is composed toward. It is the one opposite the first door, unless another
/// has no door near its middle, or is at the end of an axis that mirrors the floor.
int far_side(const Interior& room);

/// Orders a room's tiles by how far they are from its place of honour, which is on its axis, so many tiles
/// before the far wall.
class Honour {
 public:
  Honour(const Interior& room, int before_wall);

  /// Lower is better.
  [[nodiscard]] int rank(Point tile) const;
  /// The side that a thing there turns its front to.
  [[nodiscard]] int front() const;

 private:
  int side_;
  Point place_;
};

}  // namespace warren
