#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/placing.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "core/model/contents.hpp"
#include "core/model/facing.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/things.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/params/values.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/order.hpp"
#include "core/stock/stocker.hpp"
#include "ui/actions/actions.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/thing_fields.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

/// A field for a whole number. Gives what was typed; other text leaves a notice.
std::optional<int> number_field(Session& session, const char* name, int value, float width) {
  const auto typed = entry_field(name, std::to_string(value), width);
  if (!typed) return std::nullopt;
  const auto number = parse_whole(*typed);
  if (number && std::abs(*number) <= limits::coordinate) return static_cast<int>(*number);
  session.notices.complain(
      fmt::format("{} is not a whole number within {} of 0.", in_quotes(*typed), limits::coordinate));
  return std::nullopt;
}

std::optional<Point> pair_field(Session& session, const char* title, const char* x_name, const char* y_name,
                                Point value) {
  field_label(title);
  const float width = std::floor((space_left() - px(4)) / 2);
  const auto x = number_field(session, x_name, value.x, width);
  ImGui::SameLine(0, px(4));
  const auto y = number_field(session, y_name, value.y, width);
  return x || y ? std::optional(Point{x.value_or(value.x), y.value_or(value.y)}) : std::nullopt;
}

void room_fields(const MapPanel& panel, const Room& room) {
  Session& session = panel.session;
  const Id id = room.id;
  const Rect box = bounds(room.rects);
  if (const auto to = pair_field(session, "Position", "x", "y", corner(box))) {
    session.changes.rearrange("Move " + mention(session.layout(), id),
                              edit_by(move_items, Selection{{id}}, *to - corner(box), Turn::none));
  }
  if (const auto size = pair_field(session, "Size", "w", "h", {box.w, box.h})) {
    session.changes.rearrange("Resize " + mention(session.layout(), id),
                              edit_by(resize_room, id, Rect{box.x, box.y, size->x, size->y}));
  }
}

/// The value that some items share, if they do.
template <class Item, class Get>
auto shared(const std::vector<Item>& items, const std::vector<Id>& ids, Get get) {
  std::optional first(std::invoke(get, *find_item(items, ids[0])));
  const bool same =
      std::ranges::all_of(ids, [&](Id id) { return std::invoke(get, *find_item(items, id)) == first; });
  return same ? first : std::nullopt;
}

/// Applies `set(layout, id, value)` to each item, as one entry in the history.
template <class Set, class T>
void change_each(Session& session, const Selection& items, Set set, const T& value) {
  session.changes.edit("Change " + selection_text(session.layout(), items), [&](Layout layout) {
    for (const std::vector<Id>* ids : {&items.rooms, &items.doors, &items.markers}) {
      for (const Id id : *ids) layout = set(std::move(layout), id, value).layout;
    }
    return Edit{std::move(layout)};
  });
}

void role_field(const MapPanel& panel, const Layout& layout, const std::vector<Id>& rooms) {
  role_menu(panel, shared(layout.rooms, rooms, &Room::role),
            [&session = panel.session, rooms](const std::string& role) {
              session.changes.edit("Set the role of " + selection_text(session.layout(), {rooms}),
                                   edit_by(set_role, rooms, role));
            });
}

void intensity_field(Session& session, const Layout& layout, const std::vector<Id>& rooms) {
  const std::optional<int> now = find_item(layout.rooms, rooms[0])->intensity;
  if (!now) return;
  field_label("Intensity",
              "How hard the room is meant to be, from 0 to 100. The stock goes by it, and games get it.");
  if (const auto typed = number_field(session, "intensity", *now, space_left()))
    change_each(session, {rooms}, set_intensity, *typed);
}

void keep_contents_field(Session& session, const Layout& layout, const std::vector<Id>& rooms) {
  if (!layout.recipe ||
      (contents_of(layout.recipe->params).empty() && stock_settings_of(layout.recipe->params).empty()))
    return;
  field_label("Keep contents", "On: the room's furniture and stock stay as they are, whatever else changes.");
  if (bool keeps = shared(layout.rooms, rooms, &Room::keeps_contents).value_or(false);
      checkbox("keep contents", keeps, false))
    change_each(session, {rooms}, set_keeps_contents, keeps);
}

void room_kind_field(Session& session, const Layout& layout, const std::vector<Id>& rooms) {
  field_label("Kind", "Corridors are not counted as rooms, in metrics or in distances.");
  const auto now = shared(layout.rooms, rooms, &Room::kind);
  if (const auto kind =
          segments("kind", {"Room", "Corridor"}, now ? static_cast<std::size_t>(*now) : 2, space_left()))
    change_each(session, {rooms}, set_room_kind, static_cast<RoomKind>(*kind));
}

void room_title(Session& session, Id id) {
  label("Room", theme().text, Font::bold);
  ImGui::SameLine();
  if (const auto number = number_field(session, "number", session.scene().numbers()[id], px(52)))
    session.changes.edit("Renumber " + mention(session.layout(), id), edit_by(set_number, id, *number));
  tooltip("Number",
          "On the map, in messages and in print. The room that has the number now gets this one's.");
}

void room_buttons(const MapPanel& panel) {
  bool first = true;
  for (const char* id : {"edit.rotate", "edit.mirror_x", "edit.mirror_y", "edit.duplicate", "edit.merge",
                         "seed.reroll_selection", "playback.origin", "edit.delete"}) {
    if (!std::exchange(first, false)) flow(px(26));
    panel.actions.icon(id, px(26), Look::plain);
  }
}

void door_fields(Session& session, const Layout& layout, const std::vector<Id>& doors) {
  const Door& door = *find_item(layout.doors, doors[0]);
  field_label("Kind");
  if (const auto kind = door_kind_menu("door kind", shared(layout.doors, doors, &Door::kind), space_left()))
    change_each(session, {.doors = doors}, set_door_kind, *kind);
  if (doors.size() == 1 && door.kind == DoorKind::exit && door.rooms[1] == 0) stairs_fields(session, door);
  if (doors.size() == 1) lock_fields(session, layout, door);
  field_label("Width", "In tiles, along the wall.");
  std::optional<int> span =
      number_field(session, "span", door.span, space_left() - 2 * (ImGui::GetFrameHeight() + px(2)));
  for (const int by : {-1, 1}) {
    ImGui::SameLine(0, px(2));
    if (icon_button(by < 0 ? "–" : "+", by < 0 ? "narrower" : "wider", Look::plain)) span = door.span + by;
  }
  if (span) change_each(session, {.doors = doors}, set_door_span, *span);
}

void footprint_fields(Session& session, const Layout& layout, const std::vector<Id>& markers) {
  const Marker& first = *find_item(layout.markers, markers[0]);
  if (is_terrain(first) || gives_by_kind(first.kind)) return;
  if (const auto size = shared(layout.markers, markers, &Marker::size)) {
    if (const auto typed = pair_field(session, "Size", "w", "h", *size))
      change_each(session, {.markers = markers}, set_marker_size, *typed);
  }
  field_label("Facing", "Where its front points. Z turns it.");
  const Facing now = shared(layout.markers, markers, &Marker::facing).value_or(Facing::none);
  const auto current = static_cast<std::size_t>(now == Facing::none ? 4 : front_side(now));
  if (const auto side = segments("facing", {"N", "E", "S", "W"}, current, space_left()))
    change_each(session, {.markers = markers}, set_marker_facing, facing_to(static_cast<int>(*side)));
}

/// They are kept as properties, so that games and templates get them as any other.
void slot_fields(Session& session, const Layout& layout, const std::vector<Id>& slots) {
  const Marker& first = *find_item(layout.markers, slots[0]);
  const auto set = [&](std::string_view name, const std::string& json) {
    const Fields from = shared_properties(layout, {.markers = slots});
    Fields to = from;
    std::erase_if(to, [&](const Field& field) { return field.name == name; });
    if (!json.empty()) to.push_back({std::string(name), json});
    session.changes.edit("Change the slot",
                         edit_by(change_properties, Selection{.markers = slots}, from, to));
  };
  const int wave = place_with(first.details.properties, wave_property, &Field::name);
  const int had =
      wave < 0 ? 0 : static_cast<int>(parse_whole(first.details.properties[wave].json).value_or(0));
  field_label("Chance, %",
              "How often stock stands here. Give the slot the name of a row or a kind to ask for that.");
  if (const auto typed =
          number_field(session, "slot chance", chance_of_slot(first).millionths / 10'000, space_left()))
    return set(chance_property, *typed >= 100 ? "" : amount_text(Amount{10} * std::max(0, *typed)));
  field_label("Wave", "What stands here gets this number as its property wave. 0 is none.");
  if (const auto typed = number_field(session, "slot wave", had, space_left()))
    set(wave_property, *typed > 0 ? std::to_string(*typed) : "");
}

void marker_fields(const MapPanel& panel, const Layout& layout, const std::vector<Id>& markers) {
  const std::optional<std::string> kind = shared(layout.markers, markers, &Marker::kind);
  field_label("Kind");
  marker_kind_menu(panel, kind.value_or(""), space_left(),
                   [&session = panel.session, markers](const std::string& chosen) {
                     change_each(session, {.markers = markers}, set_marker_kind, chosen);
                   });
  if (is_slot({.kind = kind.value_or("")})) return slot_fields(panel.session, layout, markers);
  footprint_fields(panel.session, layout, markers);
  if (markers.size() == 1 && !is_terrain(*find_item(layout.markers, markers[0])))
    gift_fields(panel.session, layout, *find_item(layout.markers, markers[0]));
  field_label("Blocks the way", "Whether it cannot be walked over. Rocks and pits never can.");
  ImGui::BeginDisabled(blocks_way({.kind = kind.value_or("")}));
  if (bool blocks = shared(layout.markers, markers, blocks_way).value_or(false);
      checkbox("blocks", blocks, false))
    change_each(panel.session, {.markers = markers}, set_marker_blocks, blocks);
  ImGui::EndDisabled();
  field_label("Players see it", "Whether it is on the players' map and on the virtual tabletop's picture.");
  if (bool visible = shared(layout.markers, markers, players_see).value_or(false);
      checkbox("visible", visible, false))
    change_each(panel.session, {.markers = markers}, set_marker_visible, visible);
}

void item_fields(const MapPanel& panel, const Layout& layout, const Selection& items,
                 FurnishEditor* furnishing) {
  const bool one = items.size() == 1;
  const bool rooms = !items.rooms.empty() && !panel.view.of_template;
  if (rooms) role_field(panel, layout, items.rooms);
  if (rooms && furnishing != nullptr) purpose_field(panel, *furnishing, items.rooms);
  if (one && !items.rooms.empty()) room_fields(panel, *find_item(layout.rooms, items.rooms[0]));
  if (rooms) room_kind_field(panel.session, layout, items.rooms);
  if (rooms) intensity_field(panel.session, layout, items.rooms);
  if (rooms) keep_contents_field(panel.session, layout, items.rooms);
  if (const auto shape =
          items.rooms.empty() ? std::nullopt : shape_field(shared(layout.rooms, items.rooms, &Room::shape)))
    change_each(panel.session, {items.rooms}, set_room_shape, *shape);
  if (items.doors.size() == items.size()) door_fields(panel.session, layout, items.doors);
  if (items.markers.size() == items.size()) marker_fields(panel, layout, items.markers);
  if (one) {
    details_fields(panel, !items.rooms.empty()   ? find_item(layout.rooms, items.rooms[0])->details
                          : !items.doors.empty() ? find_item(layout.doors, items.doors[0])->details
                                                 : find_item(layout.markers, items.markers[0])->details);
  } else {
    shared_property_fields(panel);
  }
  if (items.markers.size() < items.size() || panel.view.of_template) return;
  if (const auto kind = shared(layout.markers, items.markers, &Marker::kind)) kind_fields(panel, *kind);
}

void level_fields(Session& session, const Layout& layout) {
  ImGui::BeginDisabled(!session.changes.obstacle().empty());
  std::string name = layout.name;
  std::string note = layout.note;
  const auto set = [&](Layout changed) {
    changed.name = name;
    changed.note = note;
    return Edit{std::move(changed)};
  };
  const bool several = session.project().size() > 1;
  field_label(several ? "Floor name" : "Level name", "Exported maps show it at the top.");
  if (text_field("level's name", name, space_left()))
    session.changes.preview_edit({"Write the level's name", control_id("name")}, set);
  label(several ? "Floor note" : "Level note", theme().dim);
  if (text_box("level's note", note))
    session.changes.preview_edit({"Write the level's note", control_id("note")}, set);
  ImGui::EndDisabled();
}

}  // namespace

void inspector(const MapPanel& panel, FurnishEditor* furnishing) {
  Session& session = panel.session;
  // Edits replace the document, so the layout that is being described has to be held on to.
  const auto held = session.document().shared();
  const Layout& layout = *held;
  const Selection items = existing(layout, session.selection);
  if (items.empty()) {
    if (!panel.view.of_template) level_fields(session, layout);
    paragraph(panel.view.of_template
                  ? "Click the floor for the room's size and properties, or a marker for its own."
                  : "Click a room, a door or a marker to edit it.",
              theme().dim);
    footnote(
        "The wheel zooms. Drag with the middle button, or with Space held, to pan. F fits the map to the "
        "view.");
    if (!panel.view.of_template && panel.actions.enabled("file.open_last"))
      panel.actions.button("file.open_last", Look::primary, space_left(),
                           "Open " + path_text(panel.settings.recent[0].filename()));
    return;
  }
  const std::string title = capitalized(selection_text(layout, items));
  ImGui::PushID(title.c_str());
  ImGui::AlignTextToFramePadding();
  if (panel.view.of_template && !items.rooms.empty()) {
    label("Each room made from it", theme().text, Font::bold);
  } else if (items.size() == 1 && !items.rooms.empty() &&
             find_item(layout.rooms, items.rooms[0])->kind == RoomKind::room) {
    room_title(session, items.rooms[0]);
  } else {
    label(fitted(title, space_left() - px(80), Font::bold), theme().text, Font::bold);
  }
  if (items.rooms.empty()) {
    align_right((items.markers.empty() ? 2.0F : 3.0F) * (ImGui::GetFrameHeight() + px(2)) - px(2));
    if (!items.markers.empty()) {
      panel.actions.icon("edit.rotate");
      ImGui::SameLine(0, px(2));
    }
    panel.actions.icon("edit.duplicate");
    ImGui::SameLine(0, px(2));
    panel.actions.icon("edit.delete");
  } else if (!panel.view.of_template) {
    const std::string text =
        fmt::format("{}  {}", icon::pin, panel.actions.checked("edit.pin") ? "Pinned" : "Pin");
    align_right(button_width(text));
    panel.actions.button("edit.pin", Look::plain, 0, text);
    room_buttons(panel);
  }

  if (session.playback.rewound()) footnote("Playback shows an earlier step. Press End to edit.");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
  ImGui::BeginDisabled(!session.changes.obstacle().empty());
  item_fields(panel, layout, items, furnishing);

  ImGui::EndDisabled();
  ImGui::PopStyleVar();
  ImGui::PopID();
}

}  // namespace warren::ui
