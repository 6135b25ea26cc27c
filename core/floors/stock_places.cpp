#include "core/floors/stock_places.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/floors/ramps.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"
#include "core/stock/order.hpp"

namespace warren {
namespace {

bool is_never_restocked(const Layout& floor) {
  return floor.frozen || !floor.recipe;
}

/// By name in lower case, the floor of each stock that no new stocking would replace.
std::map<std::string, int> floors_of_kept_stock(const Project& project) {
  std::map<std::string, int> homes;
  for (int floor = 0; floor < project.size(); ++floor) {
    const Layout& layout = project[floor];
    const bool rooms_keep = std::ranges::any_of(layout.rooms, &Room::keeps_contents);
    for (const Marker& marker : layout.markers) {
      if (!is_stock(marker)) continue;
      const Room* home = rooms_keep ? room_at(layout, marker.at) : nullptr;
      if (is_never_restocked(layout) || marker.rule == kept_stock_rule ||
          (home != nullptr && home->keeps_contents))
        homes.try_emplace(lowercase(marker.details.name), floor);
    }
  }
  return homes;
}

/// The floor that gets a unique row, among those that the row is for, or -1 if there is none. Floors whose
/// budget can pay for it come first. Each floor has dice of its own, so a new floor moves few rows.
int drawn_floor(const Project& project, const StockRow& row) {
  const std::uint64_t seed = Random(project.recipe->seed.number(), lowercase(row.name), 0).next();
  int best = -1;
  std::pair<bool, std::uint64_t> best_claim;
  for (int floor = 0; floor < project.size(); ++floor) {
    const Amount budget = budget_of(project, floor) * amount_of_one;
    if (!is_for_floor(row, floor + 1, project.size()) || is_never_restocked(project[floor]) || budget == 0)
      continue;
    const std::pair claim(price_of(row) <= budget, Random(seed, project.floors[floor].id, 0).next());
    if (best < 0 || claim > best_claim) std::tie(best, best_claim) = std::pair(floor, claim);
  }
  return best;
}

}  // namespace

StockPlace stock_place_for(const Project& project, int floor) {
  StockPlace place;
  std::vector<const StockRow*> unique;
  for (const StockTable& table : project.recipe->furnishing.stock) {
    for (const StockRow& row : table.rows) {
      if (row.unique) unique.push_back(&row);
      if (!row.floors.empty()) place = {floor + 1, project.size()};
    }
  }
  if (unique.empty()) return place;
  // Of two rows with one name, the first decides the floor.
  std::ranges::stable_partition(unique, &StockRow::guaranteed);
  std::map<std::string, int> homes = floors_of_kept_stock(project);
  for (const StockRow* row : unique) {
    std::string name = lowercase(row->name);
    const int home = homes.try_emplace(name, drawn_floor(project, *row)).first->second;
    if (home != floor && is_for_floor(*row, floor + 1, project.size()))
      place.elsewhere.push_back(std::move(name));
  }
  return place;
}

int budget_of(const Project& project, int floor) {
  const auto& own = project.floors[floor].overrides.params;
  if (const auto found = own.find(budget_key); found != own.end()) {
    const std::optional<Value>& value = found->second;
    return value && std::holds_alternative<int>(*value) ? std::get<int>(*value) : 0;
  }
  if (const int ramp = place_with(project.ramps, budget_key, &Ramp::key); ramp >= 0)
    return std::get<int>(ramp_value(project.ramps[ramp], floor, project.size()));
  return project.recipe ? value_or(project.recipe->params, budget_key, 0) : 0;
}

}  // namespace warren
