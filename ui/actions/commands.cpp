#include "ui/actions/commands.hpp"

#include <algorithm>
#include <set>

#include "authoring/edit/reroll.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/scatter.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"
#include "warren/file.hpp"

namespace warren::ui {
namespace {

/// Space around a rerolled selection, in tiles, so that what grows there can differ from what was.
constexpr int reroll_margin = 12;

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

}  // namespace

int count_pins(const Plan& plan) {
  return static_cast<int>(std::ranges::count_if(plan.rooms, &Room::pinned));
}

std::string selection_text(const Plan& plan, const Selection& selection) {
  if (const std::size_t count = selection.size(); count != selection.rooms.size() && count > 1)
    return counted(static_cast<int>(count), count == selection.markers.size() ? "marker"
                                            : count == selection.doors.size() ? "door"
                                                                              : "item");
  if (selection.size() != 1) {
    const auto corridors = std::ranges::count_if(selection.rooms, [&](Id id) {
      const Room* room = find_item(plan.rooms, id);
      return room != nullptr && room->kind == RoomKind::corridor;
    });
    const auto rooms = std::ssize(selection.rooms) - corridors;
    if (corridors == 0) return counted(rooms, "room");
    return (rooms == 0 ? "" : counted(rooms, "room") + ", ") + counted(corridors, "corridor");
  }
  if (!selection.rooms.empty()) return mention(plan, selection.rooms[0]);
  return selection.doors.empty() ? fmt::format("marker {}", selection.markers[0])
                                 : fmt::format("door {}", selection.doors[0]);
}

void new_generated(Editor& editor) {
  Recipe recipe = make_recipe(generators()[0]->name);
  recipe.seed = fresh_seed();
  editor.active().notices.attempt([&] { editor.files.begin_new(generate(recipe)); });
}

void undo(Editor& editor) {
  Session& session = editor.active();
  // What is under way, or was refused, is the last thing that the designer did.
  if (session.changes.held() || session.changes.generating() != nullptr || editor.active_view().drag ||
      !session.recipes.refusal().empty()) {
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
    editor.interrupt();
  } else if (session.playback.loading()) {
    session.playback.go_to_end();
  } else if (session.notices.current.level != Notice::Level::info) {
    session.notices.current = {};
  } else if (editor.active_view().tool != Tool::select) {
    editor.active_view().tool = Tool::select;
  } else {
    session.selection = {};
    editor.flows.selection = {};
  }
}

void copy(Editor& editor) {
  Session& session = editor.active();
  session.notices.attempt([&] {
    editor.platform.clipboard.set(format_layout(copy_items(session.layout(), session.selection)));
    session.notices.say("Copied " +
                        selection_text(session.layout(), session.selection.rooms.empty()
                                                             ? Selection{.markers = session.selection.markers}
                                                             : Selection{session.selection.rooms}));
  });
}

void cut(Editor& editor) {
  copy(editor);
  if (editor.active().notices.current.level != Notice::Level::error)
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

void delete_selection(Editor& editor) {
  edit_selection(editor, "Delete", remove_items);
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

void nudge(Editor& editor, Point direction) {
  const Point step = editor.active().selection.rooms.empty() ? Point{1, 1} : grid_step(editor);
  edit_selection(editor, "Move", [=](Layout layout, const Selection& items) {
    return move_items(std::move(layout), items, {direction.x * step.x, direction.y * step.y});
  });
}

void turn_selection(Editor& editor, const std::string& label, Turn turn) {
  edit_selection(editor, label.substr(0, label.find(' ')), [turn](Layout layout, const Selection& items) {
    return move_items(std::move(layout), items, {}, turn);
  });
}

void merge_selection(Editor& editor) {
  edit_selection(editor, "Merge", [](Layout layout, const Selection& items) {
    return merge_rooms(std::move(layout), items.rooms);
  });
}

bool selection_pinned(const Session& session) {
  const std::vector<Id>& rooms = session.selection.rooms;
  return !rooms.empty() && std::ranges::all_of(rooms, [&](Id id) {
    const Room* room = find_item(session.layout().rooms, id);
    return room != nullptr && room->pinned;
  });
}

void toggle_pins(Editor& editor) {
  const bool pin = !selection_pinned(editor.active());
  edit_selection(editor, pin ? "Pin" : "Release", [pin](Layout layout, const Selection& items) {
    return set_pinned(std::move(layout), items.rooms, pin);
  });
}

void release_all(Editor& editor) {
  editor.active().changes.edit(
      "Release all pins", [](const Layout& layout) { return set_pinned(layout, all_rooms(layout), false); });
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
  if (contents_rules(session.recipe()->params).empty()) {
    return session.notices.say("The contents table is empty. Add to it under Contents, on the left.",
                               Notice::Level::warning);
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
        {{"Choose another name", [&editor] { save_as_template(editor); }}, {"Replace", save}, {"Cancel"}}};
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

void go_to_origin(Editor& editor) {
  Playback& playback = editor.active().playback;
  playback.pause();
  playback.with_steps([&playback, room = editor.active().selection.rooms[0]] {
    if (const auto step = playback.steps()->step_that_made(room)) playback.seek(*step);
  });
}

}  // namespace warren::ui
