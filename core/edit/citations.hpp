// The room numbers that a designer's notes refer to.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "warren/project.hpp"

namespace warren {

/// The numbers that may be those of a floor's rooms: in its notes, and as "3-7" or "room 7 of floor 3" in any
/// other or in the introduction. Dice and amounts are none.
std::set<std::int64_t> cited_numbers(const Project& project, int floor);

/// A caveat that gives the new number for each `cited` one that differs in `after`. It is empty if none does.
std::string outdated_citations(const Layout& before, const Layout& after,
                               const std::set<std::int64_t>& cited);

}  // namespace warren
