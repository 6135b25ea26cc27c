#include "core/stock/order.hpp"

#include <algorithm>
#include <map>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/roles.hpp"
#include "core/params/values.hpp"
#include "core/stock/cells.hpp"

namespace warren {
namespace {

constexpr int most_stock_seeds = 999'999;

bool is_for_a_boss(const StockRow& row) {
  return names_room(row, role::boss) || names_room(row, role::miniboss);
}

/// Without a count, common enemies come in groups, and all else comes alone.
Range group_size(const StockRow& row) {
  constexpr int largest_group = 6;
  if (row.count) return {std::max(1, row.count->least()), row.count->most()};
  const bool alone =
      class_of(row.kind) != StockClass::enemy || row.guaranteed || row.unique || is_for_a_boss(row);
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
  for (const StockTable* table : tables_in_use(recipe.furnishing, theme)) {
    for (const StockRow& row : table->rows) {
      int& thing = namesakes_.try_emplace(lowercase(row.name), Namesake{&row}).first->second.thing;
      const Range count = group_size(row);
      if (count.max < count.min || !is_for_floor(row, place.floor, place.floors)) continue;
      if ((row.unique || is_boss_row(row)) && has_item(place.elsewhere, lowercase(row.name))) continue;
      const StockClass of = class_of(row.kind);
      if (thing < 0) thing = static_cast<int>(offers.size());
      const bool unbound = row.rooms.empty() && !is_for_a_boss(row);
      room_words.insert(row.rooms.begin(), row.rooms.end());
      if (row.rooms.empty() && !unbound) room_words.insert(row.kind);
      offers.push_back({table, &row, of, cost_of(row), is_danger(of, cost_of(row)), count, thing,
                        unbound || names_room(row, any_room), names_room(row, plain_rooms),
                        names_room(row, dead_end_rooms), names_room(row, corridor_rooms), is_boss_row(row)});
    }
  }
  for (const Offer& offer : offers) {
    if (offer.cost == 0 || (offer.of != StockClass::enemy && offer.of != StockClass::trap)) continue;
    Amount& cheapest = offer.of == StockClass::enemy ? cheapest_enemy_ : cheapest_trap_;
    if (cheapest == 0 || offer.cost < cheapest) cheapest = offer.cost;
  }
}

StockOrder::Namesake StockOrder::namesake_of(std::string_view name) const {
  const auto found = namesakes_.find(lowercase(name));
  return found != namesakes_.end() ? found->second : Namesake{nullptr};
}

std::optional<Charge> StockOrder::charge_for(const Marker& marker) const {
  const bool drawn = marker.rule.empty();
  if (drawn ? budget == 0 || !marker.gives.empty() || is_slot(marker) : !is_stock(marker))
    return std::nullopt;
  const MarkerFacts facts = marker_facts(marker.kind);
  Namesake named = namesake_of(marker.details.name);
  if (named.row == nullptr && facts.name.empty()) named = namesake_of(marker.kind);
  const StockClass of = class_of(drawn && named.row != nullptr ? named.row->kind : marker.kind);
  if (drawn && named.row == nullptr && (of == StockClass::other || facts.furniture)) return std::nullopt;
  const Amount usual = !drawn                    ? 0
                       : named.row != nullptr    ? cost_of(*named.row)
                       : of == StockClass::enemy ? cheapest_enemy_
                       : of == StockClass::trap  ? cheapest_trap_
                                                 : 0;
  const Field* cost = property_named(marker, cost_property);
  const bool boss = marker.kind == role::boss || marker.kind == role::miniboss ||
                    (named.row != nullptr && is_for_a_boss(*named.row));
  return Charge{of, cost != nullptr ? parse_amount(unquoted(cost->json)).value_or(usual) : usual, named.thing,
                boss && of == StockClass::enemy};
}

}  // namespace warren
