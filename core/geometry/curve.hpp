// Lines between the tiles. They are for drawing only: no layout depends on them.
#pragma once

#include <array>
#include <vector>

#include "warren/geometry.hpp"

namespace warren {

struct PointF {
  double x = 0;
  double y = 0;
  friend bool operator==(PointF, PointF) = default;
};

/// A closed line, with the inside to the right of it.
using Curve = std::vector<PointF>;

/// The side of a tile that is part of an outline.
struct TileEdge {
  Point tile;  ///< inside
  int side;

  [[nodiscard]] Point outside() const;
  /// 0 is where it begins, going clockwise round the tile, and 1 where it ends.
  [[nodiscard]] PointF at(double share) const;
};
/// The edges of an outline that is given by its corners.
std::vector<TileEdge> edges_of(const std::vector<Point>& corners);

/// A rough line along a closed outline, as two points for each edge. It passes between the middles of the
/// tiles inside and of those outside. Its bumps go by a tile's place from `origin`.
Curve roughened(const std::vector<TileEdge>& edges, Point origin);

/// What lies inside some curves, as four-sided pieces whose top and bottom are level. Clockwise from top
/// left.
std::vector<std::array<PointF, 4>> slices_of(const std::vector<Curve>& curves);

}  // namespace warren
