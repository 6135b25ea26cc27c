// Where a player gets to, through all of a project's floors.
#pragma once

#include <vector>

#include "warren/project.hpp"

namespace warren {

/// Whether a floor's problems may be fewer once the stairs from other floors are counted.
bool depends_on_other_floors(const std::vector<Problem>& alone);

/// A floor's problems as part of its project, from those that `find_problems` gives for it `alone`. A room
/// that is reached only by way of another floor is then no problem.
std::vector<Problem> problems_within(const Project& project, int floor, std::vector<Problem> alone);

}  // namespace warren
