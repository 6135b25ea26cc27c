#include "core/model/removal.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Finds the corridors that lead nowhere once some rooms and doors have gone.
class LooseCorridors {
 public:
  LooseCorridors(const Plan& plan, const std::vector<Id>& rooms, const std::vector<Id>& doors,
                 PinnedCorridors pinned)
      : plan_(plan), pinned_(pinned), bare_(bare_corridors(plan)), gone_(rooms.begin(), rooms.end()) {
    for (const Door& door : plan.doors) {
      const bool goes = std::ranges::binary_search(doors, door.id) || gone_.contains(door.rooms[0]) ||
                        gone_.contains(door.rooms[1]);
      for (const Id room : door.rooms) {
        if (room == 0 || gone_.contains(room)) continue;
        if (goes) {
          cut_.push_back(room);
        } else {
          doors_[room].push_back(&door);
        }
      }
    }
    // Each corridor that goes cuts its neighbours, so the list grows.
    for (std::size_t next = 0; next < cut_.size();) look_at(cut_[next++]);
  }

  [[nodiscard]] std::vector<Id> rooms_gone() const { return {gone_.begin(), gone_.end()}; }

  /// The straight corridors that stay, but have lost the door at one end.
  [[nodiscard]] std::map<Id, Rect> shortened() {
    std::map<Id, Rect> floors;
    for (const Id id : cut_) {
      if (!may_go(id) || find_item(plan_.rooms, id)->rects.size() != 1) continue;
      Rect used;
      for (const Door* door : doors_left(id)) used = enclosing(used, door_tiles(plan_, *door));
      floors[id] = trimmed_corridor(find_item(plan_.rooms, id)->rects[0], used);
    }
    return floors;
  }

 private:
  [[nodiscard]] std::vector<const Door*> doors_left(Id room) {
    return filtered(doors_[room], [&](const Door* door) { return !gone_.contains(beyond(*door, room)); });
  }

  [[nodiscard]] bool may_go(Id id) {
    if (!std::ranges::binary_search(bare_, id) || gone_.contains(id)) return false;
    return (pinned_ == PinnedCorridors::go || !find_item(plan_.rooms, id)->pinned) &&
           std::ranges::all_of(doors_[id], [](const Door* door) { return door->details == Details{}; });
  }

  void look_at(Id id) {
    if (!may_go(id)) return;
    // The corridors that hang together with this one, and the other places that they lead to.
    std::set<Id> web{id};
    std::set<Id> places;
    for (std::vector<Id> next{id}; !next.empty() && places.size() < 2;) {
      const Id from = next.back();
      next.pop_back();
      for (const Door* door : doors_left(from)) {
        const Id to = beyond(*door, from);
        if (to == 0 || web.contains(to)) continue;
        if (may_go(to)) {
          next.push_back(*web.insert(to).first);
        } else {
          places.insert(to);
        }
      }
    }
    if (places.size() >= 2 && doors_left(id).size() > 1) return;
    if (places.size() >= 2) web = {id};
    gone_.insert(web.begin(), web.end());
    for (const Id corridor : web) {
      for (const Door* door : doors_left(corridor)) {
        if (const Id to = beyond(*door, corridor); to != 0) cut_.push_back(to);
      }
    }
  }

  const Plan& plan_;
  PinnedCorridors pinned_;
  std::vector<Id> bare_;
  std::set<Id> gone_;
  std::vector<Id> cut_;  ///< rooms and corridors that have lost a door
  std::map<Id, std::vector<const Door*>> doors_;
};

}  // namespace

std::vector<Id> bare_corridors(const Plan& plan) {
  std::set<Id> in_use;
  const OwnerGrid tiles = plan.markers.empty() ? OwnerGrid() : OwnerGrid(plan);
  for (const Marker& marker : plan.markers) {
    if (marker.kind != water_marker || marker.details != Details{}) in_use.insert(tiles.room(marker.at));
  }
  for (const Door& door : plan.doors) {
    if (door.kind == DoorKind::exit) in_use.insert(door.rooms[0]);
  }
  std::vector<Id> bare;
  for (const Room& room : plan.rooms) {
    if (room.kind == RoomKind::corridor && room.details == Details{} && room.role.empty() &&
        room.node.empty() && !in_use.contains(room.id))
      bare.push_back(room.id);
  }
  return bare;
}

void remove_rooms(Plan& plan, const std::vector<Id>& rooms) {
  const auto goes = [&](Id id) { return std::ranges::binary_search(rooms, id); };
  const std::vector<Marker> held = excerpt(plan, rooms).markers;
  std::erase_if(plan.rooms, [&](const Room& room) { return goes(room.id); });
  std::erase_if(plan.doors, [&](const Door& door) { return goes(door.rooms[0]) || goes(door.rooms[1]); });
  std::erase_if(plan.markers, [&](const Marker& marker) { return index_of(held, marker.id) >= 0; });
  unlink_loose_stairs(plan);
}

void remove_with_corridors(Plan& plan, const std::vector<Id>& rooms, const std::vector<Id>& doors,
                           PinnedCorridors pinned) {
  LooseCorridors loose(plan, rooms, doors, pinned);
  Grid filled;
  for (const auto& [id, floor] : loose.shortened()) {
    Room& corridor = *find_item(plan.rooms, id);
    for (const Rect r : subtracted(corridor.rects, {floor})) filled.fill(r, 1);
    corridor.rects = {floor};
  }
  std::erase_if(plan.markers, [&](const Marker& marker) { return filled[marker.at] != 0; });
  std::erase_if(plan.doors, [&](const Door& door) { return std::ranges::binary_search(doors, door.id); });
  remove_rooms(plan, loose.rooms_gone());
}

Rect trimmed_corridor(Rect floor, Rect doors) {
  const Rect span = spanning(clamped(corner(doors), floor), clamped(far_corner(doors), floor));
  return floor.w > floor.h ? Rect{span.x, floor.y, span.w, floor.h} : Rect{floor.x, span.y, floor.w, span.h};
}

}  // namespace warren
