#include "ui/map_tab.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>

#include "ui/canvas/map.hpp"
#include "ui/kit/regions.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {

void MapTab::side_panel(ImRect where) {
  const float height = where.GetHeight();
  int& percent = panel_.settings.inspector_percent;
  const SidePage shown = panel_.view.side_page;
  const bool tall = shown == SidePage::library || shown == SidePage::notes;
  in_panel("tabs", cut(where, ImGuiDir_Up, px(42)), theme().panel, {px(8), px(10)}, false, [&] {
    const bool chosen = choose_segment("tab", {"Inspector", "Library", "History", "Notes", "Tiles"},
                                       panel_.view.side_page, space_left());
    if (chosen && panel_.view.side_page == SidePage::tiles) panel_.settings.tiles = true;
  });
  panel_.view.stamping.reset();
  if (panel_.view.side_page == SidePage::tiles) return tiles_.draw(where);
  const ImRect upper = cut(
      where, ImGuiDir_Up,
      std::max(px(1), std::round(height * static_cast<float>(tall ? std::max(percent, 66) : percent) / 100) -
                          px(42)));
  percent = std::clamp(
      percent + static_cast<int>(100 * splitter("inspector splitter", cut(where, ImGuiDir_Up, px(4)), false) /
                                 height),
      10, 90);

  const auto page = static_cast<std::size_t>(panel_.view.side_page);
  // Each floor's notes are scrolled by themselves.
  const std::string name =
      panel_.view.side_page == SidePage::notes
          ? fmt::format("notes {} {}", panel_.session.documents(), panel_.session.floor())
          : fmt::format("page {}", page);
  in_panel(name.c_str(), upper, theme().panel, {px(12), px(4)}, true, [&] {
    if (panel_.view.side_page == SidePage::inspector) inspector(panel_);
    if (panel_.view.side_page == SidePage::library) library_panel(panel_, library_, templates_);
    if (panel_.view.side_page == SidePage::history) history_panel(panel_);
    if (panel_.view.side_page == SidePage::notes) notes_panel(panel_);
  });
  in_panel("report", where, theme().panel, {px(12), 0}, true, [&] {
    ImGui::SetCursorPosY(-1);  // the splitter above is the first heading's rule
    report_panel(panel_);
  });
}

void MapTab::draw(ImRect space) {
  Settings& settings = panel_.settings;
  const Theme& t = theme();
  side_panel(panel_.view.side_page == SidePage::tiles
                 ? cut_side_panel(space, ImGuiDir_Right, settings.tiles_width, 310)
                 : cut_side_panel(space, ImGuiDir_Right, settings.right_width, 264));
  in_panel("toolbar", cut(space, ImGuiDir_Up, px(70)), t.panel, {px(10), px(7)}, false,
           [&] { toolbar(panel_); });
  in_panel("timeline", cut(space, ImGuiDir_Down, px(74)), t.panel, {px(10), px(8)}, false,
           [&] { timeline(panel_); });
  if (settings.legend) {
    // The legend's height waits for a gesture to end, or the map would shift under the mouse.
    const float width = space.GetWidth() - px(24);
    if (!panel_.session.changes.held()) legend_height_ = legend(panel_, {}, width, false) + px(4);
    in_panel("legend", cut(space, ImGuiDir_Down, legend_height_), t.bar, {px(12), px(2)}, false, [&] {
      if (art_on_show(panel_, panel_.view.overlay))
        return label("The map is shown in tiles. Press I for the plain map and its legend.", t.dim,
                     Font::small);
      legend(panel_, ImGui::GetCursorScreenPos(), width, true);
    });
  }
  canvas_.draw(panel_, at_least_a_pixel(space));
}

}  // namespace warren::ui
