#include <algorithm>
#include <utility>
#include "authoring/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "ui/actions/groups.hpp"

namespace warren::ui {
namespace {

bool has_begun(const Editor& e) {
  return e.playtest.playthrough() != nullptr;
}
bool can_go_on(const Editor& e) {
  return has_begun(e) && !e.playtest.journey()->finished() && !e.playtest.exploring();
}
bool has_moves(const Editor& e) {
  return has_begun(e) && e.playtest.journey()->last() > 0;
}
bool rewound(const Editor& e) {
  return e.playtest.rewound();
}

/// The selected one; or with none, the start of a lower floor. Else 0.
Id room_to_play_from(const Editor& e) {
  const std::vector<Id>& rooms = e.session.selection.rooms;
  const Room* start =
      rooms.empty() && e.session.floor() > 0 ? room_with_role(e.session.layout(), role::start) : nullptr;
  return rooms.size() == 1 ? rooms[0] : start != nullptr ? start->id : 0;
}

Actions replay_actions() {
  const auto step = [](int by) { return [by](Editor& e) { e.playtest.seek(e.playtest.position() + by); }; };
  return {
      {"replay.toggle",
       "Play or pause the replay",
       {{key::space}},
       [](Editor& e) { e.playtest.toggle_replay(); },
       has_moves},
      repeating({"replay.back", "One move back", {{','}}, step(-1), has_moves, {}, icon::step_back}),
      repeating({"replay.forward", "One move forward", {{'.'}}, step(1), rewound, {}, icon::step_forward}),
      {"replay.first",
       "First move",
       {{key::home}},
       [](Editor& e) { e.playtest.seek(0); },
       has_moves,
       {},
       icon::first},
      {"replay.last",
       "Last move",
       {{key::end}},
       [](Editor& e) { e.playtest.seek(e.playtest.journey()->last()); },
       rewound,
       {},
       icon::last},
  };
}

}  // namespace

Actions playtest_actions() {
  const auto zoom = [](float factor) { return [factor](Editor& e) { e.playtest.zoom_by(factor); }; };
  Actions all{
      {"playtest.view",
       "From above or in first person",
       {{'V'}, {key::tab}},
       [](Editor& e) { e.playtest.set_first_person(!e.playtest.first_person()); }},
      {"playtest.search",
       "Search",
       {{'E'}},
       [](Editor& e) { e.playtest.search(); },
       can_go_on,
       {},
       icon::search,
       "Finds the secret doors within two tiles."},
      {"playtest.autoplay",
       "Autoplay",
       {{'P'}},
       [](Editor& e) { e.playtest.autoplay(); },
       [](const Editor& e) { return has_begun(e) && !e.playtest.exploring(); },
       {},
       icon::wand,
       "A simulated explorer, who knows only what it has seen, walks on from here."},
      {"playtest.restart",
       "Restart",
       {{'R'}},
       [](Editor& e) { e.playtest.restart(); },
       has_begun,
       {},
       icon::undo},
      {"playtest.route",
       "Show the route on the map",
       {{'M'}},
       [](Editor& e) {
         e.tab = Tab::map;
         e.view.overlay = Overlay::route;
       },
       has_moves,
       {},
       icon::road},
      repeating({"playtest.zoom_in", "Zoom in", {{'+'}, {'='}}, zoom(1.25F)}),
      repeating({"playtest.zoom_out", "Zoom out", {{'-'}}, zoom(0.8F)}),
      {"playtest.leave",
       "Back to the editor",
       {{key::escape}},
       [](Editor& e) { e.tab = std::exchange(e.tab_before_playtest, Tab::map); }},
  };
  std::ranges::move(replay_actions(), std::back_inserter(all));
  for (Action& each : all) each.scope = Scope::playing;
  all.insert(all.begin(), {within(Scope::anywhere, {"playtest.start",
                                                    "Playtest from the start",
                                                    {{key::f5}},
                                                    [](Editor& e) { e.begin_playtest(0); },
                                                    {},
                                                    {},
                                                    icon::walker,
                                                    "Walk the level. Escape comes back."}),
                           {"playtest.here",
                            "Playtest from this room",
                            {shift(key::f5)},
                            [](Editor& e) { e.begin_playtest(room_to_play_from(e)); },
                            [](const Editor& e) { return room_to_play_from(e) != 0; }}});
  return all;
}

}  // namespace warren::ui
