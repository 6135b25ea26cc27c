#include <fmt/format.h>

#include <algorithm>

#include "authoring/looks/icons.hpp"
#include "authoring/looks/looks.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/table_rows.hpp"

namespace warren::ui {
namespace {

std::string summary(const Rule& rule) {
  if (rule.role == role::start) return "Every level has one";
  std::vector<std::string> parts;
  if (rule.count != 1) parts.push_back(counted(rule.count, "room"));
  if (rule.chance != percent(100))
    parts.push_back(fmt::format("in {:g}% of levels", rule.chance.millionths / 10'000.0));
  parts.push_back(rule.restricts_place() ? place_text(rule) : "anywhere");
  if (!rule.required) parts.emplace_back("if it fits");
  return capitalized(joined(parts));
}

void add_rule(Session& session, const std::string& table, const std::string& role) {
  if (role.find('.') != std::string::npos)
    return session.notices.say("The name of a rule's role cannot have a dot in it.", Notice::Level::error);
  if (session.recipe() != nullptr)
    session.recipes.preview_param("Add a rule for " + role, cell_key(table, role, "count"), "1");
}

}  // namespace

void rules_panel(const Panel& panel, const Param& table) {
  Session& session = panel.session;
  std::vector<Rule> rules = rules_of(session.recipe()->params);
  rules.insert(rules.begin(), {std::string(role::start)});
  for (const Rule& rule : rules) {
    if (row_heading("rule " + rule.role, session.scene().badges().role(rule.role), capitalized(rule.role),
                    summary(rule))) {
      row_cells(session, table, rule.role, rule.role == role::start);
    }
  }

  std::vector<std::string> unruled;
  for (const std::string_view role : role::built_in) {
    if (rule_for(rules, role) == nullptr) unruled.push_back(capitalized(std::string(role)));
  }
  unruled.emplace_back("A role of your own…");
  const auto chosen = dropdown("add rule", fmt::format("{}  Add a rule", icon::plus), unruled,
                               ImGui::GetContentRegionAvail().x);
  if (!chosen) return;
  if (*chosen + 1 < unruled.size()) {
    add_rule(session, table.key, lowercase(unruled[*chosen]));
    open_row("rule " + lowercase(unruled[*chosen]));
  } else {
    panel.prompts.text = {
        "A role of your own", "Such as shrine, library or miniboss.", "Add rule",
        [&session, key = table.key](const std::string& role) { add_rule(session, key, role); }};
  }
}

}  // namespace warren::ui
