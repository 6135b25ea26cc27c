// What a recipe asks of a floor's stock.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/params/param.hpp"
#include "core/stock/tables.hpp"

namespace warren {

inline constexpr std::string_view budget_key = "budget";
inline constexpr std::string_view quiet_key = "quiet_rooms";
inline constexpr std::string_view stock_seed_key = "stock_seed";

std::vector<Param> stock_params();
bool is_stock_key(std::string_view key);
/// The values of `stock_params`. It is empty if there is no budget, and so no stock.
Params stock_settings_of(const Params& params);

/// A floor spends at least so much of its budget.
constexpr Amount least_spending(Amount budget) {
  return (budget * 85 + 99) / 100;
}

/// A row that a floor may use.
struct Offer {
  const StockTable* table;
  const StockRow* row;
  StockClass of;
  Amount cost;
  bool danger;
  Range count;  ///< of one group
  int thing;    ///< the place of the first offer of this name
  // Where it may go in rooms whose role or purpose its row does not name.
  bool in_any_room = false;
  bool in_plain_rooms = false;
  bool in_dead_ends = false;
  bool in_corridors = false;
  bool boss = false;  ///< a room gets one such group at most

  /// What its smallest group costs.
  [[nodiscard]] Amount price() const { return cost * count.min; }
};

/// What a marker takes of the budget.
struct Charge {
  StockClass of;
  Amount cost;
  int thing;  ///< as in `Offer`; -1 if the floor has no offer of its name
  bool boss;  ///< it is what a boss's or a mini-boss's room asks for
};

struct StockOrder {
  /// The recipe and the theme, which may be null, must outlive this object. `params` stand for the recipe's.
  StockOrder(const Recipe& recipe, const Params& params, const Theme* theme);

  /// Of stock, and of the enemies, traps and treasure that a designer drew. Those cost what their property
  /// says, or else the row of their name or kind. Any other danger costs what the cheapest of its class does.
  [[nodiscard]] std::optional<Charge> charge_for(const Marker& marker) const;

  Amount budget;
  Chance quiet;
  int passage;
  int variation;                          ///< of the dice
  std::vector<Offer> offers;              ///< none without a budget
  std::set<std::string_view> room_words;  ///< by which the offers ask for rooms

 private:
  struct Namesake {
    const StockRow* row;
    int thing = -1;
  };
  [[nodiscard]] Namesake namesake_of(std::string_view name) const;

  std::map<std::string, Namesake> namesakes_;  ///< of all floors, by their names in lower case
  Amount cheapest_enemy_ = 0;
  Amount cheapest_trap_ = 0;
};

}  // namespace warren
