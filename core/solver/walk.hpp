// Turns the solver's moves between zones into steps from place to place.
#pragma once

#include <vector>

#include "core/solver/game.hpp"
#include "core/solver/solver.hpp"

namespace warren::solver {

/// What a player does between one spend or drop and the next.
struct Stay {
  int gate;  ///< by which they arrive; -1 at the start
  std::vector<int> gains;
};

/// With `to_goal`, the walk goes on to the nearest goal. Otherwise it keeps clear of goals that end play.
Walk walk_through(const Game& game, const std::vector<Stay>& stays, bool to_goal);
State state_after(const Game& game, const std::vector<Stay>& stays);

}  // namespace warren::solver
