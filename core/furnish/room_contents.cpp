#include "core/furnish/room_contents.hpp"

#include <algorithm>
#include <vector>

#include "core/analyze/keys.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// `marker_nodes` without a map of all tiles, as long as the markers mostly come room by room.
std::vector<int> marker_nodes_in_turn(const Plan& plan) {
  const std::size_t rooms = plan.rooms.size();
  std::size_t steps_left = 8 * (rooms + plan.markers.size());
  std::vector<int> nodes;
  nodes.reserve(plan.markers.size());
  std::size_t node = 0;
  for (const Marker& marker : plan.markers) {
    while (rooms == 0 || !contains(plan.rooms[node].rects, marker.at)) {
      if (rooms == 0 || --steps_left == 0) return marker_nodes(plan);
      node = node + 1 < rooms ? node + 1 : 0;
    }
    nodes.push_back(static_cast<int>(node));
  }
  return nodes;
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

RoomContents::RoomContents(const Plan& plan)
    : plan_(plan),
      markers_(plan.rooms.size(), marker_nodes_in_turn(plan)),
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
    const int side = end % 2 == 0 ? side_of(plan_, door) : opposite(side_of(plan_, door));
    inside.thresholds.push_back({wall_span(door.at - directions[side], side, door.span), side});
    if (is_secret(door)) inside.secret_thresholds.push_back(inside.thresholds.back().tiles);
  }
  return inside;
}

}  // namespace warren
