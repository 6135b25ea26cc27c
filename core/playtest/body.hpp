#pragma once

#include <optional>

#include "core/playtest/playthrough.hpp"

namespace warren {

/// A place between tiles: tile (x, y) reaches from there to (x + 1, y + 1).
struct Place {
  double x = 0;
  double y = 0;
  friend bool operator==(Place, Place) = default;
};

inline Place middle_of(Point tile) {
  return {tile.x + 0.5, tile.y + 0.5};
}
Point tile_under(Place place);

/// Half the side of the square that a walker takes up.
inline constexpr double body_radius = 0.25;

/// Moves a walker who is on the playthrough's tile, sliding along whatever is in the way. The playthrough
/// takes a step for each tile entered. Gives the tile that stopped the walker, if any.
std::optional<Point> slide(Playthrough& play, Place& body, Place by);

/// Where a route is at a time between two moves, and its direction in radians clockwise from north.
Place place_at(const std::vector<Move>& route, double time);
std::optional<double> heading_at(const std::vector<Move>& route, double time);

}  // namespace warren
