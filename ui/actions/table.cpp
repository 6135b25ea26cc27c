#include <algorithm>

#include "authoring/looks/icons.hpp"
#include "authoring/looks/looks.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "ui/actions/commands.hpp"
#include "ui/actions/groups.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

bool has_rooms(const Editor& e) {
  return !e.active().selection.rooms.empty();
}
bool has_selection(const Editor& e) {
  return !e.active().selection.empty();
}
bool can_copy(const Editor& e) {
  return has_rooms(e) || !e.active().selection.markers.empty();
}

bool has_recipe(const Editor& e) {
  return e.active().recipe() != nullptr;
}

Action view_switch(const char* id, const char* label, std::vector<Shortcut> keys, bool Settings::* setting,
                   const char* icon = "") {
  return looking({id,
                  label,
                  std::move(keys),
                  [=](Editor& e) { e.settings.*setting = !(e.settings.*setting); },
                  {},
                  [=](const Editor& e) { return e.settings.*setting; },
                  icon});
}

Actions edit_actions() {
  const auto turn = [](const char* id, const char* label, Key key, Turn how, const char* icon) {
    return Action{id, label, {{key}}, [=](Editor& e) { turn_selection(e, label, how); }, has_rooms, {}, icon};
  };
  Actions all{
      repeating(looking({"edit.undo",
                         "Undo",
                         {ctrl('Z')},
                         undo,
                         [](const Editor& e) {
                           return e.active().document().can_undo() || e.active().changes.held() ||
                                  e.active().changes.generating() != nullptr ||
                                  !e.active().recipes.refusal().empty();
                         },
                         {},
                         icon::undo})),
      repeating({"edit.redo",
                 "Redo",
                 {ctrl_shift('Z'), ctrl('Y')},
                 [](Editor& e) { e.active().go_to(e.active().document().position() + 1); },
                 [](const Editor& e) { return e.active().document().can_redo(); },
                 {},
                 icon::redo}),
      {"edit.cut", "Cut", {ctrl('X')}, cut, can_copy},
      {"edit.copy", "Copy", {ctrl('C')}, copy, can_copy},
      {"edit.paste", "Paste", {ctrl('V')}, paste},
      {"edit.duplicate", "Duplicate", {ctrl('D')}, duplicate, can_copy, {}, icon::duplicate},
      {"edit.delete",
       "Delete",
       {{key::del}, {key::backspace}},
       delete_selection,
       has_selection,
       {},
       icon::trash},
      {"edit.select_all",
       "Select all",
       {ctrl('A')},
       [](Editor& e) { e.active().selection = {all_rooms(e.active().layout())}; }},
      {"edit.select_alike",
       "Select all of this kind",
       {ctrl_shift('A')},
       select_alike,
       has_selection,
       {},
       "",
       "Every marker or door of the selected kinds, and every room of the selected roles."},
      looking({"edit.cancel", "Cancel, or select nothing", {{key::escape}}, back_out}),
      {"edit.rename",
       "Rename",
       {{key::f2}},
       [](Editor& e) {
         e.active_view().side_page = SidePage::inspector;
         focus_field("name");
       },
       [](const Editor& e) { return e.active().selection.size() == 1; }},
      turn("edit.rotate", "Rotate clockwise", 'Z', Turn::rotate, icon::redo),
      turn("edit.mirror_x", "Mirror left to right", 'X', Turn::mirror_x, icon::mirror_x),
      turn("edit.mirror_y", "Mirror top to bottom", 'Y', Turn::mirror_y, icon::mirror_y),
      {"edit.merge",
       "Merge rooms",
       {{'J'}},
       merge_selection,
       [](const Editor& e) { return e.active().selection.rooms.size() > 1; },
       {},
       icon::merge,
       "Takes out the walls between the selected rooms."},
      {"edit.pin",
       "Pin or release",
       {{'P'}},
       toggle_pins,
       has_rooms,
       [](const Editor& e) { return selection_pinned(e.active()); },
       icon::pin,
       "Rerolls and sliders leave a pinned room exactly as it is. Editing a room pins it."},
      {"edit.save_template",
       "Save as a template…",
       {ctrl('T')},
       save_as_template,
       [](const Editor& e) { return e.active().selection.rooms.size() == 1; },
       {},
       "",
       "Its shape, markers and properties go into the library, with its doors as door spots."},
      {"edit.number",
       "Number rooms from the start",
       {},
       [](Editor& e) { e.active().changes.edit("Number the rooms", number_outward); },
       [](const Editor& e) { return !e.active().layout().rooms.empty(); },
       {},
       "",
       "1 is the start, and secret rooms come last. The numbers are saved, and stay when rooms are added or "
       "deleted."},
      {"edit.release_all",
       "Release all pins",
       {},
       release_all,
       [](const Editor& e) { return count_pins(e.active().layout()) > 0; }},
      {"edit.freeze",
       "Freeze layout",
       {ctrl('L')},
       [](Editor& e) { e.active().set_frozen(!e.active().layout().frozen); },
       {},
       [](const Editor& e) { return e.active().layout().frozen; },
       icon::snowflake,
       "Guards a finished layout against sliders, rerolls and edits."},
      view_switch("edit.snap", "Snap to cells", {}, &Settings::snap),
  };
  constexpr std::array arrows{key::up, key::right, key::down, key::left};
  for (std::size_t side = 0; side < arrows.size(); ++side) {
    const std::string name(direction_names[side]);
    all.push_back(repeating({"edit.move_" + name,
                             "Move " + name,
                             {{arrows[side]}},
                             [side](Editor& e) { nudge(e, directions[side]); },
                             has_selection}));
  }
  return all;
}

Actions seed_actions() {
  const auto neighbour = [](const char* id, const char* label, Key key, int by, const char* icon) {
    return repeating({id,
                      label,
                      {{key}},
                      [=](Editor& e) {
                        e.active().recipes.set_seed(by < 0 ? "Previous" : "Next",
                                                    Seed(e.active().recipe()->seed.number() + by));
                      },
                      has_recipe,
                      {},
                      icon});
  };
  const auto tried = [](const char* id, const char* label, Key key, int by, const char* icon) {
    return Action{id,
                  label,
                  {alt(key)},
                  [=](Editor& e) { e.active().recipes.revisit(by); },
                  [=](const Editor& e) { return e.active().recipes.can_revisit(by); },
                  {},
                  icon};
  };
  return {
      repeating({"seed.reroll",
                 "Reroll",
                 {{'R'}},
                 [](Editor& e) { e.active().recipes.reroll(); },
                 {},
                 {},
                 icon::shuffle,
                 "A new random seed. Pinned rooms stay."}),
      {"seed.reroll_selection",
       "Reroll selection",
       {shift('R')},
       reroll_selection,
       [](const Editor& e) { return has_rooms(e) && has_recipe(e); },
       {},
       icon::shuffle,
       "Grows new rooms in place of the selected ones. All else stays."},
      {"seed.reroll_contents",
       "Reroll contents",
       {ctrl('R')},
       reroll_contents,
       has_recipe,
       {},
       "",
       "Scatters the contents table anew, in the selected rooms or in all. Pinned rooms keep theirs."},
      neighbour("seed.previous", "Previous seed", '[', -1, icon::previous),
      neighbour("seed.next", "Next seed", ']', 1, icon::next),
      tried("seed.back", "Back through tried seeds", key::left, -1, icon::back),
      tried("seed.forward", "Forward through tried seeds", key::right, 1, icon::forward),
      {"seed.copy", "Copy seed", {}, copy_seed, has_recipe, {}, icon::copy},
  };
}

Actions playback_actions() {
  const auto step = [](int by) {
    return [by](Editor& e) { e.active().playback.step(by, e.settings.failed_tries); };
  };
  const auto playable = [](const Editor& e) { return e.active().playback.obstacle().empty(); };
  const auto rewound = [](const Editor& e) { return e.active().playback.rewound(); };
  return {
      {"playback.toggle",
       "Play or pause the generation",
       {{key::space}},
       [](Editor& e) { e.active().playback.toggle_play(); },
       playable},
      repeating({"playback.back", "One step back", {{','}}, step(-1), playable, {}, icon::step_back}),
      repeating({"playback.forward", "One step forward", {{'.'}}, step(1), rewound, {}, icon::step_forward}),
      {"playback.first",
       "First step",
       {{key::home}},
       [](Editor& e) {
         e.active().playback.pause();
         e.active().playback.seek(1);
       },
       playable,
       {},
       icon::first},
      {"playback.last",
       "Last step",
       {{key::end}},
       [](Editor& e) { e.active().playback.go_to_end(); },
       rewound,
       {},
       icon::last},
      {"playback.origin",
       "Go to the step that made it",
       {},
       go_to_origin,
       [=](const Editor& e) { return playable(e) && e.active().selection.rooms.size() == 1; },
       {},
       icon::first},
      {"playback.keep",
       "Keep this step",
       {},
       [](Editor& e) { e.active().keep_step(); },
       rewound,
       {},
       "",
       "Makes the map as it is at this step the document. This can be undone."},
      view_switch("playback.failures", "Show failed tries", {}, &Settings::failed_tries),
  };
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

Actions tab_actions() {
  Actions all;
  for (const TabInfo& info : tabs) {
    const auto show = [&info](Editor& e) {
      e.tab = info.tab;
      // Keys must not edit what cannot be seen.
      if (info.tab != Tab::map && info.tab != Tab::flow) e.session.selection = {};
    };
    all.push_back(within(Scope::anywhere, {info.action,
                                           info.label,
                                           {ctrl('1' + static_cast<int>(info.tab))},
                                           show,
                                           {},
                                           [&info](const Editor& e) { return e.tab == info.tab; },
                                           "",
                                           info.help}));
  }
  return all;
}

Actions view_actions() {
  const auto zoom = [](float factor) {
    return [factor](Editor& e) {
      e.active_view().camera.zoom_about(e.active_view().camera.view().GetCenter(), factor);
    };
  };
  const auto overlay = [](const char* id, const char* label, Key key, Overlay which) {
    return looking({id,
                    label,
                    {{key}},
                    [=](Editor& e) {
                      e.active_view().overlay = e.active_view().overlay == which ? Overlay::none : which;
                    },
                    {},
                    [=](const Editor& e) { return e.active_view().overlay == which; }});
  };
  const auto side_page = [](const char* id, const char* label, Key key, SidePage page) {
    return Action{id,
                  label,
                  {{key}},
                  [=](Editor& e) {
                    e.active_view().side_page =
                        e.active_view().side_page == page ? SidePage::inspector : page;
                  },
                  {},
                  [=](const Editor& e) { return e.active_view().side_page == page; }};
  };
  return {
      looking({"view.fit",
               "Fit the map to the view",
               {{'F'}},
               [](Editor& e) { e.active_view().camera.fit(); },
               {},
               {},
               icon::fit}),
      repeating(looking({"view.zoom_in", "Zoom in", {{'+'}, {'='}}, zoom(1.25F)})),
      repeating(looking({"view.zoom_out", "Zoom out", {{'-'}}, zoom(0.8F)})),
      view_switch("view.grid", "Grid", {{'G'}}, &Settings::grid, icon::grid),
      within(Scope::anywhere,
             view_switch("view.tiles", "In tiles", {{'I'}}, &Settings::tiles, icon::picture)),
      view_switch("view.numbers", "Room numbers", {}, &Settings::numbers),
      view_switch("view.legend", "Legend", {{'L'}}, &Settings::legend),
      within(Scope::anywhere, looking({"view.light",
                                       "Light theme",
                                       {},
                                       switch_theme,
                                       {},
                                       [](const Editor& e) { return e.settings.light_theme; }})),
      overlay("view.distance", "Distance from the start", '1', Overlay::distance),
      overlay("view.path", "Path to the boss", '2', Overlay::path),
      overlay("view.graph", "Room graph", '3', Overlay::graph),
      overlay("view.zones", "Key zones", '4', Overlay::zones),
      overlay("view.route", "Route of the playtest", '5', Overlay::route),
      side_page("view.library", "Library of templates", 'K', SidePage::library),
      side_page("view.history", "History", 'H', SidePage::history),
      side_page("view.notes", "Names and notes of all rooms", 'W', SidePage::notes),
      side_page("view.tileset", "Tiles panel", 'Q', SidePage::tiles),
      within(Scope::anywhere, {"view.shortcuts",
                               "Keyboard shortcuts",
                               {{key::f1}, {'?'}},
                               [](Editor& e) { e.prompts.sheet = Sheet::shortcuts; }}),
      within(Scope::anywhere,
             {"view.about", "About Warren", {}, [](Editor& e) { e.prompts.sheet = Sheet::about; }}),
  };
}

Actions tool_actions() {
  const auto tool = [](const char* id, const char* label, Key key, Tool which, const char* icon,
                       const char* help) {
    return Action{id,      label,
                  {{key}}, [=](Editor& e) { e.active_view().tool = which; },
                  {},      [=](const Editor& e) { return e.active_view().tool == which; },
                  icon,    help};
  };
  return {
      tool("tool.select", "Select", 'V', Tool::select, icon::pointer,
           "Click or drag a box to select; Shift adds, and boxes the markers in a room. Drag to move."),
      tool("tool.room", "Draw a room", 'A', Tool::room, icon::square, "Drag over bare earth."),
      tool("tool.ellipse", "Draw a round room", 'O', Tool::ellipse, icon::circle,
           "Drag over bare earth. Hold Shift for a circle."),
      tool("tool.paint", "Paint floor", 'B', Tool::paint, icon::brush,
           "Begin in a room to extend it, or on earth for a new one."),
      tool("tool.cave", "Paint a cave", 'U', Tool::cave, icon::cloud,
           "Begin on earth for a new cave, or in a room to make it one and extend it."),
      tool("tool.erase", "Erase floor", 'E', Tool::erase, icon::eraser, "Drag over floor to fill it in."),
      tool("tool.split", "Split a room", 'S', Tool::split, icon::scissors,
           "Click where the wall goes, or drag to give its direction."),
      tool("tool.door", "Add a door", 'D', Tool::door, icon::door,
           "Click a wall or a door. Drag along it for a wide door, into a room for one-way, to another wall "
           "for stairs."),
      tool("tool.corridor", "Dig a corridor", 'C', Tool::corridor, icon::road,
           "Drag from one room to another."),
      tool("tool.marker", "Place a marker", 'M', Tool::marker, icon::marker,
           "Click the floor, or drag to paint many. Hold Shift to erase."),
      tool("tool.no_build", "No-build area", 'N', Tool::no_build, icon::ban,
           "Drag over ground that rerolls must leave empty."),
      tool("tool.reroll", "Reroll an area", 'T', Tool::reroll, icon::shuffle,
           "Drag a box: the unpinned rooms inside it grow anew."),
  };
}

}  // namespace

const std::vector<Action>& actions() {
  static const Actions all = [] {
    Actions list;
    for (Actions group :
         {file_actions(), seed_actions(), playback_actions(), edit_actions(), tool_actions(), flow_actions(),
          floor_actions(), tile_actions(), tab_actions(), view_actions(), playtest_actions()}) {
      std::ranges::move(group, std::back_inserter(list));
    }
    return list;
  }();
  return all;
}

}  // namespace warren::ui
