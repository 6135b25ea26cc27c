#include <algorithm>
#include <map>

#include "authoring/export/writers.hpp"
#include "core/base/disjoint_sets.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// In each connected part of the map: what is open to the start, or with no start there, the largest stretch.
std::vector<bool> known_rooms(const Plan& plan) {
  DisjointSets connected(plan.rooms.size());
  DisjointSets openly(plan.rooms.size());
  for (const Door& door : plan.doors) {
    const int a = index_of(plan.rooms, door.rooms[0]);
    const int b = index_of(plan.rooms, door.rooms[1]);
    if (!is_passage(door) || a < 0 || b < 0) continue;
    connected.join(a, b);
    if (door.kind != DoorKind::secret) openly.join(a, b);
  }
  const int count = static_cast<int>(plan.rooms.size());
  std::vector<int> weight(count);
  for (int node = 0; node < count; ++node) {
    int& own = weight[openly.of(node)];
    own = plan.rooms[node].role == role::start ? std::max(own, count) + 1 : own + 1;
  }
  std::map<int, int> chosen;
  for (int node = 0; node < count; ++node) {
    int& best = chosen.try_emplace(connected.of(node), node).first->second;
    if (weight[node] > weight[best]) best = node;
  }
  std::vector<bool> known(count);
  for (int node = 0; node < count; ++node) known[node] = openly.of(node) == chosen[connected.of(node)];
  return known;
}

}  // namespace

Layout for_players(const Layout& layout) {
  const std::vector<bool> known = known_rooms(layout);
  const auto told = [](const Details& details) {
    return Details{.name = details.name, .properties = details.properties};
  };
  Layout shown;
  shown.lattice = layout.lattice;
  shown.name = layout.name;
  for (std::size_t node = 0; node < known.size(); ++node) {
    if (!known[node]) continue;
    const Room& room = layout.rooms[node];
    shown.rooms.push_back({room.id, room.kind, room.rects, room.role, false, told(room.details)});
  }
  for (Door door : layout.doors) {
    for (Id& room : door.rooms) room = index_of(shown.rooms, room) < 0 ? 0 : room;
    if (door.rooms[0] == 0) std::swap(door.rooms[0], door.rooms[1]);
    if (door.kind == DoorKind::secret || door.rooms[0] == 0) continue;
    // Its key is a marker.
    if (door.kind == DoorKind::locked) door.kind = DoorKind::door;
    door.key = 0;
    door.details = told(door.details);
    shown.doors.push_back(std::move(door));
  }
  return shown;
}

}  // namespace warren
