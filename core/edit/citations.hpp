// The room numbers that a designer's notes refer to.
#pragma once

#include <cstdint>
#include <set>

#include "warren/project.hpp"

namespace warren {

/// The numbers in a floor's notes that may be those of its rooms. Dice and amounts are not.
std::set<std::int64_t> cited_numbers(const Layout& layout);
/// Those, and the numbers in references such as "3-7" to that floor, from any floor or the introduction.
std::set<std::int64_t> cited_numbers(const Project& project, int floor);

}  // namespace warren
