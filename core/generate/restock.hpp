// Replaces and moves the stock of a finished map. No room moves, and no furniture.
#pragma once

#include <cstdint>
#include <vector>

#include "core/generate/placed_markers.hpp"

namespace warren {

/// Gives some rooms (in order of id) new stock, for what the others leave of the budget. Furniture stays, and
/// so does the stock of a room with `keeps_contents`.
Layout restocked(Layout layout, const std::vector<Id>& rooms, std::uint64_t seed);
/// Every room, as the recipe stocks it.
Layout restocked(Layout layout);

/// Takes out the stock that a room had `before` its floor changed, and that now stands in no room or is gone.
StockByRoom lift_stranded_stock(const Plan& before, Plan& plan);
/// Puts stock back into its rooms, where it stood or else where there is space. A marker whose id has been
/// taken gets a new one, of at least `fresh_id`.
void lay_stock_again(Layout& layout, StockByRoom stock, Id fresh_id, std::uint64_t seed);

}  // namespace warren
