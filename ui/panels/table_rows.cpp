#include "ui/panels/table_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/looks/icons.hpp"
#include "core/base/text.hpp"
#include "core/params/values.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/panels/panels.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

bool* open_flag(const std::string& name) {
  return ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(("open " + name).c_str()));
}

}  // namespace

void open_row(const std::string& name) {
  *open_flag(name) = true;
}

bool row_heading(const std::string& name, Badge badge, const std::string& title, const std::string& summary) {
  const bool open = *open_flag(name);
  const float width = ImGui::GetContentRegionAvail().x;
  const float indent = px(30);
  const float wrap = width - indent - px(22);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(1.0F, width), px(27) + text_size(summary, Font::small, wrap).y);
  if (ImGui::InvisibleButton(("##" + name).c_str(), size)) *open_flag(name) = !open;
  name_last_widget(name);
  const Color fill = ImGui::IsItemHovered() ? theme().hover : theme().field;
  ImGui::GetWindowDrawList()->AddRectFilled(at, at + size, faded(fill, 0.7F), px(4));
  draw_centred(at + ImVec2(indent / 2, px(13)), badge.icon, badge.color);
  draw_text(at + ImVec2(indent, px(5)), fitted(title, wrap), theme().text);
  draw_text(at + ImVec2(indent, px(22)), summary, theme().dim, Font::small, wrap);
  draw_centred(at + ImVec2(width - px(12), px(13)), open ? icon::open : icon::shut, theme().dim);
  return open;
}

void row_cells(Session& session, const Param& table, const std::string& row, bool looks_only) {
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

}  // namespace warren::ui
