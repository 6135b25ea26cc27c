#include <fmt/format.h>

#include <algorithm>

#include "authoring/looks/icons.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/scatter.hpp"
#include "core/params/values.hpp"
#include "ui/actions/actions.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/table_rows.hpp"

namespace warren::ui {
namespace {

std::string summary(const ContentsRule& rule) {
  const std::string place = rule.role().empty() ? "" : rule.rooms + " ";
  const std::string count =
      rule.near == rule.far ? std::to_string(rule.near)
                            : fmt::format("From {} near the start to {} farthest away,", rule.near, rule.far);
  return fmt::format("{}{} in each {}{}{}", count,
                     rule.area > 0 ? fmt::format(" per {} tiles", rule.area) : "", place,
                     rule.dead_end ? "dead end" : "room", rule.rooms == "plain" ? " with no role" : "");
}

}  // namespace

void contents_panel(const Panel& panel, const Param& table) {
  Session& session = panel.session;
  const std::vector<ContentsRule> rules = contents_rules(session.recipe()->params);
  for (const ContentsRule& rule : rules) {
    const std::string name = "contents " + rule.name;
    const bool ramped =
        session.recipes.all_floors() && std::ranges::any_of(session.recipes.ramps(), [&](const Ramp& ramp) {
          return ramp.key.starts_with(cell_key(table.key, rule.name, ""));
        });
    if (row_heading(name, session.scene().badges().marker({.kind = rule.kind}),
                    rule.label.empty() ? capitalized(rule.kind) : rule.label,
                    summary(rule) + (ramped ? ", on the first floor" : "")))
      row_cells(session, table, rule.name);
  }
  const std::vector<std::string>& kinds = table.columns[0].choices;
  std::vector<std::string> titles(kinds.size());
  std::ranges::transform(kinds, titles.begin(), capitalized);
  const float width = ImGui::GetContentRegionAvail().x;
  if (const auto chosen =
          dropdown("add contents", fmt::format("{}  Scatter something", icon::plus), titles, width)) {
    std::string row = kinds[*chosen];
    for (int n = 2; std::ranges::count(rules, row, &ContentsRule::name) > 0; ++n)
      row = fmt::format("{}{}", kinds[*chosen], n);
    session.recipes.preview_param("Scatter " + kinds[*chosen], cell_key(table.key, row, "kind"),
                                  kinds[*chosen]);
    open_row("contents " + row);
  }
  if (!rules.empty())
    panel.actions.button(
        "seed.reroll_contents", Look::plain, width,
        session.selection.rooms.empty() ? "Reroll contents" : "Reroll the selection's contents");
}

}  // namespace warren::ui
