#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/edit/edit.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

/// Gives pasted rows to the rooms from the first of `rooms` on. Other text is left to the field.
void paste_rows(const MapPanel& panel, std::span<const Id> rooms, NotesColumn column) {
  Session& session = panel.session;
  const std::string text = panel.platform.clipboard.get();
  const bool has_cells = trimmed(text).find('\t') != std::string_view::npos;
  const bool has_lines = trimmed(text).find('\n') != std::string_view::npos;
  // A spreadsheet ends its last row with a line break, and a copied passage seldom has one.
  if (!has_cells && (!has_lines || (column == NotesColumn::note && !text.ends_with('\n')))) return;
  let_go_of_widget();
  session.changes.finish();
  const auto fill = [&session, text, column, ids = std::vector(rooms.begin(), rooms.end())] {
    session.changes.edit("Paste names and notes",
                         edit_by(paste_notes, text, ids, column, session.floor() + 1));
  };
  if (has_cells || column == NotesColumn::name) return fill();
  const auto add_to_note = [&session, text, id = rooms[0]] {
    Details details = find_item(session.layout().rooms, id)->details;
    details.note += (details.note.empty() ? "" : "\n") + std::string(trimmed(text));
    std::erase(details.note, '\r');
    session.changes.edit("Write a note on " + mention(session.layout(), id),
                         edit_by(set_details, Selection{{id}}, details));
  };
  panel.prompts.question = {"One note, or a note for each room?",
                            "The pasted text has several lines.",
                            {{"One note", add_to_note}, {"A line to each room", fill}}};
}

/// `rooms` holds this room and the rooms below it in the list.
void room_row(const MapPanel& panel, const Room& room, const std::string& number, std::span<const Id> rooms) {
  Session& session = panel.session;
  const Selection item{{room.id}};
  Details changed = room.details;
  const auto set = [&](Layout l) { return set_details(std::move(l), item, changed); };
  const auto follow_cursor = [&] {
    if (ImGui::IsItemActivated()) session.selection = item;
  };
  ImGui::PushID(room.id);
  if (about_to_paste("name of " + number)) paste_rows(panel, rooms, NotesColumn::name);
  if (about_to_paste("note on " + number)) paste_rows(panel, rooms, NotesColumn::note);
  if (button(number, session.selection == item ? Look::chosen : Look::plain, px(38), "show " + number)) {
    session.selection = item;
    panel.view.camera.look_at(bounds(room.rects));
  }
  tooltip("Show it on the map");
  ImGui::SameLine(0, px(4));
  const std::string hint = capitalized(!room.purpose.empty() ? room.purpose
                                       : !room.role.empty()  ? room.role
                                                             : "name");
  const std::string stays = fmt::format("{} Stays", icon::pin);
  const float aside = text_size(stays, Font::small).x + px(6);
  if (text_field("name of " + number, changed.name, space_left() - aside, hint.c_str()))
    session.changes.preview_edit({"Name " + mention(session.layout(), room.id), control_id("name")}, set);
  follow_cursor();
  if (room.pinned) {
    ImGui::SameLine(0, px(6));
    label(stays, theme().warning, Font::small);
    name_last_widget(number + " stays");
    tooltip("This room stays through rerolls", "To let rerolls replace it again, select it and press P.");
  }
  if (text_box("note on " + number, changed.note))
    session.changes.preview_edit(
        {"Write a note on " + mention(session.layout(), room.id), control_id("note")}, set);
  follow_cursor();
  ImGui::PopID();
}

/// The title and the introduction of the whole adventure.
void adventure_fields(Session& session) {
  std::string title = session.document().project().title;
  std::string introduction = session.document().project().introduction;
  const auto set = [&](Project project, int floor) {
    project.title = title;
    project.introduction = introduction;
    return Outcome{std::move(project), floor};
  };
  ImGui::BeginDisabled(!session.changes.obstacle().empty());
  if (text_field("title", title, space_left(), "Title of the adventure"))
    session.changes.preview_now({"Write the title", control_id("title")}, set);
  label("Introduction", theme().dim);
  if (text_box("introduction", introduction))
    session.changes.preview_now({"Write the introduction", control_id("introduction")}, set);
  ImGui::EndDisabled();
}

}  // namespace

void notes_panel(const MapPanel& panel) {
  constexpr int most_rows = 200;
  Session& session = panel.session;
  const auto held = session.document().shared();
  const RoomNumbers numbers(*held);
  std::vector<std::pair<std::pair<RoomKind, int>, const Room*>> rows;
  for (const Room& room : held->rooms) {
    if (room.kind == RoomKind::room || !room.details.name.empty() || !room.details.note.empty())
      rows.push_back({{room.kind, numbers[room.id]}, &room});
  }
  std::ranges::sort(rows);
  std::vector<Id> ids(rows.size());
  std::ranges::transform(rows, ids.begin(), [](const auto& row) { return row.second->id; });
  adventure_fields(session);
  footnote(
      "Notes take **bold**, *italics* and lists. A room that you write on stays through rerolls. Rows pasted "
      "from a spreadsheet fill a room each.");
  // A long list shows the part around the selected room.
  const auto selected = std::ranges::find_if(rows, [&](const auto& row) {
    return std::ranges::binary_search(session.selection.rooms, row.second->id);
  });
  const auto count = static_cast<int>(rows.size());
  const int first =
      selected == rows.end() ? 0 : static_cast<int>(selected - rows.begin()) / most_rows * most_rows;
  // The list goes to a room when that is selected.
  int shown = ImGui::GetStateStorage()->GetInt(ImGui::GetID("shown"));
  ImGui::BeginDisabled(!session.changes.obstacle().empty());
  for (int i = first; i < std::min(count, first + most_rows); ++i) {
    const Room& room = *rows[i].second;
    const ImVec2 top = ImGui::GetCursorScreenPos();
    room_row(panel, room, numbers.label(room.id), std::span(ids).subspan(i));
    if (selected - rows.begin() == i && std::exchange(shown, room.id) != room.id &&
        !ImGui::IsRectVisible(top, top + ImVec2(1, 1)))
      ImGui::SetScrollHereY(0.5F);
  }
  ImGui::EndDisabled();
  ImGui::GetStateStorage()->SetInt(ImGui::GetID("shown"), shown);
  if (count > most_rows)
    footnote(fmt::format(
        "At most {} of the {} rooms are listed. Select a room on the map for its part of the list.",
        most_rows, count));
}

}  // namespace warren::ui
