// What becomes of a floor's stock when a slider changes its map.
#pragma once

#include "warren/layout.hpp"

namespace warren {

/// The budget for what is stocked after a nudge. Removed rooms take their part with them, so that the rooms
/// that stay get no heavier; only the dearest one's is left, for a role that has moved.
int budget_after_nudge(const Plan& before, const Layout& layout);

/// Stocks the rooms that are new or whose stock is in the way, and brings back guaranteed rows. Only a floor
/// that has lost no room is stocked anew as a whole: if it has grown much, or no longer meets its budget.
Layout with_stock_after_nudge(const Plan& before, Layout layout);

}  // namespace warren
