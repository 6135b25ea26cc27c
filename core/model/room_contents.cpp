#include "core/model/room_contents.hpp"

#include <vector>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

std::vector<int> marker_nodes_by_tile(const Plan& plan) {
  const OwnerGrid tiles(plan);
  return transformed(plan.markers,
                     [&](const Marker& marker) { return index_of(plan.rooms, tiles.room(marker.at)); });
}

std::vector<int> nodes_at_door_ends(const Plan& plan) {
  const RoomPlaces places(plan.rooms);
  std::vector<int> nodes(2 * plan.doors.size(), -1);
  for (std::size_t end = 0; const Door& door : plan.doors) {
    for (const Id room : door.rooms) nodes[end++] = passable(door.kind) ? places[room] : -1;
  }
  return nodes;
}

}  // namespace

std::vector<int> marker_nodes(const Plan& plan) {
  // Markers mostly come room by room, and then a search from the last one's room costs less than a map of all
  // tiles.
  const int rooms = static_cast<int>(plan.rooms.size());
  std::ptrdiff_t looks_left = 16 * (rooms + std::ssize(plan.markers));
  std::vector<int> nodes(plan.markers.size(), -1);
  for (int place = 0, node = 0; rooms > 0 && place < std::ssize(nodes);) {
    const Shape& floor = plan.rooms[node].rects;
    looks_left -= 1 + std::ssize(floor);
    if (looks_left < 0) return marker_nodes_by_tile(plan);
    if (contains(floor, plan.markers[place].at)) {
      nodes[place++] = node;
    } else {
      node = node + 1 < rooms ? node + 1 : 0;
    }
  }
  return nodes;
}

RoomContents::RoomContents(const Plan& plan)
    : plan_(plan),
      markers_(plan.rooms.size(), marker_nodes(plan)),
      door_ends_(plan.rooms.size(), nodes_at_door_ends(plan)) {}

[[gnu::flatten]] Interior RoomContents::interior(int node) const {
  const Room& room = plan_.rooms[node];
  Interior inside{room.rects};
  inside.fixtures.reserve(4 * markers_[node].size());
  const Marker* last = nullptr;
  for (const int place : markers_[node]) {
    const Marker& marker = plan_.markers[place];
    // Like things come in runs.
    const bool alike = last != nullptr && !inside.fixtures.empty() && last->blocks == marker.blocks &&
                       last->gives.empty() == marker.gives.empty() && last->kind == marker.kind;
    Fixture fixture = alike ? inside.fixtures.back() : fixture_of(marker);
    for_each_tile(marker.footprint(), [&](Point tile) {
      fixture.at = tile;
      inside.fixtures.push_back(fixture);
    });
    last = &marker;
  }
  inside.thresholds.reserve(door_ends_[node].size());
  for (const int end : door_ends_[node]) {
    const Door& door = plan_.doors[end / 2];
    inside.thresholds.push_back(threshold_of(plan_, door, room.id));
    if (is_secret(door)) inside.secret_thresholds.push_back(inside.thresholds.back().tiles);
  }
  return inside;
}

std::vector<Interior> interiors(const Plan& plan) {
  const RoomContents contents(plan);
  std::vector<Interior> all;
  all.reserve(plan.rooms.size());
  for (int node = 0; node < std::ssize(plan.rooms); ++node) all.push_back(contents.interior(node));
  return all;
}

}  // namespace warren
