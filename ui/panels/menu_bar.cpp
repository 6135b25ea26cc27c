#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/looks/looks.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/menus.hpp"
#include "ui/kit/regions.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

template <class Fill>
void bar_menu(const char* title, Key letter, Fill fill) {
  if (!begin_bar_menu(title, letter)) return;
  fill();
  end_menu();
}

template <class Fill>
void submenu(const char* title, Fill fill, bool enabled = true) {
  if (!begin_submenu(title, enabled)) return;
  fill();
  end_menu();
}

bool choice(const std::string& text, bool chosen, const char* aside = nullptr) {
  const bool clicked = menu_row(text, ImGui::MenuItem(text.c_str(), aside, chosen));
  name_last_widget("menu " + text);
  return clicked;
}

void recent_files(const Panel& panel, Files& files) {
  for (const Path& path : std::vector(panel.settings.recent)) {
    ImGui::PushID(path_text(path).c_str());
    const std::string name = path_text(path.filename());
    if (menu_row(name, list_row(name, false, fitted(path_text(path.parent_path()), px(260), Font::small))))
      files.open(path);
    ImGui::PopID();
  }
}

void file_menu(const Panel& panel, Files& files) {
  panel.actions.menu_items({{"file.new", "file.new_empty", "file.examples", "file.open"}});
  submenu("Open recent", [&] { recent_files(panel, files); }, !panel.settings.recent.empty());
  panel.actions.menu_items(
      {{"file.recover"},
       {"file.save", "file.save_as"},
       {"file.import", "flow.import", "stock.read", "file.export", "file.export_again", "file.print_cards"},
       {"rooms.add", "file.load_library", "file.save_library"}});
  submenu("Tileset", [&] {
    panel.actions.menu_items({{"tiles.open", "tiles.new", "tiles.copy", "tiles.image", "tiles.own"}});
  });
  ImGui::Separator();
  panel.actions.menu_items({{"file.quit"}});
}

void view_menu(const Panel& panel) {
  Settings& settings = panel.settings;
  for (const TabInfo& tab : tabs) panel.actions.menu_items({{tab.action}});
  submenu("Playtest", [&] {
    panel.actions.menu_items({{"playtest.start", "playtest.here", "playtest.leave"},
                              {"playtest.view", "playtest.search", "playtest.autoplay", "playtest.restart"},
                              {"replay.toggle", "playtest.route"}});
  });
  ImGui::Separator();
  panel.actions.menu_items({{"view.left", "view.right", "view.fit", "view.zoom_in", "view.zoom_out"},
                            {"view.tiles", "view.grid", "view.numbers", "view.legend", "view.library",
                             "view.history", "view.notes", "view.tileset"},
                            {"view.light"}});
  submenu("Overlay", [&] {
    panel.actions.menu_items({{"view.distance", "view.path", "view.graph", "view.zones", "view.route"}});
  });
  submenu("Map colours", [&] {
    for (int i = 0; i < std::ssize(palettes()); ++i) {
      if (choice(palette_at(i).name, settings.palette == i)) settings.palette = i;
    }
  });
  submenu("Interface scale", [&] {
    for (const int percent : {0, 100, 125, 150, 175, 200}) {
      const bool fits = percent <= largest_percent(ImGui::GetIO().DisplaySize);
      if (choice(percent == 0 ? "As the monitor" : fmt::format("{}%", percent),
                 settings.scale_percent == percent, fits ? nullptr : "in a larger window"))
        settings.scale_percent = percent;
    }
  });
}

/// A generator's own tab comes right after the map's.
void tab_buttons(const Panel& panel) {
  const Recipe* recipe = panel.session.recipe();
  for (const Tab each : {Tab::map, Tab::flow, Tab::deck, Tab::furnish, Tab::stock, Tab::explore, Tab::play}) {
    const TabInfo& info = tabs[static_cast<std::size_t>(each)];
    const Action& tab = action(info.action);
    const bool shown = panel.actions.checked(tab.id);
    if (!shown && !info.generators[0].empty() &&
        (recipe == nullptr || !has_item(info.generators, recipe->generator)))
      continue;
    if (button(tab.label, shown ? Look::chosen : Look::flat, px(84), "tab " + tab.label))
      panel.actions.run(tab.id);
    tooltip(tab.label, tab.help, keys_text(tab));
    ImGui::SameLine(0, px(2));
    ImGui::SetCursorPosY(px(2));
  }
}

/// A picture of the window, in which the panel is filled while it is shown.
void fold_button(const Panel& panel, const char* id, bool left) {
  ImGui::SameLine(0, px(2));
  ImGui::SetCursorPosY(px(2));
  ImGui::BeginDisabled(!panel.actions.enabled(id));
  if (icon_button("", id)) panel.actions.run(id);
  ImGui::EndDisabled();
  const Color ink = panel.actions.enabled(id) ? theme().text : faded(theme().dim, 0.5F);
  tooltip(action(id).label, action(id).help, keys_text(action(id)));
  const ImVec2 half(px(7), px(6));
  const ImRect window(ImFloor(last_rect().GetCenter()) - half, ImFloor(last_rect().GetCenter()) + half);
  ImRect rest = window;
  const ImRect side = cut(rest, left ? ImGuiDir_Left : ImGuiDir_Right, px(5));
  draw_list().AddRect(window.Min, window.Max, ink, px(2));
  draw_list().AddRect(side.Min, side.Max, ink, px(2));
  if (panel.actions.checked(id)) draw_list().AddRectFilled(side.Min, side.Max, ink, px(2));
}

}  // namespace

void menu_bar(const Panel& panel, Files& files) {
  if (!begin_menu_bar()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(8)});
  const auto action_menu = [&](const char* title, Key letter,
                               std::initializer_list<std::initializer_list<const char*>> groups) {
    bar_menu(title, letter, [&] { panel.actions.menu_items(groups); });
  };
  bar_menu("File", 'F', [&] { file_menu(panel, files); });
  action_menu("Edit", 'E',
              {{"edit.undo", "edit.redo"},
               {"edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete", "edit.select_all",
                "edit.select_alike"},
               {"edit.rotate", "edit.mirror_x", "edit.mirror_y", "edit.merge", "edit.rename", "edit.number",
                "edit.save_template", "rooms.write", "edit.snap"},
               {"edit.pin", "edit.release_all", "edit.freeze"}});
  action_menu("Generate", 'G',
              {{"view.generators", "flow.take", "flow.new"},
               {"seed.reroll", "seed.reroll_selection", "seed.reroll_contents", "stock.again", "seed.anew"},
               {"seed.back", "seed.forward", "seed.previous", "seed.next", "seed.copy"},
               {"playback.toggle", "playback.back", "playback.forward", "playback.first", "playback.last",
                "playback.origin", "playback.keep", "playback.failures"}});
  action_menu(
      "Floors", 'L',
      {{"floor.add", "floor.add_many", "floor.add_empty", "floor.import"},
       {"floor.reroll", "floor.rename", "floor.duplicate", "floor.raise", "floor.lower", "floor.delete"},
       {"floor.above", "floor.below", "floor.show_above", "floor.show_below"},
       {"floor.entrance", "floor.meet", "floor.at_exit", "floor.join"}});
  bar_menu("View", 'V', [&] { view_menu(panel); });
  action_menu("Help", 'H', {{"view.search", "view.manual", "view.shortcuts"}, {"view.about"}});
  ImGui::PopStyleVar();

  ImGui::SetCursorPos({ImGui::GetCursorPosX() + px(24), px(2)});
  tab_buttons(panel);
  const float from = ImGui::GetCursorPosX();
  const float buttons = ImGui::GetWindowWidth() - 3 * (ImGui::GetFrameHeight() + px(2)) - px(8);
  const std::string state = panel.session.document().unsaved() ? "  •  unsaved" : "";
  draw_right_aligned({buttons - px(12), px(6)},
                     fitted(files.name(), buttons - from - px(36) - text_size(state).x) + state, theme().dim);
  ImGui::SetCursorPos({buttons, px(2)});
  panel.actions.icon("view.search");
  fold_button(panel, "view.left", true);
  fold_button(panel, "view.right", false);
  accept_cursor();
  end_menu_bar();
}

}  // namespace warren::ui
