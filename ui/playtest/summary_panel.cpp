#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "core/model/things.hpp"
#include "ui/actions/actions.hpp"
#include "ui/playtest/playtest_tab.hpp"

namespace warren::ui {
namespace {

void figure(std::string_view name, const std::string& value, std::string_view help = {},
            Font face = Font::bold) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = space_left();
  draw_text(at, name, theme().dim);
  draw_right_aligned(at + ImVec2(width, 0), value, theme().text, face);
  ImGui::Dummy({width, ImGui::GetFontSize()});
  if (!help.empty()) tooltip(name, help);
}

void summary(const PlayPanel& panel, const Playthrough& play, int move) {
  constexpr std::size_t most_named = 30;
  const Summary sum = panel.playtest.journey()->summary(panel.playtest.position());
  const bool over = play.finished() && move == play.last();
  label(over                       ? "Reached the " + std::string(play.level().goal())
        : panel.playtest.rewound() ? "Replay"
                                   : "This playthrough",
        over ? theme().good : theme().text, Font::large);
  const Project& project = panel.playtest.project();
  if (project.size() > 1)
    label(fitted(floor_title(project, panel.playtest.floor()), space_left(), Font::bold), theme().accent,
          Font::bold);
  figure("Steps", std::to_string(sum.steps));
  figure("Backtracking", fmt::format("{:.0f}%", 100.0 * sum.backtracked / std::max(1, sum.steps)),
         "The share of steps through rooms and doors that had been passed before.");
  figure(project.size() > 1 ? "Rooms entered here" : "Rooms entered",
         fmt::format("{} of {}", sum.rooms - std::ssize(sum.missed), sum.rooms));
  const bool endless = !panel.playtest.obstacle().empty();
  if (over || (endless && move == play.last())) {
    std::vector<std::string> ids(std::min(most_named, sum.missed.size()));
    for (std::size_t i = 0; i < ids.size(); ++i)
      ids[i] = panel.session.scene().numbers().label(sum.missed[i]);
    if (!ids.empty())
      paragraph((over ? "Rooms missed: " : "Rooms not yet entered: ") + joined(ids) +
                    (sum.missed.size() > most_named ? " …" : ""),
                theme().dim);
  }
  if (!play.held(move).empty()) label("Inventory", theme().dim);
  for (const auto& [thing, count] : counts_of(play.held(move))) {
    label(fmt::format("{}  {}", icon::key, fitted(things_text(Things(count, thing)), px(200))),
          mixed(key_color(thing), theme().text, 0.35F));
  }
  panel.actions.button("playtest.route", Look::plain, space_left());
}

void controls(bool first_person, const std::string& walking_keys) {
  const auto row = [](std::string_view what, const std::string& how) { figure(what, how, {}, Font::normal); };
  row("Walk", walking_keys + (first_person ? ", or ↑ ↓" : ", arrows or click"));
  row(first_person ? "Look" : "Zoom", first_person ? "← →, or click the view" : "Wheel");
  row("Search the walls", keys_text(action("playtest.search")));
  row("Switch the view", keys_text(action("playtest.view")));
  row("Replay", keys_text(action("replay.toggle")));
}

void happenings(Playtest& playtest, const Journey& journey) {
  std::optional<int> chosen;
  visible_rows(static_cast<int>(journey.happenings().size()), [&](int i) {
    const Happening& each = journey.happenings()[i];
    if (list_row(each.text, false, fmt::format("step {}", journey.steps(each.move)),
                 each.move <= playtest.position() ? theme().text : theme().dim))
      chosen = each.move;
  });
  if (journey.happenings().empty()) label("Nothing yet", theme().dim);
  if (chosen) playtest.seek(*chosen);
}

}  // namespace

void summary_panel(const PlayPanel& panel) {
  Playtest& playtest = panel.playtest;
  const Playthrough* play = playtest.playthrough();
  if (play == nullptr) return;
  summary(panel, *play, playtest.move());
  ImGui::Dummy({0, px(2)});
  if (section("Controls")) controls(playtest.first_person(), panel.platform.walking_keys);
  if (section("What happened")) happenings(playtest, *playtest.journey());
}

}  // namespace warren::ui
