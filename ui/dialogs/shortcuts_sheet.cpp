#include <algorithm>

#include "ui/actions/actions.hpp"
#include "ui/dialogs/dialogs.hpp"

namespace warren::ui {
namespace {

void row(std::string_view what, std::string_view keys, float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float keys_width = text_size(keys, Font::small).x;
  draw_text(at, fitted(what, width - keys_width - px(8)), theme().text);
  draw_text(at + ImVec2(width - keys_width, px(1)), keys, theme().accent, Font::small);
  ImGui::Dummy({width, ImGui::GetFontSize()});
}

void group(std::string_view title, std::string_view prefix, float width) {
  ImGui::Dummy({0, px(2)});
  label(title, theme().dim, Font::bold);
  for (const Action& each : actions()) {
    if (each.id.starts_with(prefix) && !each.keys.empty()) row(each.label, keys_text(each), width);
  }
}

}  // namespace

void shortcuts_sheet(const std::string& walking_keys) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(space_left(), std::clamp(ImGui::GetIO().DisplaySize.y - px(150), px(60), px(660)));
  begin_panel("shortcuts", {at, at + size}, 0, {0, 0}, true);
  const float gap = px(32);
  const float width = std::floor((space_left() - 2 * gap) / 3);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, px(3)});
  ImGui::BeginGroup();
  group("Generate", "seed.", width);
  group("Playback", "playback.", width);
  group("Tools", "tool.", width);
  group("Floors", "floor.", width);
  ImGui::EndGroup();
  ImGui::SameLine();
  ImGui::BeginGroup();
  group("Edit", "edit.", width);
  group("Playtest", "playtest.", width);
  row("Walk", walking_keys + "  or  arrows", width);
  ImGui::EndGroup();
  ImGui::SameLine();
  ImGui::BeginGroup();
  group("File", "file.", width);
  group("View", "view.", width);
  if (alt_opens_menus) row("Open a menu", "Alt+F, E, G, L, V, H", width);
  group("Mouse", "mouse.", width);
  row("Zoom", "Wheel", width);
  row("Pan", "Middle drag  or  Space+drag", width);
  row("Add to the selection", "Shift+click", width);
  row("Ignore the cells", std::string(ctrl_name) + "+drag", width);
  ImGui::EndGroup();
  ImGui::PopStyleVar();
  end_panel();
}

}  // namespace warren::ui
