// A level with its geometry left out: places, the ways between them, and the things that open those.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Places, ways and things go by their numbers, from 0.
struct Puzzle {
  struct Need {
    int thing;
    int count;
    friend auto operator<=>(const Need&, const Need&) = default;
  };
  struct Way {
    int from;
    int to;
    std::vector<Need> needs;
    bool one_way = false;
    bool shortcut = false;  ///< with `one_way`: once passed, it leads both ways
    bool secret = false;    ///< no obstacle, but a walk avoids it where it can
    bool stairs = false;
    int source = -1;  ///< the number of its door or edge, for whoever built the puzzle
  };
  /// The things of one place are taken together, or left together.
  struct Gift {
    int place;
    int thing;
  };

  int places = 0;
  int start = -1;
  std::vector<int> goals;
  /// False if a player may turn back at a goal, as at stairs. The goal must then stay in reach.
  bool goal_ends_play = true;
  std::vector<Way> ways;
  std::vector<Gift> gifts;
  std::vector<int> brought;  ///< the things that a player has at the start
  std::vector<std::string> names;
  std::vector<bool> used_up;

  /// The number of a thing, which is added if it is new.
  int thing(const std::string& name);
  /// A lock that names nothing needs the thing with the empty name, which no marker gives.
  std::vector<Need> needs(const Things& things, bool is_lock);
  /// Each end of stairs has its own lock. `back` is null for stairs that lead one way.
  void add_stairs(Way there, const Way* back);

  [[nodiscard]] bool spends(const Way& way) const;

 private:
  std::map<std::string, int> numbers_;
};

/// How far a player could get if nothing were ever used up, and no one-way door ever stood in the way of
/// fetching a key. No order of play gets farther.
struct UnlockOrder {
  static constexpr int never = -1;
  /// For each place, how many locks had been opened when it was reached.
  std::vector<int> wave;
  /// `opened[i]` is the way that leads into wave i + 1.
  std::vector<int> opened;
  /// For each place, whether it was reached.
  [[nodiscard]] std::vector<bool> reached() const;
};
UnlockOrder unlock_order(const Puzzle& puzzle);

/// A way as it is met from one of its ends.
struct Arc {
  int way;
  int to;
  bool backward;
};
/// For each place, its ways. A one-way way is left out at its far end, unless it is a shortcut.
std::vector<std::vector<Arc>> arcs_of(const Puzzle& puzzle);

/// With no lock that uses something up and no one-way door, the order of play makes no difference.
bool order_matters(const Puzzle& puzzle);
/// Whether a way is a lock that a player gets to, and that leads to a place which nobody reaches.
bool stays_shut(const Puzzle::Way& way, const std::vector<bool>& reached);
bool meets(const std::vector<int>& held, const std::vector<Puzzle::Need>& needs);
/// How many of each thing a player has at the start.
std::vector<int> held_at_start(const Puzzle& puzzle);

}  // namespace warren
