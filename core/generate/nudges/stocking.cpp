#include "core/generate/nudges/stocking.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/analyze/keys.hpp"
#include "core/base/buckets.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/pipeline.hpp"
#include "core/generate/refurnish.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"
#include "core/stock/spending.hpp"
#include "core/stock/stocker.hpp"

namespace warren {
namespace {

/// An old plan under the present recipe.
Layout under_recipe_of(const Layout& layout, const Plan& plan) {
  Layout old{.recipe = layout.recipe};
  static_cast<Plan&>(old) = plan;
  return old;
}

/// Whether a new door or marker has come where a thing stands, or the thing now blocks a way.
bool is_displaced(const Marker& thing, const Interior& had, const Interior& now, int passage) {
  const auto is_new_door_at = [&](const Threshold& door) {
    return std::ranges::count(had.thresholds, door.tiles, &Threshold::tiles) == 0 &&
           inflated(door.tiles, passage - 1).contains(thing.at);
  };
  const auto things_at = [&](const Interior& room) {
    return std::ranges::count_if(room.fixtures,
                                 [&](Fixture each) { return each.at == thing.at && !each.flat; });
  };
  return std::ranges::any_of(now.thresholds, is_new_door_at) ||
         things_at(now) > std::max<std::ptrdiff_t>(1, things_at(had)) ||
         (blocks_way(thing) &&
          (!WalkableFloor(now).unblocked() || (passage > 1 && !Clearance(now, passage).passable())));
}

std::vector<Id> rooms_to_stock(const Plan& before, const Layout& layout) {
  const std::vector<int> homes = marker_nodes(layout);
  const Buckets contents(layout.rooms.size(), homes);
  const std::vector<Interior> now = interiors(layout, homes);
  const std::vector<Interior> had = interiors(before, marker_nodes(before));
  const int passage = passage_width(layout);
  std::vector<Id> rooms;
  for (int node = 0; node < std::ssize(now); ++node) {
    const int old = index_of(before.rooms, layout.rooms[node].id);
    const auto has_to_go = [&](int place) {
      return is_stock(layout.markers[place]) &&
             is_displaced(layout.markers[place], had[old], now[node], passage);
    };
    if (old < 0 || std::ranges::any_of(contents[node], has_to_go)) rooms.push_back(layout.rooms[node].id);
  }
  return rooms;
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

}  // namespace

int budget_after_nudge(const Plan& before, const Layout& layout) {
  const int budget = value_or(layout.recipe->params, budget_key, 0);
  if (budget == 0 || count_rooms(layout) >= count_rooms(before)) return budget;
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

Layout with_stock_after_nudge(const Plan& before, Layout layout) {
  if (stock_settings_of(layout.recipe->params).empty()) return layout;
  const std::uint64_t seed = working_seed(*layout.recipe).number();
  const std::vector<Id> rooms = rooms_to_stock(before, layout);
  layout = restocked(std::move(layout), rooms, seed);
  add_guaranteed_stock(layout, seed);
  if (count_rooms(layout) < count_rooms(before)) return layout;
  // If the budget was spent before the new rooms came, they are quiet.
  const bool has_grown = 4 * count_rooms(layout) > 5 * count_rooms(before);
  if (!has_grown && stock_shortfalls(layout).empty()) return layout;
  const Amount budget = value_or(layout.recipe->params, budget_key, 0) * amount_of_one;
  const Amount spent_before = spending_of(under_recipe_of(layout, before)).all();
  const bool was_met = spent_before >= least_spending(budget) && spent_before <= budget;
  return was_met ? restocked(std::move(layout)) : layout;
}

}  // namespace warren
