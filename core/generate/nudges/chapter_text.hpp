#pragma once

#include <string>

#include "warren/layout.hpp"

namespace warren {

/// A sentence on a change of the recipe and what it did to the map, such as "Rooms goes from 16 to 17: room
/// 17 is added."
std::string chapter_text(const Recipe& had, const Recipe& wanted, const Plan& before, const Plan& after);

}  // namespace warren
