// The floor that a map's solid tiles enclose, and the gaps that lead out.
#pragma once

#include <vector>

#include "core/formats/rooms/drawn_map.hpp"
#include "core/templates/spots.hpp"

namespace warren::rooms {

struct Enclosure {
  Grid floor;  ///< 1 on the floor, which is in one piece and never on the map's outermost tiles
  int area = 0;
  std::vector<std::vector<Doorway>> gaps;  ///< each is a run of tiles in one wall
  int openness = 100;                      ///< the percent of the floor's outer edge that is no wall
  int pockets = 0;                         ///< tiles of floor that lie apart from the room's

  [[nodiscard]] bool has(Point tile) const { return floor[tile] == 1; }
  /// As `side_of` gives it for a shape.
  [[nodiscard]] std::optional<int> side_at(Point wall) const;
};

/// `painted` is as `painted_tiles` gives it. With `may_be_open`, the art needs no walls to be inside.
Enclosure enclosure(const DrawnMap& map, const Grid& solid, const Grid& painted, bool may_be_open);

/// 1 on each tile that is joined to the map's edge by tiles that are not floor, as a pillar is not.
Grid outer_tiles(const Enclosure& room);

}  // namespace warren::rooms
