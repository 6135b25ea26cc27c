// What a floor's stock costs, and where it falls short of its recipe.
#pragma once

#include <vector>

#include "core/stock/order.hpp"
#include "warren/check.hpp"

namespace warren {

/// What stock costs, as danger and as treasure.
struct Spending {
  Amount danger = 0;
  Amount treasure = 0;
  int treasures = 0;  ///< how many markers, also free ones

  [[nodiscard]] Amount all() const { return danger + treasure; }
};
/// Of stock alone.
Spending spending_of(const Plan& plan);
/// Of all that counts against the layout's budget.
Spending spending_of(const Layout& layout);
/// The same for each place in `Plan::rooms`.
std::vector<Spending> spending_by_room(const Layout& layout);

/// The rooms on the shortest way from the start to the nearest boss, or else to the farthest room, as places
/// in `Plan::rooms`.
std::vector<int> way_to_the_boss(const Plan& plan);

/// Of a layout with a recipe: a budget that is not met, and guaranteed rows that are missing.
std::vector<Problem> stock_shortfalls(const Layout& layout);
/// Those, and rows for rooms that no level can have. What removed rooms have taken of the budget is no
/// problem.
std::vector<Problem> stock_problems(const Layout& layout);

}  // namespace warren
