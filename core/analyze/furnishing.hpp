#pragma once

#include <vector>

#include "warren/check.hpp"

namespace warren {

/// Rooms and templates whose markers block the way, and rooms that no template fits.
/// `homes` is what `marker_nodes` gives.
std::vector<Problem> furnishing_problems(const Layout& layout, const std::vector<int>& homes);

}  // namespace warren
