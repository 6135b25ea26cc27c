#include <algorithm>
#include <map>

#include "authoring/export/writers.hpp"

#include "core/analyze/graph.hpp"
#include "core/floors/stairs.hpp"
#include "core/model/plan.hpp"

namespace warren {

Layout for_players(const Layout& layout) {
  const std::vector<bool> known = known_rooms(layout);
  const auto told = [](const Details& details) {
    return Details{.name = details.name, .properties = details.properties};
  };
  Layout shown;
  shown.lattice = layout.lattice;
  shown.origin = layout.origin;
  shown.name = layout.name;
  shown.tileset = layout.tileset;
  for (std::size_t node = 0; node < known.size(); ++node) {
    if (!known[node]) continue;
    const Room& room = layout.rooms[node];
    shown.rooms.push_back(
        {room.id, room.kind, room.rects, room.role, false, told(room.details), "", room.number});
    shown.rooms.back().shape = room.shape;
  }
  for (Door door : layout.doors) {
    for (Id& room : door.rooms) room = index_of(shown.rooms, room) < 0 ? 0 : room;
    if (door.rooms[0] == 0) std::swap(door.rooms[0], door.rooms[1]);
    if (door.kind == DoorKind::secret || door.rooms[0] == 0) continue;
    // Its key is a marker.
    if (door.kind == DoorKind::locked) door.kind = DoorKind::door;
    door.key = 0;
    door.details = told(door.details);
    door.one_way = door.one_way && door.rooms[1] != 0;
    shown.doors.push_back(std::move(door));
  }
  unlink_loose_stairs(shown);
  return shown;
}

Layout for_players_picture(const Layout& layout, bool names) {
  Layout shown = for_players(layout);
  const OwnerGrid tiles(shown);
  for (Marker marker : layout.markers) {
    marker.details = {.name = names ? marker.details.name : ""};
    if (players_see(marker) && tiles.room(marker.at) != 0) shown.markers.push_back(std::move(marker));
  }
  shown.marker_kinds = layout.marker_kinds;
  if (names) return shown;
  for (Room& room : shown.rooms) room.details.name.clear();
  for (Door& door : shown.doors) door.details.name.clear();
  return shown;
}

Layout for_table_picture(Layout layout) {
  std::erase_if(layout.markers, [](const Marker& marker) { return !players_see(marker); });
  std::erase_if(layout.doors, [](const Door& door) { return door.kind == DoorKind::secret; });
  for (Room& room : layout.rooms) room.role.clear();
  for (Door& door : layout.doors) {
    if (door.kind == DoorKind::locked) door.kind = DoorKind::door;
    door.one_way = false;
    door.to = {};
  }
  return layout;
}

Project floors_for_players(Project project) {
  project.recipe.reset();
  project.ramps.clear();
  project.unknown.clear();
  for (int floor = 0; floor < project.size(); ++floor) {
    project.floors[floor].own.clear();
    change_floor(project, floor, [&](Layout& layout) {
      for (Door& door : layout.doors) {
        if (!door.to.floor.empty() && !far_end(project, floor, door)) door.to = {};
      }
    });
  }
  return project;
}

}  // namespace warren
