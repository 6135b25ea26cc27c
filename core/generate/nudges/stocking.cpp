#include "core/generate/nudges/stocking.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "core/base/lists.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/pipeline.hpp"
#include "core/generate/restock.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"
#include "core/stock/spending.hpp"
#include "core/stock/stocker.hpp"
#include "core/stock/thinning.hpp"

namespace warren {
namespace {

/// An old plan under the present recipe.
Layout under_recipe_of(const Layout& layout, const Plan& plan) {
  Layout old{.recipe = layout.recipe};
  static_cast<Plan&>(old) = plan;
  return old;
}

/// A room's stock, from the corner of its floor if that has only moved.
std::vector<Marker> stock_carried(const Plan& before, const RoomContents& contents, int old,
                                  const Room& now) {
  const Shape& floor = before.rooms[old].rects;
  const Point by = corner(bounds(now.rects)) - corner(bounds(floor));
  const bool moved = shifted(floor, by) == now.rects;
  std::vector<Marker> stock;
  for (const int place : contents.markers(old)) {
    if (before.markers[place].rule != stock_rule) continue;
    Marker& thing = stock.emplace_back(before.markers[place]);
    if (moved) thing.at = thing.at + by;
  }
  return stock;
}

/// Gives the rooms that have kept their roles the stock that they had. Returns the other rooms.
std::vector<Id> restore_stock(const Plan& before, Layout& layout, std::uint64_t seed) {
  const RoomContents had(before);
  const RoomContents now(layout);
  std::vector<Id> others;
  std::vector<Id> replaced;
  StockByRoom carried;
  for (int node = 0; node < std::ssize(layout.rooms); ++node) {
    const Room& room = layout.rooms[node];
    const int old = index_of(before.rooms, room.id);
    if (old < 0 || before.rooms[old].role != room.role) {
      others.push_back(room.id);
      continue;
    }
    if (room.keeps_contents) continue;
    carried[room.id] = stock_carried(before, had, old, room);
    for (const int place : now.markers(node)) {
      if (layout.markers[place].rule == stock_rule) replaced.push_back(layout.markers[place].id);
    }
  }
  std::ranges::sort(replaced);
  std::erase_if(layout.markers,
                [&](const Marker& marker) { return std::ranges::binary_search(replaced, marker.id); });
  lay_stock_again(layout, std::move(carried), next_id(before.markers), seed);
  return others;
}

void add_guaranteed_stock(Layout& layout, std::uint64_t seed) {
  std::vector<int> nodes;
  for (int node = 0; node < std::ssize(layout.rooms); ++node) {
    if (!layout.rooms[node].keeps_contents) nodes.push_back(node);
  }
  const StockOrder order(*layout.recipe, layout.recipe->params, theme_of(layout));
  for (std::vector<Marker>& stock : new_stock(layout, nodes, order, seed, Stocking::guaranteed_only)) {
    for (Marker& marker : stock) {
      marker.id = next_id(layout.markers);
      layout.markers.push_back(std::move(marker));
    }
  }
}

/// Removed rooms take their part of the budget with them. The dearest one's is left, for a role that has
/// moved.
int budget_after_nudge(const Plan& before, const Layout& layout) {
  const int budget = value_or(layout.recipe->params, budget_key, 0);
  if (count_rooms(layout) >= count_rooms(before)) return budget;
  const std::vector<Spending> spent = spending_by_room(under_recipe_of(layout, before));
  Amount staying = 0;
  Amount dearest_gone = 0;
  for (std::size_t node = 0; node < spent.size(); ++node) {
    if (index_of(layout.rooms, before.rooms[node].id) >= 0) {
      staying += spent[node].all();
    } else {
      dearest_gone = std::max(dearest_gone, spent[node].all());
    }
  }
  return static_cast<int>(
      std::clamp<Amount>((staying + dearest_gone + amount_of_one - 1) / amount_of_one, 1, budget));
}

Layout restocked_for(Layout layout, const std::vector<Id>& rooms, int budget, std::uint64_t seed) {
  const Value own = std::exchange(layout.recipe->params[std::string(budget_key)], budget);
  layout = restocked(std::move(layout), rooms, seed);
  layout.recipe->params[std::string(budget_key)] = own;
  return layout;
}

/// If the budget was spent before the new `rooms` came, they are quiet. Once too many rooms are, the new ones
/// get their share, and the most dangerous rooms pay for it.
Layout with_danger_shared(const Plan& before, Layout layout, const std::vector<Id>& rooms,
                          std::uint64_t seed) {
  const Recipe& recipe = *layout.recipe;
  const StockOrder order(recipe, recipe.params, theme_of(layout));
  const int added = count_rooms(layout) - count_rooms(before);
  if (added <= 0) return layout;
  // The enemies that are drawn in new templates are paid for in the same way.
  if (spending_of(under_recipe_of(layout, before)).all() <= order.budget) thin_stock(layout, order);
  if (!is_too_quiet(layout, order)) return layout;
  const std::int64_t budget = value_or(recipe.params, budget_key, 0);
  Layout shared =
      restocked_for(layout, rooms, static_cast<int>(budget + 1 + budget * added / count_rooms(layout)), seed);
  thin_stock(shared, order);
  return spending_of(shared).all() <= order.budget ? shared : layout;
}

}  // namespace

Layout with_stock_after_nudge(const Plan& before, Layout layout) {
  if (stock_settings_of(layout.recipe->params).empty()) return layout;
  const std::uint64_t seed = working_seed(*layout.recipe).number();
  const int budget = value_or(layout.recipe->params, budget_key, 0);
  const std::vector<Id> rooms = restore_stock(before, layout, seed);
  const int left = budget_after_nudge(before, layout);
  layout = with_danger_shared(before, restocked_for(std::move(layout), rooms, left, seed), rooms, seed);
  add_guaranteed_stock(layout, seed);
  if (count_rooms(layout) < count_rooms(before) || stock_shortfalls(layout).empty()) return layout;
  const Amount spent_before = spending_of(under_recipe_of(layout, before)).all();
  const bool was_met =
      spent_before >= least_spending(budget * amount_of_one) && spent_before <= budget * amount_of_one;
  return was_met ? restocked(std::move(layout)) : layout;
}

}  // namespace warren
