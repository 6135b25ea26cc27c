#pragma once

#include <vector>

#include "warren/check.hpp"

namespace warren {

/// What is wrong with rooms, doors and markers as they lie, whatever the rest of the level is: overlaps,
/// missing walls, stray doors and markers, and rooms whose markers block the way. All are errors.
std::vector<Problem> geometry_problems(const Plan& plan);

}  // namespace warren
