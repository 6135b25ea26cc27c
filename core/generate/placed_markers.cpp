#include "core/generate/placed_markers.hpp"

#include <algorithm>
#include <utility>

#include "core/base/lists.hpp"
#include "core/generate/pipeline.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {

bool is_replaceable(const Marker& marker) {
  // Stock and slots come with details.
  const bool as_placed = marker.rule == stock_rule || is_slot(marker) || marker.details == Details{};
  return !marker.rule.empty() && marker.rule != kept_stock_rule && as_placed && marker.gives.empty();
}

void add_with_free_ids(Plan& plan, std::vector<Marker> markers, const StockByRoom& lifted) {
  const auto others = std::ssize(plan.markers);
  std::vector<Id> used = transformed(plan.markers, &Marker::id);
  for (const auto& [room, stock] : lifted) append_all(used, transformed(stock, &Marker::id));
  if (!lifted.empty()) std::ranges::sort(used);
  Id last = 0;
  for (Marker& marker : markers) {
    while (std::ranges::binary_search(used, ++last)) {
    }
    marker.id = last;
    plan.markers.push_back(std::move(marker));
  }
  std::ranges::inplace_merge(plan.markers, plan.markers.begin() + others, {}, &Marker::id);
}

void remove_markers_if(Plan& plan, const std::function<bool(const Marker& marker, const Room* home)>& goes) {
  const std::vector<int> homes = marker_nodes(plan);
  std::vector<Marker> staying;
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (!goes(plan.markers[i], homes[i] >= 0 ? &plan.rooms[homes[i]] : nullptr))
      staying.push_back(std::move(plan.markers[i]));
  }
  plan.markers = std::move(staying);
}

std::uint64_t furnishing_seed(const Layout& layout) {
  return layout.recipe ? working_seed(*layout.recipe).number() : 1;
}

}  // namespace warren
