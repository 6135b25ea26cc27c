#include "core/stock/order.hpp"

#include <algorithm>
#include <map>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/params/roles.hpp"
#include "core/params/values.hpp"
#include "core/stock/cells.hpp"

namespace warren {
namespace {

constexpr int most_stock_seeds = 999'999;

/// Without a count, common enemies come in groups, and all else comes alone.
Range group_size(const StockRow& row) {
  constexpr int largest_group = 6;
  if (row.count) return {std::max(1, row.count->least()), row.count->most()};
  const bool alone = class_of(row.kind) != StockClass::enemy || row.guaranteed || row.unique ||
                     names_room(row, role::boss) || names_room(row, role::miniboss);
  return {1, alone ? 1 : largest_group};
}

}  // namespace

std::vector<Param> stock_params() {
  std::vector<Param> params{
      number_param(
          budget_key, "Budget",
          "What a floor's enemies, traps and treasure cost together, by the tables of the Stock tab. A "
          "floor spends at least 85% of it, and never more. With 0, nothing is stocked.",
          0, {.limits = {0, largest_amount}, .slider_max = 200, .zero_means = "no stock"}),
      chance_param(quiet_key, "Quiet rooms",
                   "The share of rooms that get no enemy or trap, besides the start.", 30),
      number_param(stock_seed_key, "Stock seed",
                   "Another number gives the same rooms and furniture other stock.", 0,
                   {.limits = {0, most_stock_seeds}, .slider_max = 50})};
  for (Param& param : params) param.effect = Effect::contents;
  return params;
}

bool is_stock_key(std::string_view key) {
  return key == budget_key || key == quiet_key || key == stock_seed_key;
}

Params stock_settings_of(const Params& params) {
  Params settings;
  if (value_or(params, budget_key, 0) == 0) return settings;
  for (const std::string_view key : {budget_key, quiet_key, stock_seed_key, contents_seed_key}) {
    if (const auto found = params.find(key); found != params.end()) settings.insert(*found);
  }
  return settings;
}

StockOrder::StockOrder(const Recipe& recipe, const Params& params, const Theme* theme)
    : budget(value_or(params, budget_key, 0) * amount_of_one),
      quiet(value_or(params, quiet_key, Chance{})),
      passage(value_or(params, passage_key, 1)),
      variation(value_or(params, stock_seed_key, 0) +
                (most_stock_seeds + 1) * (value_or(params, contents_seed_key, 0) % 2000)) {
  if (budget == 0) return;
  const StockPlace& place = recipe.stock_place;
  std::map<std::string, int> things;
  for (const StockTable* table : tables_in_use(recipe.furnishing, theme)) {
    for (const StockRow& row : table->rows) {
      const Range count = group_size(row);
      if (count.max < count.min || !is_for_floor(row, place.floor, place.floors)) continue;
      if (row.unique && has_item(place.elsewhere, lowercase(row.name))) continue;
      const StockClass of = class_of(row.kind);
      const int thing =
          things.try_emplace(lowercase(row.name), static_cast<int>(offers.size())).first->second;
      const bool unbound =
          row.rooms.empty() && !names_room(row, role::boss) && !names_room(row, role::miniboss);
      offers.push_back({table, &row, of, cost_of(row), is_danger(of, cost_of(row)), count, thing,
                        unbound || names_room(row, any_room), names_room(row, plain_rooms),
                        names_room(row, dead_end_rooms), names_room(row, corridor_rooms)});
    }
  }
}

}  // namespace warren
