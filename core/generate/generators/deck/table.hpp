#pragma once

#include <functional>
#include <vector>

#include "core/base/random.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/geometry/grid.hpp"

namespace warren {

/// The bit of a side in a mask of doors.
constexpr unsigned side_bit(int side) {
  return 1U << static_cast<unsigned>(side);
}

enum class NextDoor { oldest, newest, random };

struct TableRules {
  Rect cells;                ///< the table, with the start card at (0,0)
  unsigned start_doors = 0;  ///< a bit a side, north first
  NextDoor next_door = NextDoor::oldest;
  bool best_fit = false;
  bool forward = false;  ///< doors that face west lead nowhere new
  int target_rooms = 0;
  friend bool operator==(const TableRules&, const TableRules&) = default;
};

/// From the parameters of the `deck` generator. `reach` bounds an unbounded table.
TableRules table_rules(const Params& params, Rect reach);
TableRules table_rules(const Params& params);

/// The cards of a deck in the order of one deal, as places in `Deck::kinds`.
void shuffle_deck(const Deck& deck, Random& random, std::vector<int>& order);

/// Cards laid door to door. The generator and the simulation both play on this, so they cannot disagree.
class Table {
 public:
  struct Doorway {
    Point cell;
    int side;
  };
  /// The masks have a bit a side.
  struct Laid {
    Point cell;
    int entrance = -1;  ///< the side that meets the door at which it was laid
    unsigned doors = 0;
    unsigned joined = 0;   ///< its doors that met open doors, the entrance too
    unsigned sealed = 0;   ///< its other doors that lead nowhere
    unsigned blocked = 0;  ///< its walls that neighbours' open doors now face
  };

  /// `usable` says which cells of the table may take a card; all, if it is empty.
  explicit Table(const TableRules& rules, std::function<bool(Point)> usable = {})
      : rules_(rules), usable_(std::move(usable)) {}

  void clear();
  /// A card that needs no door to lie at.
  Laid put(Point cell, unsigned doors);
  /// There must be an open door.
  Laid lay(CardShape shape, Random& random);
  /// In a cell that an open door faces, turned so that it has doors on some sides. It must be able to.
  Laid lay_at(Point cell, int entrance, unsigned needed, CardShape shape, Random& random);
  static bool can_turn(CardShape shape, unsigned needed);

  /// The oldest first.
  [[nodiscard]] const std::vector<Doorway>& open() const { return open_; }

 private:
  /// Which sides of a cell face an open door, and which face space for a card.
  struct Around {
    unsigned doors = 0;
    unsigned space = 0;
  };
  [[nodiscard]] Around around(Point cell) const;
  Laid settle(Point cell, unsigned doors, Around near);

  TableRules rules_;
  std::function<bool(Point)> usable_;
  Grid cards_;  ///< 0 for no card, else `present` and its open doors
  std::vector<Point> laid_;
  std::vector<Doorway> open_;
};

}  // namespace warren
