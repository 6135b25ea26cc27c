#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/params/param.hpp"
#include "ui/state/editor.hpp"

// Each draws into the current window, and is in the file of its name.

namespace warren::ui {

/// It holds the tabs too, from `tabs_at` on.
void menu_bar(Editor& editor, float tabs_at);
void recipe_panel(Editor& editor);
void rules_panel(Editor& editor, const Param& table);
void contents_panel(Editor& editor, const Param& table);
void library_panel(Editor& editor);
void toolbar(Editor& editor);
void timeline(Editor& editor);
void inspector(Editor& editor);
void history_panel(Editor& editor);
void report_panel(Editor& editor);
void status_bar(Editor& editor);

/// First, back, play, forward and last, for the actions of a group.
void transport_buttons(Editor& editor, const std::string& group, bool playing, float size);
void speed_menu(double& per_second, const std::vector<double>& speeds, float width);

/// A list of the built-in marker kinds, those on the map and "Other…", which asks for a name.
/// `choose` is called now or when that has been answered.
void marker_kind_menu(Editor& editor, const std::string& current, float width,
                      const std::function<void(const std::string&)>& choose);
std::optional<DoorKind> door_kind_menu(DoorKind current, float width);

/// Name, note and properties, for the one selected thing.
void details_fields(Editor& editor, const Details& details);

}  // namespace warren::ui
