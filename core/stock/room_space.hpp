#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/random.hpp"
#include "core/model/clearance.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/stock/tables.hpp"

namespace warren {

/// The vacant tiles of one room, and the choice among them for each kind of thing. Nothing that is put here
/// blocks a way, or is out of a wide body's reach.
class RoomSpace {
 public:
  /// `interior` must outlive this object.
  RoomSpace(const Interior& interior, int passage);

  /// The tiles that were vacant at first, and are well clear of the doors.
  [[nodiscard]] int clear_tiles() const { return clear_; }
  /// Those, and the others that do not touch a door.
  [[nodiscard]] int usable_tiles() const { return usable_; }

  /// Adds up to so many copies of a marker. Enemies stand together, treasure takes the place of honour, traps
  /// lie on the way in, and anything else falls by chance.
  void put(Marker marker, int count, Random& random, std::vector<Marker>& markers);
  /// The next enemies gather at the place of honour, as a boss does.
  void gather_at_honour();

 private:
  struct Tile {
    Point at;
    int nearness;  ///< 0 if it is well clear of the doors, up to 2 if it touches one; -1 once it is taken
    std::int64_t rank;  ///< how little it suits the thing in hand. No two are equal
  };

  std::uint8_t& cell(Point p) { return vacant_[(p.y - box_.y) * box_.w + p.x - box_.x]; }
  /// Calls `change` with the cell of each tile of a rect, as far as it is in the box.
  template <class Change>
  void change_cells(Rect r, Change change);
  WalkableFloor& walkable();
  /// They are reached and hold nothing, outside the doorways. Where water or rugs cover a third of the floor,
  /// their tiles count too.
  void find_vacant_tiles();
  [[nodiscard]] Point meeting_place(Random& random);
  void rank_tiles(StockClass of, Random& random);
  /// False if a thing there would be in the way, or out of reach.
  bool take(Fixture fixture);
  bool keeps_wide_ways(Fixture fixture);
  void keep_usable(Fixture fixture);

  const Interior& interior_;
  int passage_;
  std::optional<WalkableFloor> walkable_;  ///< made on first use, since few things block a way
  Rect box_;                               ///< the floor's, with its walls
  std::vector<std::uint8_t> vacant_;       ///< 1 more than the nearness of each of `tiles_`, and 0 elsewhere
  int clear_ = 0;
  int usable_ = 0;
  Grid needed_;                   ///< the tiles from which a chest that blocks the way is used
  std::vector<Tile> tiles_;       ///< the vacant ones
  std::optional<Point> meeting_;  ///< where the enemies stand
  int gathered_ = 0;              ///< how many stand there

  // Only for passages of more than a tile.
  Interior filled_;
  std::vector<Point> goals_;
  std::optional<Clearance> at_first_;
  Grid lanes_;
};

}  // namespace warren
