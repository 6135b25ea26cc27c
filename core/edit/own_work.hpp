// Tells the designer's work from a generator's, on a map that cannot be generated again.
#pragma once

#include "warren/layout.hpp"

namespace warren {

/// A map of a recipe without what no generator makes: the names, notes, properties and unknown fields that
/// the recipe does not hold, and the markers that no rule, lock, cave or template has placed.
Plan without_own_work(Plan plan, const Recipe& recipe);

}  // namespace warren
