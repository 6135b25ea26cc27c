// The tables of the recipe panel: room rules and contents.

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/param.hpp"
#include "core/params/values.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/panels/panels.hpp"
#include "ui/state/session/session.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

bool* open_flag(const std::string& name) {
  return ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(("open " + name).c_str()));
}

void open_row(const std::string& name) {
  *open_flag(name) = true;
}

/// A row that says in words what it asks for, and opens on a click. True while it is open.
bool row_heading(const std::string& name, Badge badge, const std::string& title, const std::string& summary) {
  const bool open = *open_flag(name);
  const float width = space_left();
  const float indent = px(30);
  const float wrap = width - indent - px(22);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  // An open row has no summary, which would wrap anew and move its sliders under the mouse.
  const ImVec2 size(std::max(1.0F, width), px(27) + (open ? 0 : text_size(summary, Font::small, wrap).y));
  if (click_area(name, size)) *open_flag(name) = !open;
  const Color fill = ImGui::IsItemHovered() ? theme().hover : theme().field;
  draw_list().AddRectFilled(at, at + size, faded(fill, 0.7F), px(4));
  draw_centred(at + ImVec2(indent / 2, px(13)), badge.icon, badge.color);
  draw_text(at + ImVec2(indent, px(5)), fitted(title, wrap), theme().text);
  if (!open) draw_text(at + ImVec2(indent, px(22)), summary, theme().dim, Font::small, wrap);
  draw_centred(at + ImVec2(width - px(12), px(13)), open ? icon::open : icon::shut, theme().dim);
  return open;
}

/// A widget for each column, and a button that removes the row. With `looks_only`, just the colour and icon.
void row_cells(Session& session, const Param& table, const std::string& row, bool looks_only = false) {
  const Params defaults = make_recipe(session.recipe()->generator).params;
  ImGui::Indent(px(6));
  for (Param column : table.columns) {
    if (looks_only && column.effect != Effect::looks) continue;
    const std::string key = cell_key(table.key, row, column.key);
    if (const auto usual = defaults.find(key); usual != defaults.end()) column.initial = usual->second;
    recipe_row(session, column, key, fmt::format("Change {}: {}", row, lowercase(column.label)));
  }
  if (!looks_only &&
      button(fmt::format("{}  Remove rule", icon::trash), Look::flat, 0, "remove rule " + row)) {
    session.recipes.preview_param("Remove the rule for " + row, table.key + '.' + row, "none");
  }
  ImGui::Unindent(px(6));
}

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
    return session.notices.complain("The name of a rule's role cannot have a dot in it.");
  if (session.recipe() != nullptr)
    session.recipes.preview_param("Add a rule for " + role, cell_key(table, role, "count"), "1");
}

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
  const auto chosen = dropdown("add rule", fmt::format("{}  Add a rule", icon::plus), unruled, space_left());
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
  std::vector<std::string> titles = texts_of(kinds, capitalized);
  const float width = space_left();
  if (const auto chosen =
          dropdown("add contents", fmt::format("{}  Scatter something", icon::plus), titles, width)) {
    std::string row = kinds[*chosen];
    for (int n = 2; std::ranges::count(rules, row, &ContentsRule::name) > 0; ++n)
      row = fmt::format("{}{}", kinds[*chosen], n);
    session.recipes.preview_param("Scatter " + kinds[*chosen], cell_key(table.key, row, "kind"),
                                  kinds[*chosen]);
    open_row("contents " + row);
  }
}

}  // namespace warren::ui
