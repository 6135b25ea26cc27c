// What becomes of a floor's stock when a slider changes its map.
#pragma once

#include "warren/layout.hpp"

namespace warren {

/// Rooms that stay keep their stock, which steps aside for new doors and furniture. Removed rooms take theirs
/// with them, but for guaranteed rows. New rooms and those with another role are stocked. Only a floor that
/// has lost no room is stocked anew as a whole: if it has grown much, or no longer meets its budget.
Layout with_stock_after_nudge(const Plan& before, Layout layout);

}  // namespace warren
