#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/geometry/grid.hpp"
#include "warren/layout.hpp"

namespace warren {

/// What is on each tile: a room's floor, a door, or neither. It grows to hold whatever is painted.
class OwnerGrid {
 public:
  struct Overlap {
    Id first;
    Id second;
    Point at;
  };

  OwnerGrid() = default;
  /// Where floors overlap, the lower id has the tile. Floor wins over a door.
  explicit OwnerGrid(const Plan& plan);

  [[nodiscard]] Id room(Point p) const { return std::max(0, tiles_[p]); }
  [[nodiscard]] Id door(Point p) const { return std::max(0, -tiles_[p]); }
  [[nodiscard]] bool vacant(Point p) const { return tiles_[p] == 0; }
  [[nodiscard]] bool vacant(Rect r) const;
  /// A bit for each of up to 64 tiles in a row, lowest first. It is set for a door or another room's floor.
  [[nodiscard]] std::uint64_t taken_by_others(Point first, int count, Id room) const;
  /// The steps from a tile of floor toward a side to the first tile that is not vacant; 0 if they are more
  /// than `most`.
  [[nodiscard]] int steps_to_first(Point from, int side, int most) const;
  [[nodiscard]] bool wall(Point p) const;

  /// The first room with floor in a rect, or 0.
  [[nodiscard]] Id room_in(Rect r) const;

  /// An entry for each room that was laid over another when the grid was built.
  [[nodiscard]] const std::vector<Overlap>& overlaps() const { return overlaps_; }

  void put_room(const Room& room);
  void put_door(Rect tiles, Id id) { tiles_.fill(tiles, -id); }
  void clear(Rect r) { tiles_.fill(r, 0); }

 private:
  void lay_under(const Room& room, bool stop_at_overlap);

  Grid tiles_;  ///< a room's id, a door's id negated, or 0
  std::vector<Overlap> overlaps_;
};

/// Why a door cannot be where it is, as the end of a sentence; nothing if it can.
/// The door itself may or may not be on the map.
std::optional<const char*> door_fault(const Plan& plan, const OwnerGrid& tiles, const Door& door);

}  // namespace warren
