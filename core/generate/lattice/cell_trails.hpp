// Trails on a lattice.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/generate/lattice/cells.hpp"
#include "core/generate/pins/trails.hpp"

namespace warren {

/// Free cells that lead from a room to a pin.
struct CellTrail {
  Point origin;            ///< a cell of that room
  std::vector<int> sides;  ///< the steps from there; the last one enters the pin
};

struct TrailRules {
  int rooms = 0;     ///< at most
  int crowding = 0;  ///< what touching another room costs, where a cell costs about 15
  /// Whether a step may be taken from a cell, be that the origin or a free one. Any may, if this is empty.
  std::function<bool(Point cell, int side)> allows;
};

std::optional<CellTrail> find_trail(const Draft& draft, Cells& cells, const Destination& to,
                                    const TrailRules& rules);
/// Makes the last step of a trail, from a cell that has its room by now.
void enter_pin(Draft& draft, Cells& cells, Point cell, int side, DoorKind kind);

/// Leads plain rooms to every pin, until the draft has so many rooms at most.
std::optional<Setback> lay_trails(Draft& draft, Cells& cells, int rooms, int crowding);

}  // namespace warren
