#include <fmt/format.h>

#include "core/model/plan.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/panel.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {

void status_bar(const MapPanel& panel) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = space_left();
  const std::string zoom = fmt::format("Zoom {:.0f}%", 100 * panel.view.camera.zoom() / px(16));
  if (panel.actions.checked("view.map"))
    draw_right_aligned(at + ImVec2(width, 0), zoom, theme().dim, Font::small);
  if (const auto tile = panel.view.hovered) {
    Scene& scene = panel.session.shown();
    const OwnerGrid& tiles = scene.tiles();
    std::string what = tiles.wall(*tile) ? "wall" : "earth";
    if (const Id door = tiles.door(*tile)) what = fmt::format("door {}", door);
    if (const Id room = tiles.room(*tile)) what = scene.numbers().mention(room);
    const std::string text = fmt::format("{}, {}   {}", tile->x, tile->y, what);
    draw_text(at + ImVec2(width - px(280), 0), text, theme().dim, Font::small);
  }
  const bool working =
      panel.actions.checked("view.map") && panel.view.tool != Tool::select && panel.view.hovered;
  const std::string_view notice = panel.session.notices.current.text;
  const std::string_view text = working && notice.empty() ? tool_help(panel) : notice;
  label(fitted(text, width - px(300), Font::small), theme().dim, Font::small);
}

}  // namespace warren::ui
