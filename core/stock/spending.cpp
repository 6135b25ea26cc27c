#include "core/stock/spending.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "core/analyze/graph.hpp"
#include "core/analyze/numbers.hpp"
#include "core/analyze/problems.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/story.hpp"
#include "core/params/values.hpp"
#include "core/stock/cells.hpp"

namespace warren {
namespace {

void add_to(Spending& spending, const Marker& marker, const StockOrder& order) {
  const std::optional<Charge> charge = order.charge_for(marker);
  if (!charge) return;
  const bool treasure = charge->of == StockClass::treasure;
  (treasure ? spending.treasure : spending.danger) += charge->cost;
  spending.treasures += treasure ? 1 : 0;
}

Spending spending_under(const Plan& plan, const StockOrder& order) {
  Spending spending;
  for (const Marker& marker : plan.markers) add_to(spending, marker, order);
  return spending;
}

StockOrder order_of(const Layout& layout) {
  return layout.recipe ? StockOrder(*layout.recipe, layout.recipe->params, theme_of(layout))
                       : StockOrder(Recipe(), {}, nullptr);
}

std::string cause_of_underspending(const StockOrder& order, Amount left) {
  const auto paid =
      filtered(order.offers, [](const Offer& offer) { return offer.cost > 0 && offer.row->weight > 0; });
  if (paid.empty()) return "No row with a cost and a weight is for this floor.";
  if (const Amount cheapest = std::ranges::min(transformed(paid, &Offer::price)); cheapest > left)
    return fmt::format("The cheapest group costs {}: change the budget, or add a cheaper row.",
                       amount_text(cheapest));
  return "If rooms were removed or kept, stock again. If they are full, lower the budget or add dearer rows.";
}

bool meets_budget(Amount spent, const StockOrder& order) {
  return spent <= order.budget && spent >= least_spending(order.budget);
}

/// Whether an `earlier` map met the budget with more rooms, and the rooms that have gone or changed since
/// held what is now lacking.
bool held_what_is_lacking(const Plan& earlier, const Plan& now, const StockOrder& order) {
  if (count_rooms(earlier) <= count_rooms(now) || !meets_budget(spending_under(earlier, order).all(), order))
    return false;
  Spending spending = spending_under(now, order);
  const std::vector<int> homes = marker_nodes(earlier);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] < 0) continue;
    const Room& home = earlier.rooms[homes[i]];
    const Room* room = find_item(now.rooms, home.id);
    if (room == nullptr || room->role != home.role || room->rects != home.rects)
      add_to(spending, earlier.markers[i], order);
  }
  return spending.all() >= least_spending(order.budget);
}

/// How many rooms a map had before any was deleted, going by its recipe and by gaps in its numbers.
int rooms_generated(const Plan& plan, const Recipe* recipe) {
  const int rooms = count_rooms(plan);
  if (recipe == nullptr) return rooms;
  const int asked = value_or(recipe->params, "rooms", 0) + value_or(recipe->params, "secret_rooms", 0);
  // A much higher number is one that the designer has typed.
  const int numbered = highest_number(plan);
  return std::max({rooms, asked, numbered <= 2 * rooms ? numbered : 0});
}

/// Whether a floor spends too little only because removed rooms have taken their stock with them.
bool is_short_by_removed_rooms(const Layout& layout) {
  const StockOrder order = order_of(layout);
  const Amount spent = spending_under(layout, order).all();
  if (spent > order.budget) return false;
  const Story story = story_of(layout);
  Plan earlier = story.latest;
  for (const Chapter& chapter : std::views::reverse(story.chapters)) {
    if (held_what_is_lacking(earlier, layout, order)) return true;
    earlier = applied(std::move(earlier), chapter.undo);
  }
  if (held_what_is_lacking(earlier, layout, order)) return true;
  // Nothing records the stock of rooms that were deleted before the story began. They may have been the
  // dearest, so the other rooms need only half of their share.
  const int generated = rooms_generated(earlier, first_recipe(layout));
  return generated > std::max(count_rooms(earlier), count_rooms(layout)) &&
         2 * spent * generated >= least_spending(order.budget) * count_rooms(layout);
}

}  // namespace

Spending spending_of(const Plan& plan) {
  return spending_under(plan, StockOrder(Recipe(), {}, nullptr));
}

Spending spending_of(const Layout& layout) {
  return spending_under(layout, order_of(layout));
}

std::vector<Spending> spending_by_room(const Layout& layout) {
  const StockOrder order = order_of(layout);
  std::vector<Spending> rooms(layout.rooms.size());
  const std::vector<int> homes = marker_nodes(layout);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] >= 0) add_to(rooms[homes[i]], layout.markers[i], order);
  }
  return rooms;
}

std::vector<int> way_to_the_boss(const Plan& plan) {
  const RoomGraph graph(plan);
  if (graph.start() < 0) return {};
  const std::vector<int> away = graph.doors_away(graph.start());
  int node = graph.nearest_boss(away);
  if (node < 0) node = static_cast<int>(std::ranges::max_element(away) - away.begin());
  std::vector<int> way;
  for (; away[node] > 0;) {
    if (graph.is_room(node)) way.push_back(node);
    const auto links = graph.links(node);
    node = std::ranges::find_if(links, [&](RoomGraph::Link link) {
             return !link.only_out && away[link.node] == away[node] - 1;
           })->node;
  }
  way.push_back(node);
  std::ranges::reverse(way);
  return way;
}

std::vector<Problem> stock_shortfalls(const Layout& layout) {
  Problems problems;
  const StockOrder order = order_of(layout);
  if (order.budget == 0 || layout.rooms.empty()) return problems;
  const Amount spent = spending_under(layout, order).all();
  if (!meets_budget(spent, order)) {
    add_warning(problems, "budget_not_met", {}, "The stock costs {}, and the budget is {}. {}",
                amount_text(spent), amount_text(order.budget),
                spent > order.budget ? "Drawn enemies or kept contents cost too much, or costs were edited."
                                     : cause_of_underspending(order, order.budget - spent));
  }
  for (const Offer& offer : order.offers) {
    const auto is_of_row = [&](const Marker& marker) {
      const std::optional<Charge> charge = order.charge_for(marker);
      return charge && charge->thing == offer.thing;
    };
    if (!offer.row->guaranteed || std::ranges::any_of(layout.markers, is_of_row)) continue;
    add_warning(
        problems, "stock_missing", {},
        "{} is guaranteed, and is not on this floor. It needs a room with space, and {} of the budget.",
        in_quotes(offer.row->name), amount_text(offer.price()));
  }
  return problems;
}

std::vector<Problem> stock_problems(const Layout& layout) {
  Problems problems = stock_shortfalls(layout);
  std::erase_if(problems, [&](const Problem& problem) {
    return problem.code == "budget_not_met" && is_short_by_removed_rooms(layout);
  });
  const Furnishing& own = layout.recipe->furnishing;
  if (own.stock.empty()) return problems;
  const StockPlace& place = layout.recipe->stock_place;
  for (const StockTable& table : own.stock) {
    for (const StockRow& row : table.rows) {
      bool placeable = false;
      for (int floor = 1; floor <= place.floors; ++floor)
        placeable = placeable || is_for_floor(row, floor, place.floors);
      placeable = placeable && (!row.count || row.count->most() > 0);
      if (!row.guaranteed || placeable || place.floor > 1) continue;
      add_warning(problems, "stock_missing", {},
                  "{} is guaranteed, but its count is 0, or it is for floors that the level does not have.",
                  in_quotes(row.name));
    }
  }
  std::vector<std::string> known = transformed(all_purposes(own), &Purpose::name);
  append_all(known, roles_given(layout));
  known.insert(known.end(), role::built_in.begin(), role::built_in.end());
  for (const std::string_view word : {role::miniboss, any_room, plain_rooms, dead_end_rooms, corridor_rooms})
    known.emplace_back(word);
  std::ranges::sort(known);
  known.erase(std::ranges::unique(known).begin(), known.end());
  std::set<std::string_view> seen;
  for (const Offer& offer : StockOrder(*layout.recipe, layout.recipe->params, nullptr).offers) {
    for (const std::string& word : offer.row->rooms) {
      if (!seen.insert(word).second ||
          std::ranges::any_of(known, [&](const std::string& name) { return is_word_for(word, name); }))
        continue;
      add_warning(problems, "role_not_given", {},
                  "{} is for {} rooms, and that is no role or purpose of this floor. {}",
                  in_quotes(offer.row->name), in_quotes(word), suggestion(word, known));
    }
  }
  return problems;
}

}  // namespace warren
