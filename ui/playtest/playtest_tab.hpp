#pragma once

#include "ui/playtest/first_person.hpp"
#include "ui/state/editor.hpp"

namespace warren::ui {

/// The playtest: its view, what the run has come to, and the replay's controls.
class PlaytestTab {
 public:
  void draw(Editor& editor, ImRect where);

 private:
  void view(Editor& editor, ImRect where);

  FirstPerson first_person_;
};

/// Steps, backtracking, rooms missed, keys, and what has happened.
void run_panel(Editor& editor);

}  // namespace warren::ui
