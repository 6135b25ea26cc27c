#pragma once

#include <vector>

#include "warren/check.hpp"

namespace warren {

/// What is wrong with a map, whatever its recipe asks for. A player also enters it at the nodes `arrivals`.
std::vector<Problem> map_problems(const Layout& layout, const std::vector<int>& arrivals);

}  // namespace warren
