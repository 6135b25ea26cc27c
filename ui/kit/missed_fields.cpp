#include "ui/kit/missed_fields.hpp"

#include <algorithm>
#include <utility>

#include "ui/kit/imgui.hpp"
#include "ui/kit/theme.hpp"

namespace warren::ui {
namespace {

/// Where this frame's click lies among the fields that have been drawn.
struct FieldsNearClick {
  bool level_with_one = false;
  bool at_edge_of_words = false;
};
FieldsNearClick near_click;

}  // namespace

void note_field(bool for_words) {
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left) || !ImGui::IsItemVisible()) return;
  const ImVec2 mouse = ImGui::GetMousePos();
  ImRect panel = ImGui::GetCurrentWindowRead()->Rect();
  panel.Expand(px(6));
  if (!panel.Contains(mouse)) return;
  const ImRect field = last_rect();
  const ImVec2 away = ImMax(field.Min - mouse, mouse - field.Max);
  if (away.y < px(32)) near_click.level_with_one = true;
  if (for_words && std::max(away.x, away.y) < px(12)) near_click.at_edge_of_words = true;
}

Miss missed_field() {
  const FieldsNearClick fields = std::exchange(near_click, {});
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left) || typing()) return Miss::none;
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  if (context.HoveredWindow != nullptr && (context.HoveredWindow->Flags & ImGuiWindowFlags_Popup) != 0)
    return Miss::none;
  const bool on_widget = active_widget() != 0 || enabled_widget_hovered();
  if (on_widget) return fields.at_edge_of_words ? Miss::perhaps : Miss::none;
  return fields.level_with_one ? Miss::likely : Miss::perhaps;
}

}  // namespace warren::ui
