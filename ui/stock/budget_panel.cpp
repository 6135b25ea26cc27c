// The left panel of the Stock tab.
#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/edit/stock.hpp"
#include "core/floors/settings.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/contents.hpp"
#include "core/params/values.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/spending.hpp"
#include "ui/panels/panels.hpp"
#include "ui/stock/stock_tab.hpp"

namespace warren::ui {
namespace {

void spending_lines(const Layout& layout) {
  const Spending spent = spending_of(layout);
  paragraph(fmt::format("This floor spends {} of {}, and has {}.", amount_text(spent.all()),
                        value_or(layout.recipe->params, budget_key, 0), counted(spent.treasures, "treasure")),
            theme().dim);
  for (const Problem& problem : stock_problems(layout)) paragraph(problem.message, theme().warning);
}

}  // namespace

void budget_panel(const Panel& panel, StockEditor& editor) {
  Session& session = panel.session;
  floor_chooser(session);
  if (session.recipe() == nullptr || !session.layout().recipe) {
    paragraph(
        "A drawn or imported map needs settings to hold its budget. Its rooms are pinned, and none moves.",
        theme().dim);
    if (button("Stock this map", Look::primary, space_left())) session.recipes.add_sliders();
    return;
  }
  if (!is_known(*session.recipe()))
    return paragraph("This version of Warren does not know this level's settings.", theme().dim);
  scope_switch(panel);
  const std::vector<Param>& declared = generator_named(session.recipe()->generator).params;
  const int suggested = suggested_budget(session.project());
  Param budget = *find_param(declared, budget_key);
  budget.slider_max = std::min(4 * suggested, largest_amount);
  recipe_row(session, budget, budget.key, "Change the budget");
  recipe_row(session, *find_param(declared, quiet_key), std::string(quiet_key), "Change the quiet rooms");
  if (!stock_settings_of(session.layout().recipe->params).empty()) {
    if (button("Stock all rooms again", Look::plain, space_left())) editor.stock_again({});
    spending_lines(session.layout());
  } else if (button(fmt::format("Stock the rooms, with a budget of {}", suggested), Look::primary,
                    space_left(), "stock rooms")) {
    session.recipes.preview_param("Stock the rooms", std::string(budget_key), std::to_string(suggested));
  }
  const Param& contents = *find_param(declared, contents_key);
  if (!section("In every room", "", !contents_rules(session.recipe()->params).empty())) return;
  footnote("So many markers in each room, such as lights or rocks, outside the budget.");
  contents_panel(panel, contents);
}

}  // namespace warren::ui
