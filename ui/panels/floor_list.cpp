#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/looks/icons.hpp"
#include "ui/actions/actions.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/kit/regions.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

float card_pitch() {
  return px(34);
}

bool has_error(Session& session, int floor) {
  const FloorViews::Digest* digest = session.floors.digest(floor);
  return (digest != nullptr && digest->errors > 0) ||
         std::ranges::any_of(session.floors.problems(), [&](const FloorProblem& each) {
           return each.floor == floor && each.problem.severity == Severity::error;
         });
}

void draw_card(const Panel& panel, int floor, ImRect card, bool hovered) {
  Session& session = panel.session;
  ImDrawList& list = draw_list();
  const Floor& own = session.project().floors[floor];
  const bool current = floor == session.floor();
  if (current || hovered)
    list.AddRectFilled(card.Min, card.Max,
                       current ? mixed(theme().panel, theme().accent, 0.24F) : theme().hover, px(4));
  const ImRect box(card.Min + ImVec2(px(2), px(2)), {card.Min.x + px(48), card.Max.y - px(2)});
  list.AddRectFilled(box.Min, box.Max, palette_at(panel.settings.palette).earth, px(3));
  const Point size{static_cast<int>(box.GetWidth() - px(2)), static_cast<int>(box.GetHeight() - px(2))};
  if (const auto image = session.floors.thumbnail(floor, panel.settings.palette, size))
    draw_picture(*panel.platform.gpu, image, box.GetCenter());
  ImVec2 badge(card.Max.x - px(12), card.GetCenter().y);
  for (const auto& [shown, look] :
       {std::pair(has_error(session, floor), Badge{icon::warning, theme().error}),
        {own.overrides != Overrides{}, {icon::unlink, mixed(theme().accent, rgb(0), 0.25F)}},
        {own.layout->frozen, {icon::snowflake, mixed(theme().accent, rgb(0), 0.25F)}}}) {
    if (!shown) continue;
    draw_badge(badge, look, px(7));
    badge.x -= px(16);
  }
  const std::string& name = own.layout->name;
  const std::string title =
      name.empty() ? fmt::format("Floor {}", floor + 1) : fmt::format("{}  {}", floor + 1, name);
  draw_text({box.Max.x + px(8), card.GetCenter().y - ImGui::GetFontSize() / 2},
            fitted(title, badge.x - box.Max.x), theme().text);
}

/// The gap between cards that the mouse is nearest to. 0 is above the first.
int gap_under_mouse(float top, int floors) {
  return std::clamp(static_cast<int>(std::lround((ImGui::GetMousePos().y - top) / card_pitch())), 0, floors);
}

void drag_card(Session& session, int floor, ImVec2 top, float width) {
  const int gap = gap_under_mouse(top.y, session.project().size());
  const int to = gap > floor ? gap - 1 : gap;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(8))) {
    const float y = top.y + card_pitch() * static_cast<float>(gap) - px(1);
    draw_list().AddLine({top.x, y}, {top.x + width, y}, theme().accent, px(3));
    const float outside =
        ImGui::GetMousePos().y - std::clamp(ImGui::GetMousePos().y, ImGui::GetWindowPos().y,
                                            ImGui::GetWindowPos().y + ImGui::GetWindowHeight());
    ImGui::SetScrollY(ImGui::GetScrollY() + outside / 2);
  }
  const float dragged = std::abs(ImGui::GetMousePos().y - ImGui::GetIO().MouseClickedPos[0].y);
  if (ImGui::IsItemDeactivated() && dragged > px(8) && to != floor) move_floor_to(session, floor, to);
}

void cards(const Panel& panel) {
  Session& session = panel.session;
  const ImVec2 top = ImGui::GetCursorScreenPos();
  const ImVec2 size(space_left(), card_pitch() - px(2));
  int* const followed = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("followed"), -1);
  if (std::exchange(*followed, session.floor()) != session.floor()) {
    const float y = card_pitch() * static_cast<float>(session.floor());
    ImGui::SetScrollY(
        std::min(y, std::max(ImGui::GetScrollY(), y + card_pitch() - ImGui::GetWindowHeight())));
  }
  for (int floor = 0; floor < session.project().size(); ++floor) {
    const ImVec2 at = top + ImVec2(0, card_pitch() * static_cast<float>(floor));
    if (floor != session.floor() && !ImGui::IsRectVisible(at, at + size)) continue;
    ImGui::SetCursorScreenPos(at);
    click_area(fmt::format("floor {}", floor + 1), size);
    const bool hovered = ImGui::IsItemHovered();
    draw_card(panel, floor, {at, at + size}, hovered);
    // Not in the frame of the press, in which a field hands what was typed to the floor that is shown.
    if ((ImGui::IsItemActive() && !ImGui::IsItemActivated()) || ImGui::IsItemDeactivated() ||
        (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)))
      session.go_to_floor(floor);
    if (hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) panel.actions.run("floor.rename");
    if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("floor");
    tooltip(floor_title(session.project(), floor), "Drag to move it. Right-click for more.");
    drag_card(session, floor, top, size.x);
  }
  ImGui::SetCursorScreenPos(top + ImVec2(0, card_pitch() * static_cast<float>(session.project().size())));
  ImGui::Dummy({1, 0});
  if (!ImGui::BeginPopup("floor")) return;
  panel.actions.menu_items(
      {{"floor.reroll", "floor.rename", "floor.duplicate", "floor.raise", "floor.lower", "floor.delete"}});
  ImGui::EndPopup();
}

}  // namespace

std::optional<ImRect> left_panel(const Panel& panel, ImRect& space) {
  // Half a row shows that there are more.
  constexpr float most_rows = 4.5F;
  if (!panel.settings.left_panel) return std::nullopt;
  ImRect where = cut_side_panel(space, ImGuiDir_Left, panel.settings.left_width, narrowest_panel);
  const int floors = panel.session.project().size();
  if (floors == 1) return where;
  in_panel("floors' heading", cut(where, ImGuiDir_Up, px(36)), theme().panel, {px(12), px(8)}, false, [&] {
    ImGui::AlignTextToFramePadding();
    label("Floors", theme().text, Font::bold);
    const std::string add = fmt::format("{}  Add", icon::plus);
    align_right(button_width(add));
    panel.actions.button("floor.add", Look::plain, 0, add);
  });
  const float height = card_pitch() * std::min(most_rows, static_cast<float>(floors)) + px(1);
  in_panel("floors", cut(where, ImGuiDir_Up, height), theme().panel, {px(12), 0}, true,
           [&] { cards(panel); });
  return where;
}

}  // namespace warren::ui
