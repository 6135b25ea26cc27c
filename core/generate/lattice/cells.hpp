#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/disjoint_sets.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/geometry/grid.hpp"
#include "core/params/param.hpp"

namespace warren {

/// `cell_width`, `cell_height`, `gap_x` and `gap_y`, with a new recipe's cell size.
std::vector<Param> lattice_params(int cell_width, int cell_height);
Lattice lattice_of(const Params& params);

/// The tiles that a block of cells covers, outer walls included.
Rect walled_extent(const Lattice& lattice, Rect cells);

/// The lattice of a recipe. Throws Error if its cells are narrower than its passages.
Lattice checked_lattice(const Context& context);
/// The cells that keep the layout within the size limit: centred on (0,0), or else on the pins.
Rect reachable_cells(const Lattice& lattice, const Plan& kept);

/// A draft seen as a lattice: what lattice generators share. Every cell that a room touches is taken.
class Cells {
 public:
  /// Rooms go only into the cells of `range`.
  Cells(Draft& draft, Rect range);

  [[nodiscard]] Rect range() const { return range_; }
  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  /// 0 if no room touches the cell.
  [[nodiscard]] Id room(Point cell) const { return std::max(0, taken_[cell]); }
  [[nodiscard]] bool free(Point cell) const;
  [[nodiscard]] int neighbours(Point cell) const;
  [[nodiscard]] Rect floor(Point cell) const;

  /// Whether some free cells can be one room.
  bool can_merge(const std::vector<Point>& cells);
  Id add_room(const std::vector<Point>& cells, std::string_view role = {});

  /// The free cell nearest to the middle that touches no more than so many rooms.
  std::optional<Point> nearest_free(int most_neighbours = 4);
  /// Returns the start's cell, and adds the start unless it is pinned. A new start goes where a level of
  /// `rooms` can reach the pins, or else nearest to (0,0). See `Stride` for `depth_percent`.
  std::optional<Point> begin(int rooms, int depth_percent, const std::function<bool(Point)>& suits = {});

  /// Whether a room is on the lattice.
  [[nodiscard]] bool aligned(Id room) const;
  /// Whether there is a place for a door to the room on one side, once `cell` holds a room.
  bool wall_allows(Point cell, int side);
  /// Whether a door fits there and neither room is reserved.
  bool can_connect(Point cell, int side);
  /// Whether a new room may grow from the one on one side, without a corridor having to go round to it.
  bool may_grow(Point cell, int side);
  /// Joins the rooms of two cells in the middle of their walls, unless they are joined already.
  bool connect(Point cell, int side, DoorKind kind = DoorKind::door) {
    return can_connect(cell, side) && join(cell, side, kind);
  }
  /// `connect`, even if a room is reserved.
  bool enter(Point cell, int side, DoorKind kind = DoorKind::door) {
    return wall_allows(cell, side) && join(cell, side, kind);
  }

  /// Digs the corridors of the connections that cross a gap. They wait until here, so that rooms
  /// have the same ids whatever the gaps are.
  void bridge_gaps();

 private:
  struct Bridge {
    Point cell;
    int side;
    DoorKind kind;
  };

  void take(Rect tiles, int by);
  bool join(Point cell, int side, DoorKind kind);
  /// The tiles from one cell's floor to the next one's, both left out.
  [[nodiscard]] Rect between(Point cell, int side) const;
  /// A room's place in `parts_` and `zones_`, which it is given on first use.
  int slot(Id room);
  /// Returns false for a door that would lead round a kept lock. Records any other door.
  bool keeps_locks(Id a, Id b);

  Draft& draft_;
  Lattice lattice_;
  Rect range_;
  Point middle_;
  Grid taken_;                             ///< a room's id, or -1 where nothing may be built
  std::vector<std::pair<Id, Id>> joined_;  ///< pairs of rooms with a door between them, in order
  std::vector<Bridge> bridges_;
  std::array<int, 5> rings_searched_{};  ///< by `nearest_free`, for each number of neighbours
  bool irregular_;                       ///< whether there is anything that does not follow the lattice
  // Used only around kept locks.
  std::map<Id, int> slots_;
  DisjointSets parts_{0};
  DisjointSets zones_{0};
};

/// Why `Cells::begin` gave nothing.
Setback no_cell_for_start();

}  // namespace warren
