#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/edit/floors.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

/// If `other` is 0, new stairs are made on another floor, and on this floor the stairs are unlinked.
void lead_to(Session& session, Id stairs, int other_floor, Id other, Id room = 0) {
  session.changes.edit_project("Link stairs", [&](Project project, int floor) {
    if (other_floor != floor) {
      Outcome made{link_floors(std::move(project), floor, stairs, other_floor, other, room), floor};
      made.caveat = shortcut_warning(made.project, floor, stairs);
      return made;
    }
    unlink_far_end(project, floor, stairs);
    Edit made = link_stairs(project[floor], stairs, other);
    return on_floor(std::move(project), floor, std::move(made));
  });
}

void floor_field(Session& session, const Door& stairs, int far_floor) {
  std::vector<std::string> titles;
  titles.reserve(session.project().floors.size());
  for (int floor = 0; floor < session.project().size(); ++floor)
    titles.push_back(floor == session.floor() ? "This floor" : floor_title(session.project(), floor));
  field_label("To floor",
              "Choosing another floor makes stairs there, as near to this tile as there is a wall.");
  const auto chosen = dropdown("stairs' floor", titles[far_floor], titles, space_left());
  if (chosen && std::cmp_not_equal(*chosen, far_floor))
    lead_to(session, stairs.id, static_cast<int>(*chosen), 0);
}

/// Offers the other stairs on `floor`, and its rooms too if it is not the open floor.
void end_field(Session& session, const Door& stairs, const Layout& layout, int floor) {
  struct End {
    Id stairs = 0;
    Id room = 0;
  };
  constexpr std::size_t most_choices = 300;
  const bool far = floor != session.floor();
  const RoomNumbers numbers(layout);
  std::vector<End> ends(far ? 0 : 1);
  std::vector<std::string> titles(ends.size(), "Out of the level");
  std::size_t current = 0;
  Id current_room = 0;
  for (const Door& other : layout.doors) {
    const bool linked = other.id == stairs.to.door && (far || stairs.to.floor.empty());
    const bool on_offer = far ? is_free_stairs(other)
                              : other.kind == DoorKind::exit && other.rooms[1] == 0 &&
                                    other.rooms != stairs.rooms && other.flight == Flight::none &&
                                    other.to.floor.empty();
    if (!linked && !on_offer) continue;
    if (linked) std::tie(current, current_room) = std::pair(ends.size(), other.rooms[0]);
    ends.push_back({other.id});
    titles.push_back(fmt::format("{}, {}", capitalized(numbers.mention(other.rooms[0])),
                                 direction_names[side_of(layout, other)]));
  }
  for (const Room& room : layout.rooms) {
    if (!far || room.kind != RoomKind::room || room.id == current_room || ends.size() >= most_choices)
      continue;
    ends.push_back({0, room.id});
    const std::string& name = room.details.name.empty() ? room.role : room.details.name;
    titles.push_back(capitalized(numbers.mention(room.id)) + (name.empty() ? "" : " (" + name + ")"));
  }
  field_label(
      "Lead to",
      far ? "Other stairs on that floor, or a room to move the other end into."
          : "Other stairs on this map. The door tool also links two walls, by a drag from one to the other.");
  if (const auto chosen = dropdown("stairs", titles[current], titles, space_left());
      chosen && *chosen != current)
    lead_to(session, stairs.id, floor, ends[*chosen].stairs, ends[*chosen].room);
}

}  // namespace

void stairs_fields(Session& session, const Door& stairs) {
  const Project project = session.project();
  const std::optional<FarEnd> far = far_end(project, session.floor(), stairs);
  if (stairs.flight != Flight::none && (far || stairs.flight == Flight::up)) {
    field_label("Lead to");
    ImGui::AlignTextToFramePadding();
    label(fitted(far ? floor_title(project, far->floor) : "The outside", space_left()));
  } else {
    const int floor = far ? far->floor : session.floor();
    if (project.size() > 1) floor_field(session, stairs, floor);
    end_field(session, stairs, project[floor], floor);
  }

  if (stairs.to.door != 0) footnote("Double-click them on the map to go through.");
}

}  // namespace warren::ui
