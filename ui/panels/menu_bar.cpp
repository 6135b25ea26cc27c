#include <fmt/format.h>

#include "core/looks/looks.hpp"
#include "ui/actions/actions.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

template <class Fill>
void menu(const char* title, Fill fill, bool enabled = true) {
  if (!ImGui::BeginMenu(title, enabled)) return name_last_widget(std::string("menu ") + title);
  fill();
  ImGui::EndMenu();
}

bool choice(const std::string& text, bool chosen) {
  const bool clicked = ImGui::MenuItem(text.c_str(), nullptr, chosen);
  name_last_widget("menu " + text);
  return clicked;
}

void recent_files(const Panel& panel, Files& files) {
  for (const Path& path : std::vector(panel.settings.recent)) {
    ImGui::PushID(path_text(path).c_str());
    if (list_row(path_text(path.filename()), false,
                 fitted(path_text(path.parent_path()), px(260), Font::small)))
      files.open(path);
    ImGui::PopID();
  }
}

void file_menu(const Panel& panel, Files& files) {
  panel.actions.menu_items({{"file.new", "file.new_empty", "file.examples", "file.open"}});
  menu("Open recent", [&] { recent_files(panel, files); }, !panel.settings.recent.empty());
  panel.actions.menu_items(
      {{"file.recover"},
       {"file.save", "file.save_as"},
       {"file.import", "flow.import", "file.export", "file.export_again", "file.print_cards"},
       {"file.load_library", "file.save_library"}});
  menu("Tileset", [&] {
    panel.actions.menu_items({{"tiles.open", "tiles.new", "tiles.copy", "tiles.image", "tiles.own"}});
  });
  ImGui::Separator();
  panel.actions.menu_items({{"file.quit"}});
}

void view_menu(const Panel& panel) {
  Settings& settings = panel.settings;
  for (const TabInfo& tab : tabs) panel.actions.menu_items({{tab.action}});
  ImGui::Separator();
  panel.actions.menu_items({{"view.fit", "view.zoom_in", "view.zoom_out"},
                            {"view.tiles", "view.grid", "view.numbers", "view.legend", "view.library",
                             "view.history", "view.notes", "view.tileset"},
                            {"view.distance", "view.path", "view.graph", "view.zones", "view.route"},
                            {"view.light"}});
  menu("Map colours", [&] {
    for (int i = 0; i < std::ssize(palettes()); ++i) {
      if (choice(palette_at(i).name, settings.palette == i)) settings.palette = i;
    }
  });
  menu("Interface scale", [&] {
    for (const int percent : {0, 100, 125, 150, 175, 200}) {
      if (choice(percent == 0 ? "As the monitor" : fmt::format("{}%", percent),
                 settings.scale_percent == percent))
        settings.scale_percent = percent;
    }
  });
}

}  // namespace

void menu_bar(const Panel& panel, Files& files, float tabs_at) {
  if (!ImGui::BeginMenuBar()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(8)});
  const auto action_menu = [&](const char* title,
                               std::initializer_list<std::initializer_list<const char*>> groups) {
    menu(title, [&] { panel.actions.menu_items(groups); });
  };
  menu("File", [&] { file_menu(panel, files); });
  action_menu("Edit", {{"edit.undo", "edit.redo"},
                       {"edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete",
                        "edit.select_all", "edit.select_alike"},
                       {"edit.rotate", "edit.mirror_x", "edit.mirror_y", "edit.merge", "edit.rename",
                        "edit.number", "edit.save_template", "edit.snap"},
                       {"edit.pin", "edit.release_all", "edit.freeze"}});
  action_menu("Generate", {{"seed.reroll", "seed.reroll_selection", "seed.reroll_contents", "seed.anew",
                            "seed.previous", "seed.next", "seed.back", "seed.forward", "seed.copy"},
                           {"flow.take", "flow.new"},
                           {"playback.toggle", "playback.back", "playback.forward", "playback.first",
                            "playback.last", "playback.origin", "playback.keep", "playback.failures"}});
  action_menu("Floors", {{"floor.add", "floor.add_many", "floor.add_empty", "floor.import"},
                         {"floor.reroll", "floor.rename", "floor.duplicate", "floor.raise", "floor.lower",
                          "floor.delete"},
                         {"floor.above", "floor.below", "floor.show_above", "floor.show_below"},
                         {"floor.entrance", "floor.meet", "floor.at_exit", "floor.join"}});
  action_menu("Playtest", {{"playtest.start", "playtest.here", "playtest.leave"},
                           {"playtest.view", "playtest.search", "playtest.autoplay", "playtest.restart"},
                           {"replay.toggle", "playtest.route"}});
  menu("View", [&] { view_menu(panel); });
  action_menu("Help", {{"view.shortcuts", "view.about"}});
  ImGui::PopStyleVar();

  ImGui::SetCursorPos({std::max(ImGui::GetCursorPosX(), tabs_at), px(2)});
  for (const TabInfo& info : tabs) {
    const Action& tab = action(info.action);
    if (button(tab.label, panel.actions.checked(tab.id) ? Look::chosen : Look::flat, px(84),
               "tab " + tab.label))
      panel.actions.run(tab.id);
    tooltip(tab.label, tab.help, keys_text(tab));
    ImGui::SameLine(0, px(2));
    ImGui::SetCursorPosY(px(2));
  }
  const std::string name = fitted(files.name(), ImGui::GetWindowWidth() / 4) +
                           (panel.session.document().unsaved() ? "  •  unsaved" : "");
  draw_right_aligned({ImGui::GetWindowWidth() - px(12), px(6)}, name, theme().dim);
  accept_cursor();
  ImGui::EndMenuBar();
}

}  // namespace warren::ui
