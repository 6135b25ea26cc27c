#include <algorithm>
#include <array>
#include <set>

#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/edit/citations.hpp"
#include "core/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/scatter.hpp"
#include "core/generate/refurnish.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/footprints.hpp"
#include "core/model/plan.hpp"
#include "core/stock/order.hpp"
#include "core/templates/templates.hpp"
#include "ui/actions/groups.hpp"
#include "ui/kit/text_fields.hpp"
#include "ui/state/session/wording.hpp"
#include "warren/file.hpp"

namespace warren::ui {
namespace {

/// Space around a rerolled selection, in tiles, so that what grows there can differ from what was.
constexpr int reroll_margin = 12;

bool has_rooms(const Editor& e) {
  return !e.active().selection.rooms.empty();
}

bool has_selection(const Editor& e) {
  return !e.active().selection.empty();
}

bool has_label(const Editor& e) {
  const MapView& view = e.active_view();
  return e.tab == Tab::map && (view.tool == Tool::select || view.tool == Tool::text) &&
         view.labels.has_choice(e.active());
}

bool can_copy(const Editor& e) {
  return has_rooms(e) || !e.active().selection.markers.empty();
}

bool has_recipe(const Editor& e) {
  return e.active().recipe() != nullptr;
}

Point grid_step(const Editor& editor) {
  const Lattice* lattice = editor.active().snap_lattice(editor.settings.snap);
  return lattice != nullptr ? pitch(*lattice) : Point{1, 1};
}

/// Edits the selection, under a label such as "Delete room 7". `change` holds copies of what it needs.
template <class Change>
void edit_selection(Editor& editor, std::string_view verb, Change change) {
  Session& session = editor.active();
  const Selection items = session.selection;
  session.changes.rearrange(fmt::format("{} {}", verb, selection_text(session.layout(), items)),
                            [items, change](Layout layout) { return change(std::move(layout), items); });
}

/// Whether a change is under way or was refused. Undo takes such a change back before any in the history.
bool has_open_change(const Session& session) {
  return session.changes.held() || session.changes.generating() != nullptr ||
         !session.recipes.refusal().empty();
}

void undo(Editor& editor) {
  Session& session = editor.active();
  if (has_open_change(session) || editor.active_view().drag) {
    session.changes.cancel();
    session.recipes.drop_refused();
    editor.interrupt();
  } else {
    session.go_to(session.document().position() - 1);
  }
}

void back_out(Editor& editor) {
  Session& session = editor.active();
  if (editor.active_view().drag || session.changes.held() || session.changes.generating() != nullptr) {
    session.changes.cancel();
  } else if (session.playback.loading()) {
    session.playback.go_to_end();
  } else if (session.notices.current.level != Notice::Level::info) {
    session.notices.current = {};
  } else if (session.route) {
    session.route.reset();
  } else if (editor.active_view().tool != Tool::select) {
    editor.active_view().tool = Tool::select;
  } else {
    session.selection = {};
    editor.flows.selection = {};
    editor.active_view().labels.chosen.reset();
  }
  // This also ends a drag that has changed nothing yet, such as that of a flow's new edge.
  editor.interrupt();
}

/// The rooms of a selection, or else its markers.
Selection copied_part(const Selection& items) {
  return items.rooms.empty() ? Selection{.markers = items.markers} : Selection{items.rooms};
}

void copy_selection(Editor& editor) {
  Session& session = editor.active();
  session.notices.attempt([&] {
    editor.platform.clipboard.set(format_layout(copy_items(session.layout(), session.selection)));
    session.notices.say("Copied " + selection_text(session.layout(), copied_part(session.selection)));
  });
}

void cut_selection(Editor& editor) {
  copy_selection(editor);
  Session& session = editor.active();
  if (session.notices.current.level == Notice::Level::error) return;
  session.selection = copied_part(session.selection);
  edit_selection(editor, "Cut", remove_items);
}

void paste(Editor& editor) {
  const std::string text = editor.platform.clipboard.get();
  const Point near = editor.active_view().hovered.value_or(middle(editor.active_view().camera.visible()));
  editor.active().changes.rearrange("Paste", [text, near, grid = grid_step(editor)](Layout layout) {
    if (text.find("warren-layout") == std::string::npos) fail("The clipboard holds no rooms or markers.");
    return paste_items(std::move(layout), parse_layout(text), near, grid);
  });
}

void duplicate(Editor& editor) {
  edit_selection(editor, "Duplicate", [grid = grid_step(editor)](Layout layout, const Selection& items) {
    const Layout copied = copy_items(layout, items);
    return paste_items(std::move(layout), copied,
                       middle(copied.rooms.empty() ? selection_bounds(copied, items) : floor_bounds(copied)),
                       grid);
  });
}

void select_alike(Editor& editor) {
  const Layout& layout = editor.active().layout();
  Selection& selection = editor.active().selection;
  const auto widen = [](std::vector<Id>& ids, const auto& items, auto sort_of) {
    std::set<decltype(sort_of(items[0]))> sorts;
    for (const Id id : std::exchange(ids, {})) sorts.insert(sort_of(*find_item(items, id)));
    for (const auto& item : items) {
      if (sorts.contains(sort_of(item))) ids.push_back(item.id);
    }
  };
  widen(selection.rooms, layout.rooms, [](const Room& room) { return std::pair(room.kind, room.role); });
  widen(selection.doors, layout.doors, [](const Door& door) { return door.kind; });
  widen(selection.markers, layout.markers, [](const Marker& marker) { return marker.kind; });
}

void move_selection(Editor& editor, Point direction) {
  const Point step = editor.active().selection.rooms.empty() ? Point{1, 1} : grid_step(editor);
  edit_selection(editor, "Move", [=](Layout layout, const Selection& items) {
    return move_items(std::move(layout), items, {direction.x * step.x, direction.y * step.y});
  });
}

/// Turns what the mouse is carrying, or else the selection where it lies.
void turn_selection(Editor& editor, Turn turn) {
  MapView& view = editor.active_view();
  if (view.stamping) {
    view.stamp_turn = view.stamp_turn.then(turn);
  } else if (view.drag && view.drag->carries()) {
    view.drag->turn = view.drag->turn.then(turn);
    view.drag->stale = true;
  } else if (view.tool == Tool::marker && can_turn(view.options.marker_kind)) {
    Facing& facing = view.options.marker_facing;
    facing = carried_to({.facing = facing}, {}, [&](Point p) { return turn.of(p); }).facing;
    if (view.drag) view.drag->stale = true;
  } else {
    editor.interrupt();
    edit_selection(
        editor, turn.mirrored ? "Mirror" : "Rotate",
        [turn](Layout layout, const Selection& items) { return turn_items(std::move(layout), items, turn); });
  }
}

void merge_selection(Editor& editor) {
  edit_selection(editor, "Merge", [](Layout layout, const Selection& items) {
    return merge_rooms(std::move(layout), items.rooms);
  });
}

bool selection_pinned(const Editor& e) {
  return has_rooms(e) && std::ranges::all_of(e.active().selection.rooms, [&](Id id) {
           const Room* room = find_item(e.active().layout().rooms, id);
           return room != nullptr && room->pinned;
         });
}

void toggle_pins(Editor& editor) {
  const bool pin = !selection_pinned(editor);
  edit_selection(editor, pin ? "Pin" : "Release", [pin](Layout layout, const Selection& items) {
    return set_pinned(std::move(layout), items.rooms, pin);
  });
}

void reroll_selection(Editor& editor) {
  Session& session = editor.active();
  const std::vector<Id> rooms = session.selection.rooms;
  const auto& lattice = session.layout().lattice;
  const int margin = lattice ? std::max(pitch(*lattice).x, pitch(*lattice).y) : reroll_margin;
  session.recipes.reroll_part(rooms, inflated(selection_bounds(session.layout(), {rooms}), margin));
}

void reroll_contents(Editor& editor) {
  Session& session = editor.active();
  if (contents_of(session.recipe()->params).empty() && stock_settings_of(session.recipe()->params).empty()) {
    return session.notices.warn(
        "There is nothing to reroll. Choose a theme in the Furnish tab, or a budget in the Stock tab.");
  }
  if (session.selection.rooms.empty()) {
    session.recipes.preview_param("Reroll contents", std::string(contents_seed_key), fresh_seed().text());
    return session.changes.finish();
  }
  edit_selection(editor, "Reroll the contents of", [](Layout layout, const Selection& items) {
    if (std::ranges::all_of(excerpt(layout, items.rooms).rooms, &Room::keeps_contents))
      fail("The selected rooms keep their contents. Turn off Keep contents, on the right, to reroll them.");
    return Edit{rescatter(std::move(layout), items.rooms, fresh_seed().number())};
  });
}

void save_as_template(Editor& editor) {
  const auto layout = editor.active().document().shared();
  const Room& room = *find_item(layout->rooms, editor.active().selection.rooms[0]);
  const auto named = [&editor, layout, &room](const std::string& name) {
    const auto save = [&editor, layout, &room, name] {
      editor.active_view().side_page = SidePage::library;
      editor.active_view().template_search.clear();
      editor.active().notices.attempt([&] {
        editor.library.add(template_from(*layout, room, name));
        editor.active().notices.say(
            fmt::format("Saved the template {}. Click its name in the library to put it to use.", name));
      });
    };
    if (editor.library.named(name) == nullptr) return save();
    editor.prompts.question = {
        "Replace the template " + in_quotes(name) + "?",
        "The library has one of that name.",
        {{"Choose another name", [&editor] { save_as_template(editor); }}, {"Replace", save}}};
  };
  editor.prompts.text = {"Save as a template",
                         "The room's doors become its door spots, and its role the one that it serves.",
                         "Save", named, room.details.name};
}

void copy_seed(Editor& editor) {
  const std::string seed = editor.active().recipe()->seed.text();
  editor.platform.clipboard.set(seed);
  editor.active().notices.say("Copied the seed " + seed);
}

void release_all_pins(Editor& editor) {
  editor.active().changes.edit(
      "Release all pins", [](const Layout& layout) { return set_pinned(layout, all_rooms(layout), false); });
}

void delete_selection(Editor& editor) {
  if (has_label(editor)) return editor.active_view().labels.remove_chosen(editor.active());
  edit_selection(editor, "Delete", remove_items);
}

void rename_selection(Editor& editor) {
  if (LabelEditor& labels = editor.active_view().labels; labels.chosen && has_label(editor))
    return labels.begin_typing(editor.active(), *labels.chosen, false);
  editor.active_view().side_page = SidePage::inspector;
  focus_field("name");
}

}  // namespace

void add_edit_actions(ActionTable& table) {
  const auto can_undo = [](const Editor& e) {
    return e.active().document().can_undo() || has_open_change(e.active());
  };
  const auto redo = [](Editor& e) { e.active().go_to(e.active().document().position() + 1); };
  const auto can_redo = [](const Editor& e) { return e.active().document().can_redo(); };
  const auto can_delete = [](const Editor& e) { return has_selection(e) || has_label(e); };
  const auto turn = [](Turn how) { return [how](Editor& e) { turn_selection(e, how); }; };
  const auto has_one_room = [](const Editor& e) { return e.active().selection.rooms.size() == 1; };
  const auto has_several_rooms = [](const Editor& e) { return e.active().selection.rooms.size() > 1; };
  const auto number = [](Editor& e) {
    const auto cited = cited_numbers(e.active().project(), e.active().floor());
    e.active().changes.edit("Number the rooms",
                            [&](Layout layout) { return number_outward(std::move(layout), cited); });
  };
  const auto freeze = [](Editor& e) { e.active().set_frozen(!e.active().layout().frozen); };
  table.add("edit.undo", "Undo", {ctrl('Z')}, undo, can_undo).icon(icon::undo).repeats().keeps_drag();
  table.add("edit.redo", "Redo", {ctrl_shift('Z'), ctrl('Y')}, redo, can_redo).icon(icon::redo).repeats();
  table.add("edit.cut", "Cut", {ctrl('X')}, cut_selection, can_copy);
  table.add("edit.copy", "Copy", {ctrl('C')}, copy_selection, can_copy);
  table.add("edit.paste", "Paste", {ctrl('V')}, paste);
  table.add("edit.duplicate", "Duplicate", {ctrl('D')}, duplicate, can_copy).icon(icon::duplicate);
  table.add("edit.delete", "Delete", {{key::del}, {key::backspace}}, delete_selection, can_delete)
      .icon(icon::trash);
  table.add("edit.select_all", "Select all", {ctrl('A')},
            [](Editor& e) { e.active().selection = {all_rooms(e.active().layout())}; });
  table.add("edit.select_alike", "Select all of this kind", {ctrl_shift('A')}, select_alike, has_selection)
      .help("Every marker or door of the selected kinds, and every room of the selected roles.");
  table.add("edit.cancel", "Cancel, or select nothing", {{key::escape}}, back_out).keeps_drag();
  table.add("edit.rename", "Rename", {{key::f2}}, rename_selection,
            [](const Editor& e) { return e.active().selection.size() == 1 || has_label(e); });
  table.add("edit.rotate", "Rotate clockwise", {{'Z'}}, turn(Turn::rotate)).keeps_drag().icon(icon::redo);
  table.add("edit.mirror_x", "Mirror left to right", {{'X'}}, turn(Turn::mirror_x))
      .keeps_drag()
      .icon(icon::mirror_x);
  table.add("edit.mirror_y", "Mirror top to bottom", {{'Y'}}, turn(Turn::mirror_y))
      .keeps_drag()
      .icon(icon::mirror_y);
  table.add("edit.merge", "Merge rooms", {{'J'}}, merge_selection, has_several_rooms)
      .icon(icon::merge)
      .help("Takes out the walls between the selected rooms.");
  table.add("edit.pin", "Pin or release", {{'P'}}, toggle_pins, has_rooms)
      .checked(selection_pinned)
      .icon(icon::pin)
      .help("Rerolls and sliders leave a pinned room exactly as it is. Editing a room pins it.");
  table.add("edit.save_template", "Save as a template…", {ctrl('T')}, save_as_template, has_one_room)
      .help("Its shape, markers and properties go into the library, with its doors as door spots.");
  table.add("edit.number", "Number rooms from the start", {}, number,
            [](const Editor& e) { return !e.active().layout().rooms.empty(); });
  table.help(
      "1 is the start, and secret rooms come last. The numbers are saved, and stay when rooms are added or "
      "deleted.");
  table.add("edit.release_all", "Release all pins", {}, release_all_pins,
            [](const Editor& e) { return std::ranges::any_of(e.active().layout().rooms, &Room::pinned); });
  table.add("edit.freeze", "Freeze layout", {ctrl('L')}, freeze)
      .checked([](const Editor& e) { return e.active().layout().frozen; })
      .icon(icon::snowflake)
      .help("Guards a finished layout against sliders, rerolls and edits.");
  table.add_switch("edit.snap", "Snap to cells", {}, &Settings::snap);
  constexpr std::array arrows{key::up, key::right, key::down, key::left};
  for (std::size_t side = 0; side < arrows.size(); ++side) {
    const std::string name(direction_names[side]);
    // Nothing can be moved during playback, so left and right step through it.
    const auto steps = [side](const Editor& e) {
      const Session& session = e.active();
      return directions[side].x != 0 && (session.playback.rewound() || (session.route && !has_selection(e)));
    };
    const auto move = [=](Editor& e) {
      steps(e) ? e.active().step(directions[side].x, e.settings.failed_tries)
               : move_selection(e, directions[side]);
    };
    table
        .add("edit.move_" + name, "Move " + name, {{arrows[side]}}, move,
             [=](const Editor& e) { return steps(e) || has_selection(e); })
        .repeats();
  }
}

void add_seed_actions(ActionTable& table) {
  const auto step = [](const char* verb, int by) {
    return
        [=](Editor& e) { e.active().recipes.set_seed(verb, Seed(e.active().recipe()->seed.number() + by)); };
  };
  const auto add_revisit = [&](const char* id, const char* label, Key key, int by, const char* icon) {
    const auto revisit = [by](Editor& e) { e.active().recipes.revisit(by); };
    const auto can_revisit = [by](const Editor& e) { return e.active().recipes.can_revisit(by); };
    table.add(id, label, {alt(key)}, revisit, can_revisit).icon(icon);
  };
  const auto can_reroll_rooms = [](const Editor& e) { return has_rooms(e) && has_recipe(e); };
  table.add("seed.reroll", "Reroll", {{'R'}}, [](Editor& e) { e.active().recipes.reroll(); })
      .icon(icon::shuffle)
      .help("A new random seed. Pinned rooms stay.")
      .repeats();
  table.add("seed.reroll_selection", "Reroll selection", {shift('R')}, reroll_selection, can_reroll_rooms)
      .icon(icon::shuffle)
      .help("Grows new rooms in place of the selected ones. All else stays.");
  table.add(
           "seed.anew", "Lay out anew", {}, [](Editor& e) { e.active().recipes.lay_out_anew(); }, has_recipe)
      .help("The map that this seed and these settings give by themselves. Pinned rooms stay.");
  table.add("seed.reroll_contents", "Reroll contents", {ctrl('R')}, reroll_contents, has_recipe)
      .help("New purposes, furniture and stock, in the selected rooms or in all. Pinned rooms keep theirs.");
  table.add("seed.previous", "Previous seed", {{'['}}, step("Previous", -1), has_recipe).repeats();
  table.add("seed.next", "Next seed", {{']'}}, step("Next", 1), has_recipe).repeats();
  add_revisit("seed.back", "Back through tried seeds", key::left, -1, icon::back);
  add_revisit("seed.forward", "Forward through tried seeds", key::right, 1, icon::forward);
  table.add("seed.copy", "Copy seed", {}, copy_seed, has_recipe);
}

}  // namespace warren::ui
