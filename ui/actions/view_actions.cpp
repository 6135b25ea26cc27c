// The actions of playback, tools, tabs and the view.

#include <algorithm>

#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "ui/actions/groups.hpp"

namespace warren::ui {
namespace {

void go_to_origin(Editor& editor) {
  Playback& playback = editor.active().playback;
  playback.pause();
  playback.with_steps([&playback, room = editor.active().selection.rooms[0]] {
    if (const auto step = playback.steps()->step_that_made(room)) playback.seek(*step);
  });
}

/// The map follows, unless the designer has chosen its colours.
void switch_theme(Editor& editor) {
  Settings& settings = editor.settings;
  const auto usual_palette = [&] {
    const std::string_view name = settings.light_theme ? "Paper" : "Slate";
    return static_cast<int>(std::ranges::find(palettes(), name, &Palette::name) - palettes().begin());
  };
  const bool follows = settings.palette == usual_palette();
  settings.light_theme = !settings.light_theme;
  if (follows) settings.palette = usual_palette();
}

/// Adds an action that sets a member of the map's view to `on`, or back to `off`.
template <class T>
void add_view_switch(ActionTable& table, const char* id, const char* label, Key key, T MapView::* member,
                     T on, T off) {
  const auto is_on = [=](const Editor& e) { return e.active_view().*member == on; };
  table.add(id, label, {{key}}, [=](Editor& e) { e.active_view().*member = is_on(e) ? off : on; })
      .checked(is_on);
}

}  // namespace

void add_playback_actions(ActionTable& table) {
  const auto step = [](int by) { return [by](Editor& e) { e.active().step(by, e.settings.failed_tries); }; };
  const auto to_first_step = [](Editor& e) {
    if (e.active().route) return e.active().seek_route(0);
    e.active().playback.pause();
    e.active().playback.seek(1);
  };
  const auto to_last_step = [](Editor& e) {
    e.active().route ? e.active().seek_route(e.active().route->last()) : e.active().playback.go_to_end();
  };
  const auto playable = [](const Editor& e) { return e.active().playback.obstacle().empty(); };
  const auto has_origin = [=](const Editor& e) {
    return playable(e) && e.active().selection.rooms.size() == 1;
  };
  const auto is_rewound = [](const Editor& e) { return e.active().playback.rewound(); };
  const auto can_go_back = [=](const Editor& e) { return e.active().route || playable(e); };
  const auto can_go_on = [](const Editor& e) { return e.active().is_stepping(); };
  table.add(
      "playback.toggle", "Play or pause the generation", {{key::space}},
      [](Editor& e) { e.active().playback.toggle_play(); }, playable);
  table.add("playback.back", "One step back", {{','}}, step(-1), can_go_back).icon(icon::step_back).repeats();
  table.add("playback.forward", "One step forward", {{'.'}}, step(1), can_go_on)
      .icon(icon::step_forward)
      .repeats();
  table.add("playback.first", "First step", {{key::home}}, to_first_step, can_go_back).icon(icon::first);
  table.add("playback.last", "Last step", {{key::end}}, to_last_step, can_go_on).icon(icon::last);
  table.add("playback.origin", "Go to the step that made it", {}, go_to_origin, has_origin).icon(icon::first);
  table.add(
           "playback.keep", "Keep this step", {}, [](Editor& e) { e.active().keep_step(); }, is_rewound)
      .help("Makes the map as it is at this step the document. This can be undone.");
  table.add_switch("playback.failures", "Show failed tries", {}, &Settings::failed_tries);
}

void add_tool_actions(ActionTable& table) {
  const auto add_tool = [&](const char* id, const char* label, Key key, Tool tool, const char* icon,
                            const char* help, Modifiers held = {}) {
    table.add(id, label, {{key, held}}, [tool](Editor& e) { e.active_view().tool = tool; });
    table.checked([tool](const Editor& e) { return e.active_view().tool == tool; }).icon(icon).help(help);
  };
  add_tool("tool.select", "Select", 'V', Tool::select, icon::pointer,
           "Click or drag a box to select, and drag to move. Shift adds to the selection.");
  add_tool("tool.room", "Draw a room", 'A', Tool::room, icon::square, "Drag over bare earth.");
  add_tool("tool.ellipse", "Draw a round room", 'O', Tool::ellipse, icon::circle,
           "Drag over bare earth. Hold Shift for a circle.");
  add_tool("tool.paint", "Paint floor", 'B', Tool::paint, icon::brush,
           "Begin in a room to extend it, or on earth for a new one.");
  add_tool("tool.cave", "Paint a cave", 'U', Tool::cave, icon::cave,
           "Begin on earth for a new cave, or in a room to make it one and extend it.");
  add_tool("tool.erase", "Erase floor", 'E', Tool::erase, icon::eraser, "Drag over floor to fill it in.");
  add_tool("tool.split", "Split a room", 'S', Tool::split, icon::scissors,
           "Click where the wall goes, or drag to give its direction.");
  add_tool("tool.door", "Add a door", 'D', Tool::door, icon::door,
           "Click a wall, or drag from room to room. Drag along a wall for a wide door.");
  add_tool("tool.corridor", "Dig a corridor", 'C', Tool::corridor, icon::road,
           "Drag from one room to another.");
  add_tool("tool.marker", "Place a marker or furniture", 'M', Tool::marker, icon::marker,
           "Click the floor, or drag to place many. Z turns furniture, and Shift erases.");
  add_tool("tool.terrain", "Paint water, pits and rubble", 'M', Tool::terrain, icon::drop,
           "Shift erases. Paint with a brush, a rectangle or a fill.", {.shift = true});
  add_tool("tool.text", "Write a label", 'T', Tool::text, icon::text,
           "Click and type. Drag a label to move it.", {.shift = true});
  add_tool("tool.no_build", "No-build area", 'N', Tool::no_build, icon::ban,
           "Drag over ground that rerolls must leave empty.");
  add_tool("tool.reroll", "Reroll an area", 'T', Tool::reroll, icon::shuffle,
           "Drag a box: the unpinned rooms inside it grow anew.");
}

void add_view_actions(ActionTable& table) {
  for (const TabInfo& info : tabs) {
    const auto show = [tab = info.tab](Editor& e) {
      e.tab = tab;
      // Keys must not edit what cannot be seen.
      if (tab != Tab::map && tab != Tab::flow) e.session.selection = {};
    };
    table.add(info.action, info.label, {ctrl('1' + static_cast<int>(info.tab))}, show);
    table.checked([tab = info.tab](const Editor& e) { return e.tab == tab; }).help(info.help).anywhere();
  }
  const auto fit = [](Editor& e) { e.active_view().camera.fit(); };
  const auto zoom = [](float factor) {
    return [factor](Editor& e) {
      e.active_view().camera.zoom_about(e.active_view().camera.view().GetCenter(), factor);
    };
  };
  const auto add_overlay = [&](const char* id, const char* label, Key key, Overlay overlay) {
    add_view_switch(table, id, label, key, &MapView::overlay, overlay, Overlay::none);
    table.keeps_drag();
  };
  const auto add_page = [&](const char* id, const char* label, Key key, SidePage page) {
    const auto is_shown = [page](const Editor& e) {
      return e.settings.right_panel && e.active_view().side_page == page;
    };
    const auto toggle = [=](Editor& e) {
      e.active_view().side_page = is_shown(e) ? SidePage::inspector : page;
      e.settings.right_panel = true;
    };
    table.add(id, label, {{key}}, toggle).checked(is_shown);
  };
  const auto is_light = [](const Editor& e) { return e.settings.light_theme; };
  const auto show_sheet = [](Sheet sheet) { return [sheet](Editor& e) { e.prompts.sheet = sheet; }; };
  table.add("view.fit", "Fit the map to the view", {{'F'}}, fit).icon(icon::fit).keeps_drag();
  table.add("view.zoom_in", "Zoom in", {{'+'}, {'='}}, zoom(1.25F)).repeats().keeps_drag();
  table.add("view.zoom_out", "Zoom out", {{'-'}}, zoom(0.8F)).repeats().keeps_drag();
  table.add_switch("view.grid", "Grid", {{'G'}}, &Settings::grid).icon(icon::grid);
  table.add_switch("view.tiles", "Tileset art", {{'I'}}, &Settings::tiles)
      .icon(icon::picture)
      .help("Shows the map as its tileset paints it, and not as a plan.")
      .anywhere();
  table.add_switch("view.numbers", "Room numbers", {}, &Settings::numbers);
  table.add_switch("view.legend", "Legend", {{'L'}}, &Settings::legend);
  table.add("view.light", "Light theme", {}, switch_theme).checked(is_light).keeps_drag().anywhere();
  add_overlay("view.distance", "Distance from the start", '1', Overlay::distance);
  add_overlay("view.path", "Path to the boss", '2', Overlay::path);
  add_overlay("view.graph", "Room graph", '3', Overlay::graph);
  add_overlay("view.zones", "Key zones", '4', Overlay::zones);
  add_overlay("view.route", "Route of the playtest", '5', Overlay::route);
  add_page("view.library", "Library of templates", 'K', SidePage::library);
  add_page("view.history", "History", 'H', SidePage::history);
  add_page("view.notes", "Names and notes of all rooms", 'W', SidePage::notes);
  add_page("view.tileset", "Tiles panel", 'Q', SidePage::tiles);
  table.add("view.shortcuts", "Keyboard shortcuts", {{key::f1}, {'?'}}, show_sheet(Sheet::shortcuts))
      .anywhere();
  table.add("view.manual", "Manual", {shift(key::f1)}, show_sheet(Sheet::manual)).anywhere();
  table.add("view.search", "Find anything", {ctrl('K')}, show_sheet(Sheet::search))
      .icon(icon::search)
      .help("Commands, settings, rooms and the manual.")
      .anywhere();
  table.add("view.generators", "Choose a generator or a preset…", {ctrl('G')}, show_sheet(Sheet::generators));
  table
      .add_switch("view.left", "Left panel", {ctrl('B')}, &Settings::left_panel,
                  [](const Editor& e) { return !e.shows_template(); })
      .help("Folds it away, or brings it back.");
  table
      .add_switch("view.right", "Right panel", {ctrl('J')}, &Settings::right_panel,
                  [](const Editor& e) { return e.tab == Tab::map && !e.shows_template(); })
      .help("Folds it away, or brings it back.");
  table.add("view.about", "About Warren", {}, show_sheet(Sheet::about)).anywhere();
}

}  // namespace warren::ui
