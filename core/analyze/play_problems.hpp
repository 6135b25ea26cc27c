// What the solver finds, as a level's problems.
#pragma once

#include <string>
#include <vector>

#include "core/analyze/level_puzzle.hpp"
#include "warren/check.hpp"

namespace warren {

struct FloorProblem {
  int floor;
  Problem problem;
};

/// Rooms out of reach, locks that stay shut or can be walked round, and how a player gets stuck. There are
/// none if the puzzle has no start.
std::vector<FloorProblem> play_problems(const LevelPuzzle& puzzle);
/// Whether `play_problems` is where a problem comes from.
bool is_play_problem(const Problem& problem);

/// Why the first lock that a player meets and cannot open stays shut, as a sentence; empty if there is none.
std::string first_shut_lock(const LevelPuzzle& puzzle, const std::vector<bool>& reached);

}  // namespace warren
