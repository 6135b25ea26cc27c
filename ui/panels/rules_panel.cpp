#include <fmt/core.h>

#include <algorithm>

#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/model/text.hpp"
#include "core/model/values.hpp"
#include "ui/canvas/looks.hpp"
#include "ui/kit/icons.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/panels/panels.hpp"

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

bool* open_flag(const std::string& role) {
  return ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(("rule " + role).c_str()));
}

/// The role with what its rule asks, to be clicked open.
void heading(Session& session, const Rule& rule, bool open) {
  const float width = ImGui::GetContentRegionAvail().x;
  const float indent = px(30);
  const float wrap = width - indent - px(22);
  const std::string text = summary(rule);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(1.0F, width), px(27) + text_size(text, Font::small, wrap).y);
  if (ImGui::InvisibleButton(("##rule " + rule.role).c_str(), size)) *open_flag(rule.role) = !open;
  name_last_widget("rule " + rule.role);
  const Color fill = ImGui::IsItemHovered() ? theme().hover : theme().field;
  ImGui::GetWindowDrawList()->AddRectFilled(at, at + size, faded(fill, 0.7F), px(4));
  const Badge badge = role_badge(&session.recipe()->params, rule.role);
  draw_centred(at + ImVec2(indent / 2, px(13)), badge.icon, badge.color);
  draw_text(at + ImVec2(indent, px(5)), fitted(capitalized(rule.role), wrap), theme().text);
  draw_text(at + ImVec2(indent, px(22)), text, theme().dim, Font::small, wrap);
  draw_centred(at + ImVec2(width - px(12), px(13)), open ? icon::open : icon::shut, theme().dim);
}

void cells(Session& session, const Param& table, const Rule& rule) {
  const bool start = rule.role == role::start;
  ImGui::Indent(px(6));
  for (const Param& column : table.columns) {
    if (start && column.key != "color" && column.key != "icon") continue;
    const std::string key = cell_key(table.key, rule.role, column.key);
    const Params& params = session.recipe()->params;
    if (const auto text =
            param_row(column, key, Value(params.contains(key) ? params.at(key) : column.initial))) {
      session.preview_param("Change " + key, key, *text);
    }
  }
  if (!start &&
      button(fmt::format("{}  Remove rule", icon::trash), Look::flat, 0, "remove rule " + rule.role)) {
    session.preview_param("Remove the rule for " + rule.role, table.key + '.' + rule.role, "none");
  }
  ImGui::Unindent(px(6));
}

void add_rule(Session& session, const std::string& table, const std::string& role) {
  if (role.find('.') != std::string::npos)
    return session.say("The name of a rule's role cannot have a dot in it.", Notice::Level::error);
  if (session.recipe() != nullptr)
    session.preview_param("Add a rule for " + role, cell_key(table, role, "count"), "1");
}

}  // namespace

void rules_panel(Editor& editor, const Param& table) {
  Session& session = editor.session;
  std::vector<Rule> rules = rules_of(session.recipe()->params);
  rules.insert(rules.begin(), {std::string(role::start)});
  for (const Rule& rule : rules) {
    const bool open = *open_flag(rule.role);
    heading(session, rule, open);
    if (open) cells(session, table, rule);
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
    *open_flag(lowercase(unruled[*chosen])) = true;
  } else {
    editor.prompts.text = {
        "A role of your own", "Such as shrine, library or miniboss.", "Add rule",
        [&session, key = table.key](const std::string& role) { add_rule(session, key, role); }};
  }
}

}  // namespace warren::ui
