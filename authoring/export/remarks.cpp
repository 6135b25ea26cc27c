#include "authoring/export/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/looks/symbols.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

std::string with_note(const std::string& what, const std::string& note) {
  return note.empty() ? what : what + ": " + note;
}

/// Whether the key tells of a door under its second room: the first is a bare corridor, or a secret.
bool told_from_second(const Layout& layout, const Door& door) {
  const Room* first = find_item(layout.rooms, door.rooms[0]);
  return door.rooms[1] != 0 && first != nullptr &&
         (first->role == role::secret ||
          (first->kind == RoomKind::corridor && first->details.name.empty() && first->details.note.empty()));
}

/// A key with no name goes by what it opens.
std::string marker_remark(const ExportInput& input, const Marker& marker) {
  if (!marker.details.name.empty()) return marker.details.name;
  const auto lock = marker.kind == key_marker ? std::ranges::find(input.layout.doors, marker.id, &Door::key)
                                              : input.layout.doors.end();
  if (lock == input.layout.doors.end()) return capitalized(marker.kind);
  return "Key to the locked door at " +
         input.numbers.label(lock->rooms[told_from_second(input.layout, *lock) ? 1 : 0]);
}

/// Empty for a plain door.
std::string door_remark(const ExportInput& input, const Door& door, bool from_second) {
  const Layout& layout = input.layout;
  const Marker* key = needs_key(door.kind) ? find_item(layout.markers, door.key) : nullptr;
  const Door* far_stairs = other_end(layout, door);
  const bool plain = !needs_key(door.kind) && !hides(door.kind) && variant_name(door.kind).empty() &&
                     !door.one_way && far_stairs == nullptr && !input.signs.contains(door.id) &&
                     !is_entrance(door);
  if (plain && door.details.name.empty() && door.details.note.empty()) return "";
  const int side = side_of(layout, door);
  const std::string title = is_entrance(door) ? "Entrance" : facts_of(door.kind).label;
  std::string what = fmt::format("{}, {}", door.details.name.empty() ? title : door.details.name,
                                 direction_names[from_second ? opposite(side) : side]);
  if (key != nullptr)
    what += fmt::format(" ({} in {})", key->details.name.empty() ? "key" : key->details.name,
                        input.numbers.label(input.tile_grid.owners().room(key->at)));
  if (door.one_way) what += from_second ? ", one-way into this room" : ", one-way out";
  if (far_stairs != nullptr) what += ", to " + input.numbers.label(far_stairs->rooms[0]);
  if (input.signs.contains(door.id)) what += ", " + input.signs.at(door.id).text();
  return with_note(what, door.details.note);
}

}  // namespace

std::map<Id, std::vector<std::string>> remarks_by_room(const ExportInput& input) {
  const Layout& layout = input.layout;
  std::map<Id, std::vector<std::string>> remarks;
  for (const Room& room : layout.rooms) {
    if (!room.details.note.empty()) remarks[room.id].push_back(room.details.note);
  }
  for (const Marker& marker : layout.markers) {
    // Scattered contents are named by the dozen.
    const bool named = !marker.details.name.empty() && marker.rule.empty();
    if (named || marker.kind == key_marker || !marker.details.note.empty())
      remarks[input.tile_grid.owners().room(marker.at)].push_back(
          with_note(marker_remark(input, marker), marker.details.note));
  }
  for (const Door& door : layout.doors) {
    const bool from_second = told_from_second(layout, door);
    if (std::string remark = door_remark(input, door, from_second); !remark.empty())
      remarks[door.rooms[from_second ? 1 : 0]].push_back(std::move(remark));
  }
  return remarks;
}

}  // namespace warren
