#include <algorithm>
#include <utility>
#include "core/looks/icons.hpp"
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

/// The selected room; with no room selected, the start of a lower floor; else 0.
Id room_to_play_from(const Editor& e) {
  const std::vector<Id>& rooms = e.session.selection.rooms;
  const Room* start =
      rooms.empty() && e.session.floor() > 0 ? room_with_role(e.session.layout(), role::start) : nullptr;
  return rooms.size() == 1 ? rooms[0] : start != nullptr ? start->id : 0;
}

}  // namespace

void add_playtest_actions(ActionTable& table) {
  const auto zoom = [](float factor) { return [factor](Editor& e) { e.playtest.zoom_by(factor); }; };
  const auto step = [](int by) { return [by](Editor& e) { e.playtest.seek(e.playtest.position() + by); }; };
  const auto autoplay = [](Editor& e) { e.playtest.autoplay(); };
  const auto can_autoplay = [](const Editor& e) { return has_begun(e) && !e.playtest.exploring(); };
  const auto show_route = [](Editor& e) {
    e.tab = Tab::map;
    e.view.overlay = Overlay::route;
  };
  const auto to_last_move = [](Editor& e) { e.playtest.seek(e.playtest.journey()->last()); };
  table.add("playtest.start", "Playtest from the start", {{key::f5}}, [](Editor& e) { e.begin_playtest(0); })
      .icon(icon::walker)
      .help("Walk the level. Escape comes back.")
      .anywhere();
  table.add(
      "playtest.here", "Playtest from this room", {shift(key::f5)},
      [](Editor& e) { e.begin_playtest(room_to_play_from(e)); },
      [](const Editor& e) { return room_to_play_from(e) != 0; });

  table.scope = Scope::playing;
  table.add("playtest.view", "From above or in first person", {{'V'}, {key::tab}},
            [](Editor& e) { e.playtest.set_first_person(!e.playtest.first_person()); });
  table.add(
           "playtest.search", "Search", {{'E'}}, [](Editor& e) { e.playtest.search(); }, can_go_on)
      .icon(icon::search)
      .help("Finds the secret doors within two tiles.");
  table.add("playtest.autoplay", "Autoplay", {{'P'}}, autoplay, can_autoplay)
      .icon(icon::wand)
      .help("A simulated explorer, who knows only what it has seen, walks on from here.");
  table.add(
           "playtest.restart", "Restart", {{'R'}}, [](Editor& e) { e.playtest.restart(); }, has_begun)
      .icon(icon::undo);
  table.add("playtest.route", "Show the route on the map", {{'M'}}, show_route, has_moves).icon(icon::road);
  table.add("playtest.zoom_in", "Zoom in", {{'+'}, {'='}}, zoom(1.25F)).repeats();
  table.add("playtest.zoom_out", "Zoom out", {{'-'}}, zoom(0.8F)).repeats();
  table.add("playtest.leave", "Back to the editor", {{key::escape}},
            [](Editor& e) { e.tab = std::exchange(e.tab_before_playtest, Tab::map); });
  table.add(
      "replay.toggle", "Play or pause the replay", {{key::space}},
      [](Editor& e) { e.playtest.toggle_replay(); }, has_moves);
  table.add("replay.back", "One move back", {{','}}, step(-1), has_moves).icon(icon::step_back).repeats();
  table.add("replay.forward", "One move forward", {{'.'}}, step(1), rewound)
      .icon(icon::step_forward)
      .repeats();
  table.add(
           "replay.first", "First move", {{key::home}}, [](Editor& e) { e.playtest.seek(0); }, has_moves)
      .icon(icon::first);
  table.add("replay.last", "Last move", {{key::end}}, to_last_move, rewound).icon(icon::last);
}

}  // namespace warren::ui
