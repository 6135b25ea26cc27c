#pragma once

#include <optional>
#include <vector>

#include "core/geometry/grid.hpp"
#include "warren/layout.hpp"

namespace warren {

/// Rocks and pits always block the way. Any other marker does if `blocks` is set.
bool blocks_way(const Marker& marker);

/// The floor just inside a door, and the side of the room that the door is on.
struct Threshold {
  Rect tiles;
  int side;
};

/// One tile of a marker, as far as walking goes.
struct Fixture {
  Point at;
  bool blocks;
  bool goal;          ///< a key or a chest, which a player has to get to
  bool flat = false;  ///< water or a rug, on which other things may stand
};
/// The top left tile.
Fixture fixture_of(const Marker& marker);
/// Adds each tile of its footprint.
void add_fixtures(std::vector<Fixture>& fixtures, const Marker& marker);
std::vector<Fixture> fixtures_of(const std::vector<Marker>& markers);

/// What lies in one room and opens into it.
struct Interior {
  Shape floor;
  std::vector<Fixture> fixtures;
  std::vector<Threshold> thresholds;  ///< of the doors that can be passed
  Shape secret_thresholds;            ///< the tiles of those whose doors are secret
};

Threshold threshold_of(const Plan& plan, const Door& door, Id room);
/// The thresholds of all doors of a room, sealed doors too.
std::vector<Threshold> thresholds_of(const Plan& plan, Id room);
/// A floor with a straight way to it from each threshold, within a box.
Shape with_ways_in(Shape floor, Rect box, const std::vector<Threshold>& thresholds);

/// The steps over a floor to one of its tiles, counted from 1.
Grid steps_to(const Shape& floor, Point goal);

/// Where a player can walk within a room.
class WalkableFloor {
 public:
  explicit WalkableFloor(const Interior& interior);

  /// Whether every door, key and chest can be walked to from every door.
  [[nodiscard]] bool unblocked() const { return unblocked_; }
  /// Whether a tile is on the floor that joins the doors, keys and chests, or else on the largest open
  /// stretch.
  [[nodiscard]] bool reached(Point tile) const { return main_ > 0 && parts_[tile] == main_; }

  /// Whether blocking a reached tile is sure to cut nothing off, judged by the tiles around it.
  [[nodiscard]] bool can_spare(Point tile) const;
  void block(Point tile) { parts_.set(tile, 0); }

 private:
  Grid parts_;  ///< the number of each open tile's stretch, from 1
  int main_ = 0;
  bool unblocked_ = true;
};

/// Keys and chests, which a player has to get to.
bool is_goal(const Marker& marker);

/// Where a key goes: the tile nearest to `wish` that is free and can be walked to. With no wish it goes to
/// the place of honour, with space behind it for an altar or a statue.
Point key_tile(const Interior& room, std::optional<Point> wish = std::nullopt);

}  // namespace warren
