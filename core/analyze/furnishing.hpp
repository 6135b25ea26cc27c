#pragma once

#include <vector>

#include "warren/check.hpp"

namespace warren {

/// Of a layout with a recipe: templates that cannot be used, rooms that no template fits, and templates and
/// contents for a role that nothing gives out.
std::vector<Problem> furnishing_problems(const Layout& layout);

}  // namespace warren
