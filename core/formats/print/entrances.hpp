#pragma once

#include <vector>

#include "core/formats/print/pen.hpp"
#include "core/formats/writers.hpp"

namespace warren {

/// How far the line of an inked wall reaches into the rock.
inline constexpr double wall_backing = 0.15;

/// An entrance as ink shows it: a flight of steps that leads out through the wall and its hatching.
struct OpenEntrance {
  Id door;
  Rect tiles;  ///< of the door
  Point out;

  /// The rock that the steps take, and the way on from there.
  [[nodiscard]] Rect approach() const;
  /// Draws over the wall that closes the door's tiles.
  void draw(Pen& pen) const;
};

/// An entrance is left out if it is locked or secret, or if a room lies close behind it.
std::vector<OpenEntrance> open_entrances(const ExportInput& input);

}  // namespace warren
