#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/stocker.hpp"

namespace warren {
namespace {

void stock_new_rooms(Draft& draft, const StockOrder& order) {
  const Plan& plan = draft.plan();
  std::vector<int> nodes;
  for (int node = 0; node < std::ssize(plan.rooms); ++node) {
    if (!draft.kept(plan.rooms[node].id)) nodes.push_back(node);
  }
  std::vector<std::vector<Marker>> stock = new_stock(plan, nodes, order, draft.seed(), Stocking::new_level);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (stock[i].empty()) continue;
    Amount cost = 0;
    for (const Marker& marker : stock[i]) cost += draft.recording() ? cost_of(marker) : 0;
    draft.add_markers(stock[i]);
    draft.report([&] {
      const Room& room = plan.rooms[nodes[i]];
      return step_at(room.rects, "{} is stocked with {}, for {} of the budget",
                     capitalized(draft.mention(room.id)), counted(std::ssize(stock[i]), "thing"),
                     amount_text(cost));
    });
  }
}

}  // namespace

Pass stock_pass(const Context& context) {
  const Recipe& recipe = context.recipe;
  require_valid(recipe.furnishing.stock);
  return {Stage::contents, [order = StockOrder(recipe, context.params,
                                               theme_for(recipe.furnishing, context.params))](Draft& draft) {
            if (!order.offers.empty()) stock_new_rooms(draft, order);
            return std::nullopt;
          }};
}

}  // namespace warren
