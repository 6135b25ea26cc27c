// Questions about a puzzle that depend on the order of play.
#pragma once

#include <optional>
#include <vector>

#include "core/solver/puzzle.hpp"

namespace warren {

enum class Verdict {
  safe,     ///< every order of play can still win, or there is no goal
  strands,  ///< some order wins, and some order can no longer win
  unwinnable,
  unknown,  ///< the budget ran out
};
Verdict judge(const Puzzle& puzzle);

/// For each place, whether some order of play gets there. Nothing if the budget runs out.
std::optional<std::vector<bool>> places_in_reach(const Puzzle& puzzle);

/// Whether it is proved that no player gets stuck, and that every place can be reached.
bool is_safe_and_whole(const Puzzle& puzzle);

struct WalkedRound {
  std::vector<int> locks;  ///< as numbers of ways, in order
  bool complete = true;    ///< false if the budget ran out, so that there may be more
};
/// The locks whose two sides can both be reached without what they need.
WalkedRound locks_walked_round(const Puzzle& puzzle);

/// Passing a way into a place, or with a way of -1, taking the things that lie in the place.
struct WalkStep {
  int place;
  int way = -1;
};
using Walk = std::vector<WalkStep>;

/// A walk from the start to a goal that fetches only what it needs. Empty if none was found.
Walk winning_walk(const Puzzle& puzzle);

struct Stranding {
  Walk walk;                         ///< its last step is the one that cannot be made good
  std::vector<Puzzle::Gift> missed;  ///< the things with which the player could still have won
};
/// For a puzzle that `strands`: the shortest of the walks that were found. None takes a needless thing.
Stranding stranding(const Puzzle& puzzle);

}  // namespace warren
