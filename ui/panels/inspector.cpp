#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "authoring/looks/icons.hpp"
#include "authoring/looks/looks.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/params/values.hpp"
#include "ui/actions/actions.hpp"
#include "ui/actions/commands.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

float rest_of_line() {
  return ImGui::GetContentRegionAvail().x;
}

/// A field for a whole number. Gives what was typed; other text leaves a notice.
std::optional<int> number_field(Session& session, const char* name, int value, float width) {
  const auto typed = entry_field(name, std::to_string(value), width);
  if (!typed) return std::nullopt;
  const auto number = parse_whole(*typed);
  if (number && std::abs(*number) <= limits::coordinate) return static_cast<int>(*number);
  session.notices.say(
      fmt::format("{} is not a whole number within {} of 0.", in_quotes(*typed), limits::coordinate),
      Notice::Level::error);
  return std::nullopt;
}

std::optional<Point> pair_field(Session& session, const char* title, const char* x_name, const char* y_name,
                                Point value) {
  field_label(title);
  const float width = std::floor((rest_of_line() - px(4)) / 2);
  const auto x = number_field(session, x_name, value.x, width);
  ImGui::SameLine(0, px(4));
  const auto y = number_field(session, y_name, value.y, width);
  return x || y ? std::optional(Point{x.value_or(value.x), y.value_or(value.y)}) : std::nullopt;
}

void role_field(const MapPanel& panel, const Layout& layout, const std::vector<Id>& rooms) {
  std::set<std::string> own = panel.session.scene().inventory().roles;
  std::set<std::string> held;
  for (const Id id : rooms) held.insert(find_item(layout.rooms, id)->role);
  if (layout.recipe)
    std::ranges::copy(table_rows(layout.recipe->params, rules_key), std::inserter(own, own.end()));
  std::vector<std::string> roles{""};
  for (const std::string_view role : role::built_in) own.erase(roles.emplace_back(role));
  roles.insert(roles.end(), own.begin(), own.end());
  const auto title = [](const std::string& role) { return role.empty() ? "None" : capitalized(role); };
  std::vector<std::string> titles(roles.size());
  std::ranges::transform(roles, titles.begin(), title);
  titles.emplace_back("Other…");

  field_label("Role");
  const auto chosen =
      dropdown("role", held.size() == 1 ? title(*held.begin()) : "Several", titles, rest_of_line());
  const auto give = [&session = panel.session, rooms](const std::string& role) {
    session.changes.edit("Set the role of " + selection_text(session.layout(), {rooms}),
                         [&](Layout l) { return set_role(std::move(l), rooms, role); });
  };
  if (chosen && *chosen < roles.size()) give(roles[*chosen]);
  if (chosen == roles.size())
    panel.prompts.text = {"A role of your own", "Such as shrine, library or miniboss.", "Set role", give};
}

void room_fields(const MapPanel& panel, const Room& room) {
  Session& session = panel.session;
  const Id id = room.id;
  const Rect box = bounds(room.rects);
  if (const auto to = pair_field(session, "Position", "x", "y", corner(box))) {
    session.changes.edit("Move " + mention(session.layout(), id),
                         [&](Layout l) { return move_items(std::move(l), {{id}}, *to - corner(box)); });
  }
  if (const auto size = pair_field(session, "Size", "w", "h", {box.w, box.h})) {
    session.changes.edit("Resize " + mention(session.layout(), id), [&](Layout l) {
      return resize_room(std::move(l), id, {box.x, box.y, size->x, size->y});
    });
  }
  field_label("Kind", "Corridors are not counted as rooms, in metrics or in distances.");
  if (const auto kind =
          segments("kind", {"Room", "Corridor"}, static_cast<std::size_t>(room.kind), rest_of_line())) {
    session.changes.edit("Change the kind of " + mention(session.layout(), id), [&](Layout l) {
      return set_room_kind(std::move(l), id, static_cast<RoomKind>(*kind));
    });
  }
}

void room_title(Session& session, Id id) {
  label("Room", theme().text, Font::bold);
  ImGui::SameLine();
  if (const auto number = number_field(session, "number", session.scene().numbers()[id], px(52)))
    session.changes.edit("Renumber " + mention(session.layout(), id),
                         [&](Layout l) { return set_number(std::move(l), id, *number); });
  tooltip("Number",
          "On the map, in messages and in print. The room that has the number now gets this one's.");
}

void room_buttons(const MapPanel& panel) {
  bool first = true;
  for (const char* id : {"edit.rotate", "edit.mirror_x", "edit.mirror_y", "edit.duplicate", "edit.merge",
                         "seed.reroll_selection", "playback.origin", "edit.delete"}) {
    if (!std::exchange(first, false)) flow(px(28));
    panel.actions.icon(id, px(28), Look::plain);
  }
}

void key_field(Session& session, const Layout& layout, const Door& door) {
  std::vector<Id> keys{0};
  std::vector<std::string> titles{"None"};
  std::string current = "None";
  const RoomNumbers numbers(layout);
  for (const Marker& marker : layout.markers) {
    if (marker.kind != key_marker && marker.id != door.key) continue;
    keys.push_back(marker.id);
    const Room* home = room_at(layout, marker.at);
    titles.push_back(marker_title(marker) + (home != nullptr ? " in " + numbers.mention(home->id) : ""));
    if (marker.id == door.key) current = titles.back();
  }
  field_label("Key");
  if (const auto chosen = dropdown("key", current, titles, rest_of_line())) {
    session.changes.edit("Tie a lock to a key",
                         [&](Layout l) { return tie_key(std::move(l), door.id, keys[*chosen]); });
  }
  if (door.key == 0)
    paragraph("Place a key with the marker tool (M), and it will open this lock.", theme().dim, Font::small);
}

void door_fields(Session& session, const Layout& layout, const Door& door) {
  field_label("Kind");
  if (const auto kind = door_kind_menu(door.kind, rest_of_line())) {
    session.changes.edit(fmt::format("Change door {}", door.id),
                         [&](Layout l) { return set_door_kind(std::move(l), door.id, *kind); });
  }
  if (door.kind == DoorKind::locked) key_field(session, layout, door);
  field_label("Width", "In tiles, along the wall.");
  std::optional<int> span =
      number_field(session, "span", door.span, rest_of_line() - 2 * (ImGui::GetFrameHeight() + px(2)));
  for (const int by : {-1, 1}) {
    ImGui::SameLine(0, px(2));
    if (icon_button(by < 0 ? "–" : "+", by < 0 ? "narrower" : "wider", Look::plain)) span = door.span + by;
  }
  if (span)
    session.changes.edit(fmt::format("Resize door {}", door.id),
                         [&](Layout l) { return set_door_span(std::move(l), door.id, *span); });
}

void marker_fields(const MapPanel& panel, const Marker& marker) {
  field_label("Kind");
  marker_kind_menu(panel, marker.kind, rest_of_line(),
                   [&session = panel.session, id = marker.id](const std::string& kind) {
                     session.changes.edit(fmt::format("Change marker {}", id),
                                          [&](Layout l) { return set_marker_kind(std::move(l), id, kind); });
                   });
  field_label("Blocks the way", "Whether it cannot be walked over. Rocks and pits never can.");
  ImGui::BeginDisabled(blocks_way({.kind = marker.kind}));
  if (bool blocks = blocks_way(marker); checkbox("blocks", blocks, false)) {
    panel.session.changes.edit(fmt::format("Change marker {}", marker.id),
                               [&](Layout l) { return set_marker_blocks(std::move(l), marker.id, blocks); });
  }
  ImGui::EndDisabled();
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
  field_label("Level name", "Exported maps show it at the top.");
  if (text_field("level's name", name, rest_of_line()))
    session.changes.preview_edit({"Write the level's name", control_id("name")}, set);
  label("Level note", theme().dim);
  if (text_box("level's note", note))
    session.changes.preview_edit({"Write the level's note", control_id("note")}, set);
  ImGui::EndDisabled();
}

}  // namespace

void inspector(const MapPanel& panel) {
  Session& session = panel.session;
  // Edits replace the document, so the layout that is being described has to be held on to.
  const auto held = session.document().shared();
  const Layout& layout = *held;
  const Selection items = existing(layout, session.selection);
  if (items.empty()) {
    level_fields(session, layout);
    paragraph("Click a room, a door or a marker to edit it.", theme().dim);
    paragraph(
        "The wheel zooms. Drag with the middle button, or with Space held, to pan. F fits the map to the "
        "view.",
        theme().dim, Font::small);
    return;
  }
  const std::string title = capitalized(selection_text(layout, items));
  ImGui::PushID(title.c_str());
  ImGui::AlignTextToFramePadding();
  if (items.size() == 1 && !items.rooms.empty() &&
      find_item(layout.rooms, items.rooms[0])->kind == RoomKind::room) {
    room_title(session, items.rooms[0]);
  } else {
    label(fitted(title, rest_of_line() - px(80), Font::bold), theme().text, Font::bold);
  }
  if (items.rooms.empty()) {
    align_right(ImGui::GetFrameHeight());
    panel.actions.icon("edit.delete");
  } else {
    const std::string text =
        fmt::format("{}  {}", icon::pin, selection_pinned(panel.session) ? "Pinned" : "Pin");
    align_right(button_width(text));
    panel.actions.button("edit.pin", Look::plain, 0, text);
    room_buttons(panel);
  }

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
  ImGui::BeginDisabled(!session.changes.obstacle().empty());
  if (!items.rooms.empty()) role_field(panel, layout, items.rooms);
  if (items.size() == 1 && !items.rooms.empty()) {
    const Room& room = *find_item(layout.rooms, items.rooms[0]);
    room_fields(panel, room);
    details_fields(panel, room.details);
  } else if (items.size() == 1 && !items.doors.empty()) {
    const Door& door = *find_item(layout.doors, items.doors[0]);
    door_fields(session, layout, door);
    details_fields(panel, door.details);
  } else if (items.size() == 1) {
    const Marker& marker = *find_item(layout.markers, items.markers[0]);
    marker_fields(panel, marker);
    details_fields(panel, marker.details);
  }
  ImGui::EndDisabled();
  ImGui::PopStyleVar();
  ImGui::PopID();
}

}  // namespace warren::ui
