// The rules of a puzzle, with everything that can be undone folded away.
//
// Taking a thing or opening a shortcut is a gain, and never does harm. Only two moves cannot be undone:
// spending things on a lock, and a drop through a one-way door. So a player is first settled: they take
// every gain from which they can come back. What is left to search are the spends and the drops.
#pragma once

#include <cstdint>
#include <vector>

#include "core/solver/puzzle.hpp"

namespace warren::solver {

using Flags = std::vector<bool>;

struct State {
  int zone;
  Flags gained;
  Flags spent;  ///< the locks that have used something up, and so stay open
  friend bool operator==(const State&, const State&) = default;
};

struct StateHash {
  std::size_t operator()(const State& state) const {
    return std::hash<Flags>()(state.gained) * 31 + std::hash<Flags>()(state.spent) * 1021 + state.zone;
  }
};

/// What a player keeps away from.
struct Restraint {
  Flags gains;         ///< those that they leave; empty for none
  bool goals = false;  ///< since play would end there
};

/// A player who has taken every gain that they can come back from.
struct Settled {
  State state;             ///< its zone is the lowest of `zones`, so that equal positions are equal states
  std::vector<int> zones;  ///< among which they can walk freely
  std::vector<int> gains;  ///< the new ones, in an order in which they can be taken
  std::vector<int> moves;  ///< the gates of the spends and drops that lead on
  std::vector<int> drops;  ///< the gates of all open one-way doors, even those that they can come back from
  bool at_goal = false;
};

/// Thrown when a puzzle has taken more work than it may.
struct OutOfBudget {};

class Game {
 public:
  /// A way from one zone to another, in one direction. Within a zone a player needs nothing to get anywhere.
  struct Gate {
    Arc arc;
    int from;
    int to;
  };
  struct Gain {
    int place;
    int shortcut = -1;  ///< its way; -1 for the things of a place
    std::vector<int> things;
  };

  /// The puzzle must have a start, and outlive this.
  explicit Game(const Puzzle& puzzle);

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] int zones() const { return static_cast<int>(gates_from_.size()); }
  [[nodiscard]] int zone_of(int place) const { return zone_[place]; }
  [[nodiscard]] const Gate& gate(int number) const { return gates_[number]; }
  [[nodiscard]] const std::vector<Gain>& gains() const { return gains_; }
  [[nodiscard]] bool has_drops() const { return has_drops_; }
  /// A way's place in `State::spent`, or -1 if it uses nothing up.
  [[nodiscard]] int spend_of(int way) const { return spend_of_[way]; }
  [[nodiscard]] State start() const;

  /// Gains that every player who gets to a zone has made. There may be more. The zone must be in reach.
  Flags sure_gains(int zone);
  /// Each call is charged to the budget.
  Settled settle(State state, const Restraint& restraint);
  /// The state just beyond a gate.
  [[nodiscard]] State after(State state, int gate) const;
  /// Allows more work, for a question that follows the verdict.
  void renew_budget();

 private:
  class Settler;

  void find_zones();
  void list_gains();
  void find_sure_gains();

  const Puzzle& puzzle_;
  std::vector<int> zone_;  ///< by place
  std::vector<bool> is_goal_;
  std::vector<Gate> gates_;
  std::vector<std::vector<int>> gates_from_;
  std::vector<std::vector<int>> gates_into_;
  std::vector<std::vector<int>> gates_needing_;  ///< by thing
  std::vector<Gain> gains_;
  std::vector<std::vector<int>> things_in_;  ///< the gains of each zone, shortcuts left out
  std::vector<int> gain_of_;                 ///< by way
  std::vector<int> spend_of_;                ///< by way
  std::vector<int> spends_;                  ///< their ways
  std::vector<std::uint64_t> sure_gains_;    ///< a row of bits for each zone, once they are asked for
  bool has_drops_ = false;
  std::int64_t budget_ = 0;
};

}  // namespace warren::solver
