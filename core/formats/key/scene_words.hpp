#pragma once

#include <string>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// A few sentences on the markers of a room that have no name, such as "An altar stands against the north
/// wall, with two statues. Bones litter the floor." Empty if there is nothing to say.
std::string scene_in_words(const Room& room, const std::vector<const Marker*>& markers);

}  // namespace warren
