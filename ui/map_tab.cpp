#include "ui/map_tab.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/lists.hpp"
#include "ui/actions/actions.hpp"
#include "ui/canvas/map.hpp"
#include "ui/kit/regions.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {

namespace {

/// The two pages for every day, and a list of the others.
void page_tabs(const MapPanel& panel) {
  constexpr std::array others{SidePage::library, SidePage::history, SidePage::tiles};
  const std::vector<std::string> names{"Library", "History", "Tiles"};
  SidePage& page = panel.view.side_page;
  const float width = std::floor((space_left() - px(4)) / 3);
  for (const auto& [own, name] : {std::pair(SidePage::inspector, "Inspector"), {SidePage::notes, "Notes"}}) {
    if (button(name, page == own ? Look::chosen : Look::plain, width, std::string("tab ") + name)) page = own;
    if (own == SidePage::notes)
      tooltip("Notes", "Every room's name and note.", keys_text(action("view.notes")));
    ImGui::SameLine(0, px(2));
  }
  const int shown = place_with(others, page);
  const auto chosen = dropdown("more pages", shown < 0 ? "More" : names[shown], names, width,
                               shown < 0 ? Look::plain : Look::chosen);
  tooltip("More pages", "The library of room templates, the history of changes, and the tileset.");
  if (chosen) page = others[*chosen];
  if (chosen && page == SidePage::tiles) panel.settings.tiles = true;
}

}  // namespace

void MapTab::side_panel(ImRect where) {
  const float height = where.GetHeight();
  int& percent = panel_.settings.inspector_percent;
  in_panel("tabs", cut(where, ImGuiDir_Up, px(42)), theme().panel, {px(12), px(10)}, false,
           [&] { page_tabs(panel_); });
  panel_.view.stamping.reset();
  if (panel_.view.side_page == SidePage::tiles) return tiles_.draw(where);
  // A list needs all the height that it can get, so below one there are only the problems.
  const bool list = panel_.view.side_page != SidePage::inspector;
  const float wanted =
      list ? where.GetHeight() - px(84) : std::round(height * static_cast<float>(percent) / 100) - px(42);
  const ImRect upper = cut(where, ImGuiDir_Up, std::max(px(1), wanted));
  if (!list) {
    const float dragged = splitter("inspector splitter", cut(where, ImGuiDir_Up, px(4)), false);
    percent = std::clamp(percent + static_cast<int>(100 * dragged / height), 10, 90);
  }

  const auto page = static_cast<std::size_t>(panel_.view.side_page);
  // Each floor's notes are scrolled by themselves.
  const std::string name =
      panel_.view.side_page == SidePage::notes
          ? fmt::format("notes {} {}", panel_.session.documents(), panel_.session.floor())
          : fmt::format("page {}", page);
  in_panel(name.c_str(), upper, theme().panel, {px(12), px(4)}, true, [&] {
    if (panel_.view.side_page == SidePage::inspector) inspector(panel_, &furnishing_);
    if (panel_.view.side_page == SidePage::library) library_panel(panel_, library_, templates_);
    if (panel_.view.side_page == SidePage::history) history_panel(panel_);
    if (panel_.view.side_page == SidePage::notes) notes_panel(panel_);
  });
  in_panel("report", where, theme().panel, {px(12), 0}, true, [&] {
    if (!list) ImGui::SetCursorPosY(-1);  // the splitter above is the first heading's rule
    report_panel(panel_, list);
  });
}

void MapTab::draw(ImRect space) {
  Settings& settings = panel_.settings;
  const Theme& t = theme();
  // Renaming, and whatever opens a page, need the panel.
  if (std::exchange(page_, panel_.view.side_page) != page_ || (focus_pending() && !panel_.view.labels.typing))
    settings.right_panel = true;
  if (settings.right_panel) {
    side_panel(panel_.view.side_page == SidePage::tiles
                   ? cut_side_panel(space, ImGuiDir_Right, settings.tiles_width, 310)
                   : cut_side_panel(space, ImGuiDir_Right, settings.right_width, narrowest_panel));
  }
  in_panel("toolbar", cut(space, ImGuiDir_Up, px(70)), t.panel, {px(10), px(7)}, false,
           [&] { toolbar(panel_); });
  // Once open, the timeline stays so until the map changes, or the map would jump whenever playback ends.
  const auto& map = panel_.session.document().shared();
  if (panel_.session.playback.rewound()) {
    played_ = map;
    panel_.session.route.reset();
  }
  const bool open = played_.lock() == map || panel_.session.route;
  in_panel("timeline", cut(space, ImGuiDir_Down, px(open ? 66 : 32)), t.panel, {px(10), px(4)}, false, [&] {
    if (panel_.session.route) return route_bar(panel_);
    if (!timeline(panel_, open)) played_.reset();
  });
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
