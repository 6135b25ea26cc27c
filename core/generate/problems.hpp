#pragma once

#include <vector>

#include "warren/check.hpp"

namespace warren {

/// `find_problems` for a floor that a player also enters from other floors, at the nodes `arrivals`.
std::vector<Problem> find_problems(const Layout& layout, const std::vector<int>& arrivals);

}  // namespace warren
