// Play through all of a project's floors.
#pragma once

#include <vector>

#include "core/analyze/play_problems.hpp"
#include "warren/project.hpp"

namespace warren {

/// For each floor, the first and the last of the floors that have to be judged together with it. Two floors
/// can be judged apart if nothing joins them but plain main stairs: no other stairs, and no thing that a lock
/// needs. That keeps the solver's work from multiplying with each floor.
std::vector<Range> floors_played_together(const Project& project);

LevelPuzzle puzzle_of(const Project& project, Range floors);

/// A floor's problems as part of its project. `alone` is what `find_problems` gives for the floor. `together`
/// has the `play_problems` of the floors that are judged with it, and is null if there are no others.
std::vector<Problem> problems_within(int floor, std::vector<Problem> alone,
                                     const std::vector<FloorProblem>* together);

/// The things that any floor counts as used up.
Things used_up_in(const Project& project);
/// The names in `used_up`, which is sorted, that a floor gives or needs but does not list as used up.
Things missing_used_up(const Layout& floor, const Things& used_up);
/// Tells each floor which of its things the other floors count as used up.
void complete_used_up(Project& project);

}  // namespace warren
