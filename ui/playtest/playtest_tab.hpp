#pragma once

#include "ui/panel.hpp"
#include "ui/playtest/first_person.hpp"

namespace warren::ui {

/// The playtest: its view, what the playthrough has come to, and the replay's controls.
class PlaytestTab : public TabView {
 public:
  explicit PlaytestTab(const PlayPanel& panel) : panel_(panel) {}
  void draw(ImRect where) override;
  [[nodiscard]] bool moving() const override { return panel_.playtest.moving(); }
  [[nodiscard]] bool busy() const override { return panel_.playtest.exploring(); }

 private:
  void view(ImRect where);

  const PlayPanel& panel_;
  FirstPerson first_person_;
};

/// Steps, backtracking, rooms missed, keys, and what has happened.
void summary_panel(const PlayPanel& panel);

}  // namespace warren::ui
