#include <fmt/format.h>

#include "authoring/looks/looks.hpp"
#include "ui/actions/actions.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

bool begin_menu(const char* title, bool enabled = true) {
  const bool open = ImGui::BeginMenu(title, enabled);
  if (!open) name_last_widget(std::string("menu ") + title);
  return open;
}

/// An empty id is a separator.
void items(Editor& editor, std::initializer_list<std::string_view> ids) {
  for (const std::string_view id : ids) {
    if (id.empty()) {
      ImGui::Separator();
    } else {
      action_menu_item(editor, id);
    }
  }
}

bool choice(const std::string& text, bool chosen) {
  const bool clicked = ImGui::MenuItem(text.c_str(), nullptr, chosen);
  name_last_widget("menu " + text);
  return clicked;
}

void file_menu(Editor& editor) {
  items(editor, {"file.new", "file.new_empty", "file.open"});
  if (begin_menu("Open recent", !editor.settings.recent.empty())) {
    for (const Path& path : std::vector(editor.settings.recent)) {
      ImGui::PushID(path_text(path).c_str());
      if (list_row(path_text(path.filename()), false,
                   fitted(path_text(path.parent_path()), px(260), Font::small)))
        editor.files.open(path);
      ImGui::PopID();
    }
    ImGui::EndMenu();
  }
  items(editor, {"file.recover", "", "file.save", "file.save_as", "", "file.import", "file.export",
                 "file.export_again", "file.print_cards", "", "file.load_library", "file.save_library", "",
                 "file.quit"});
}

void view_menu(Editor& editor) {
  Settings& settings = editor.settings;
  items(editor, {"view.map",
                 "view.explore",
                 "view.deck",
                 "view.play",
                 "",
                 "view.fit",
                 "view.zoom_in",
                 "view.zoom_out",
                 "",
                 "view.grid",
                 "view.numbers",
                 "view.legend",
                 "view.library",
                 "view.history",
                 "",
                 "view.distance",
                 "view.path",
                 "view.graph",
                 "view.zones",
                 "view.route",
                 "",
                 "view.light"});
  if (begin_menu("Map colours")) {
    for (int i = 0; i < std::ssize(palettes()); ++i) {
      if (choice(palette_at(i).name, settings.palette == i)) settings.palette = i;
    }
    ImGui::EndMenu();
  }
  if (begin_menu("Interface scale")) {
    for (const int percent : {0, 100, 125, 150, 175, 200}) {
      if (choice(percent == 0 ? "As the monitor" : fmt::format("{}%", percent),
                 settings.scale_percent == percent))
        settings.scale_percent = percent;
    }
    ImGui::EndMenu();
  }
}

}  // namespace

void menu_bar(Editor& editor, float tabs_at) {
  if (!ImGui::BeginMenuBar()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(8)});
  const auto menu = [](const char* title, auto fill) {
    if (!begin_menu(title)) return;
    fill();
    ImGui::EndMenu();
  };
  menu("File", [&] { file_menu(editor); });
  menu("Edit", [&] {
    items(editor, {"edit.undo",
                   "edit.redo",
                   "",
                   "edit.cut",
                   "edit.copy",
                   "edit.paste",
                   "edit.duplicate",
                   "edit.delete",
                   "edit.select_all",
                   "",
                   "edit.rotate",
                   "edit.mirror_x",
                   "edit.mirror_y",
                   "edit.merge",
                   "edit.rename",
                   "edit.save_template",
                   "edit.snap",
                   "",
                   "edit.pin",
                   "edit.release_all",
                   "edit.freeze"});
  });
  menu("Generate", [&] {
    items(editor, {"seed.reroll", "seed.reroll_selection", "seed.reroll_contents", "seed.previous",
                   "seed.next", "seed.back", "seed.forward", "seed.copy", "", "playback.toggle",
                   "playback.back", "playback.forward", "playback.first", "playback.last", "playback.origin",
                   "playback.keep", "playback.failures"});
  });
  menu("Playtest", [&] {
    items(editor, {"run.start", "run.here", "run.leave", "", "run.view", "run.search", "run.autoplay",
                   "run.restart", "", "replay.toggle", "run.route"});
  });
  menu("View", [&] { view_menu(editor); });
  menu("Help", [&] { items(editor, {"view.shortcuts", "view.about"}); });
  ImGui::PopStyleVar();

  ImGui::SetCursorPos({std::max(ImGui::GetCursorPosX(), tabs_at), px(2)});
  for (const std::string id : {"view.map", "view.explore", "view.deck", "view.play"}) {
    const Action& tab = action(id);
    if (button(tab.label, tab.checked(editor) ? Look::chosen : Look::flat, px(84), "tab " + tab.label))
      run_action(editor, tab);
    tooltip(tab.label, tab.help, keys_text(tab));
    ImGui::SameLine(0, px(2));
    ImGui::SetCursorPosY(px(2));
  }
  const std::string name = fitted(editor.files.name(), ImGui::GetWindowWidth() / 4) +
                           (editor.session.document().unsaved() ? "  •  unsaved" : "");
  draw_text({ImGui::GetWindowWidth() - text_size(name).x - px(12), px(6)}, name, theme().dim);
  ImGui::EndMenuBar();
}

}  // namespace warren::ui
