// The room numbers that a designer's notes refer to.
#pragma once

#include <cstdint>
#include <set>

#include "warren/project.hpp"

namespace warren {

/// The numbers in a floor's notes that may be those of its rooms. Dice and amounts are not.
std::set<std::int64_t> cited_numbers(const Layout& layout);
/// The same for a floor of a project, where "3-7" on any floor or in the introduction is room 7 of floor 3.
std::set<std::int64_t> cited_numbers(const Project& project, int floor);

}  // namespace warren
