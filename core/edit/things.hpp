// Edits of the things that all floors share. Each throws Error with the reason why it cannot be done.
#pragma once

#include <string>
#include <vector>

#include "warren/project.hpp"

namespace warren {

/// `set_needs`, which also pins the rooms on other floors that give what is needed.
Project with_needs(Project project, int floor, Id door, Things needs);
/// `set_gives`. If the marker gave the only thing of its name, the locks of all floors follow.
Project with_gift(Project project, int floor, Id marker, const std::string& thing);
Project with_used_up(Project project, const std::string& thing, bool used_up);
/// For stairs to another floor. They lead from the floor `from` only, or with -1 both ways.
Project with_one_way_stairs(Project project, int floor, Id stairs, int from);

}  // namespace warren
