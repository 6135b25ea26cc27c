#pragma once

#include "warren/project.hpp"

namespace warren {

/// What a floor's stock depends on in a project that has a recipe. Each unique row belongs to one floor: the
/// one that keeps it, or else one that the project's seed draws among those that the row is for.
StockPlace stock_place_for(const Project& project, int floor);

/// A floor's budget, by its own settings, the ramp, or the project's settings.
int budget_of(const Project& project, int floor);

}  // namespace warren
