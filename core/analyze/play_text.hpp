// A walk through a puzzle, in words.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/solver/solver.hpp"
#include "warren/check.hpp"

namespace warren {

/// What a message calls a place, such as "room 4".
using PlaceNamer = std::function<std::string(int place)>;

struct ToldStranding {
  std::string message;
  /// A step for the start, and then one for each step of the walk. Each has its text and what is held.
  std::vector<PlayStep> steps;
};
/// `goal` is as in "the boss".
ToldStranding tell_stranding(const Puzzle& puzzle, const Stranding& stranded, const PlaceNamer& name_of,
                             std::string_view goal);

Things things_of(const Puzzle& puzzle, const std::vector<Puzzle::Need>& needs);

}  // namespace warren
