#pragma once

#include <string>
#include <vector>

#include "ui/state/editor.hpp"

// What the actions do, where that takes more than a line.

namespace warren::ui {

int count_pins(const Plan& plan);
/// "room 7", "3 rooms" or "5 items", for the history.
std::string selection_text(const Plan& plan, const Selection& selection);

void new_generated(Editor& editor);
void undo(Editor& editor);
void back_out(Editor& editor);
void cut(Editor& editor);
void copy(Editor& editor);
void paste(Editor& editor);
void duplicate(Editor& editor);
void delete_selection(Editor& editor);
void select_alike(Editor& editor);
void nudge(Editor& editor, Point direction);
void turn_selection(Editor& editor, const std::string& label, Turn turn);
void merge_selection(Editor& editor);
bool selection_pinned(const Session& session);
void toggle_pins(Editor& editor);
void release_all(Editor& editor);
void reroll_selection(Editor& editor);
void reroll_contents(Editor& editor);
void save_as_template(Editor& editor);
void copy_seed(Editor& editor);
void go_to_origin(Editor& editor);

}  // namespace warren::ui
