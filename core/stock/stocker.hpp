#pragma once

#include <cstdint>
#include <vector>

#include "core/stock/order.hpp"

namespace warren {

enum class Stocking {
  again,      ///< other rooms may be stocked later
  new_level,  ///< the other rooms are pinned
  guaranteed_only
};

/// New stock for some rooms, which are places in `Plan::rooms`: for each, its markers, without ids. They
/// spend what the plan's present stock leaves of the budget.
std::vector<std::vector<Marker>> new_stock(const Plan& plan, const std::vector<int>& nodes,
                                           const StockOrder& order, std::uint64_t seed,
                                           Stocking how = Stocking::again);

/// If two orders differ only in notes and properties, gives the plan's stock the new ones where it stands.
/// Returns false, and changes nothing, if they differ in more.
bool reword_stock(Plan& plan, const StockOrder& had, const StockOrder& now);

/// The chance that a slot is filled, from its property `chance`: a share such as 0.5, or text such as "50%".
Chance chance_of_slot(const Marker& slot);

}  // namespace warren
