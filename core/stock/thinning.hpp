// Frees some of a floor's budget without stocking its rooms anew.
#pragma once

#include "core/stock/order.hpp"

namespace warren {

/// Whether clearly more rooms have no enemy or trap than the order asks for.
bool is_too_quiet(const Layout& layout, const StockOrder& order);

/// Takes enemies and traps out of the most dangerous unpinned rooms until the budget is kept, or none is left
/// to take. A group shrinks to its row's least count, and then goes whole. Bosses' rooms and guaranteed rows
/// stay.
void thin_stock(Layout& layout, const StockOrder& order);

}  // namespace warren
