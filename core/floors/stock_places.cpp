#include "core/floors/stock_places.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/floors/ramps.hpp"
#include "core/generate/restock.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/roles.hpp"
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

/// The names of the `bosses` that a floor does without. Each floor in turn draws one of those that the floors
/// above have had least.
std::vector<std::string> bosses_elsewhere(const Project& project, int floor,
                                          const std::vector<const StockRow*>& bosses) {
  std::map<std::string, int> uses;
  const auto uses_of = [&](const StockRow* row) { return uses[lowercase(row->name)]; };
  std::vector<std::string> others;
  for (int each = 0; each <= floor; ++each) {
    const Amount budget = budget_of(project, each) * amount_of_one;
    const auto open = filtered(bosses, [&](const StockRow* row) {
      return is_for_floor(*row, each + 1, project.size()) && price_of(*row) <= budget;
    });
    if (open.empty()) continue;
    const int least = std::ranges::min(transformed(open, uses_of));
    const auto weights = transformed(open, [&](const StockRow* row) {
      return uses_of(row) == least ? static_cast<int>(std::min<Amount>(row->weight, 1'000'000)) : 0;
    });
    Random random(project.recipe->seed.number(), "boss", each);
    const std::string drawn = lowercase(open[random.weighted(weights)]->name);
    ++uses[drawn];
    if (each < floor) continue;
    others = transformed(open, [](const StockRow* row) { return lowercase(row->name); });
    std::erase(others, drawn);
  }
  return others;
}

}  // namespace

StockPlace stock_place_for(const Project& project, int floor) {
  StockPlace place;
  std::vector<const StockRow*> unique;
  std::vector<const StockRow*> bosses;
  for (const StockTable& table : project.recipe->furnishing.stock) {
    for (const StockRow& row : table.rows) {
      if (row.unique) unique.push_back(&row);
      if (!row.unique && !row.guaranteed && row.weight > 0 && is_boss_row(row) &&
          names_room(row, role::boss) && !names_room(row, role::miniboss))
        bosses.push_back(&row);
      if (!row.floors.empty()) place = {floor + 1, project.size()};
    }
  }
  if (bosses.size() > 1) place.elsewhere = bosses_elsewhere(project, floor, bosses);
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
