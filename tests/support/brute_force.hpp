// Random puzzles, and a player who tries every order of play with none of the solver's code.
#pragma once

#include <set>
#include <utility>

#include "core/base/random.hpp"
#include "core/solver/solver.hpp"
#include "warren/check.hpp"
#include "warren/project.hpp"

namespace warren::test {

/// One to three floors of a few rooms on a grid, with every sort of lock, door and stairs.
Project random_puzzle(Random& random);

using FloorRoom = std::pair<int, Id>;
struct Played {
  Verdict verdict;
  std::set<FloorRoom> reached;
};
Played play_every_order(const Project& project);
/// Whether a route can be played step by step, could still be won before its last step, and cannot after it.
bool strands_at_its_end(const Project& project, const std::vector<PlayStep>& route);

}  // namespace warren::test
