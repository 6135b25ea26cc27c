#pragma once

#include <vector>

#include "warren/check.hpp"

namespace warren {

/// What is wrong with rooms, doors and markers as they lie, whatever the rest of the level is: overlaps,
/// missing walls, stray doors and markers, and rooms whose markers block the way. All are errors.
std::vector<Problem> geometry_problems(const Plan& plan);

/// The doors, rooms and corridors that a square body of some width cannot pass. All are warnings. The floors
/// must not overlap.
std::vector<Problem> narrow_places(const Plan& plan, int width);

/// The keys and chests that a square body of that width cannot get beside.
std::vector<Problem> goals_out_of_reach(const Plan& plan, int width);

}  // namespace warren
