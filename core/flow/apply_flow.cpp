// Roles, names, locks and keys, which go onto a flow's rooms once those have their places.
#include <algorithm>
#include <map>
#include <set>

#include "core/base/lists.hpp"
#include "core/flow/unfold.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/details.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/templates/spots.hpp"

namespace warren {
namespace {

class FlowApplier {
 public:
  FlowApplier(Plan& plan, const Unfolded& from, const Unfolded& to, const Plan& kept)
      : plan_(plan), from_(from), to_(to), kept_(kept) {
    for (int node = 0; node < std::ssize(to.nodes); ++node) {
      const Room* room = room_of_node(plan, to, node);
      rooms_.push_back(room == nullptr ? -1 : index_of(plan.rooms, room->id));
    }
  }

  void rooms(int passage) {
    const bool start_is_kept = room_with_role(kept_, role::start) != nullptr;
    for (std::size_t node = 0; node < rooms_.size(); ++node) {
      if (rooms_[node] < 0 || index_of(kept_.rooms, plan_.rooms[rooms_[node]].id) >= 0) continue;
      Room& room = plan_.rooms[rooms_[node]];
      const FlowNode& now = to_.nodes[node];
      if (now.details != from_.nodes[node].details) room.details = handed_on(now.details, room.details);
      if (now.role == from_.nodes[node].role) continue;
      if (room.role == role::exit)
        std::erase_if(plan_.doors, [&](const Door& door) {
          return door.kind == DoorKind::exit && door.to.door == 0 && touches(door, room.id);
        });
      room.role = now.role == role::start && start_is_kept ? "" : now.role;
      if (room.role == role::exit) add_way_out(room, passage);
    }
  }

  /// A key that has moved to another node keeps its id, so that its locks need not change.
  void keys() {
    const auto homes = [](const Unfolded& flow) {
      std::map<std::string, int> found;
      for (int node = 0; node < std::ssize(flow.nodes); ++node) {
        for (const std::string& key : flow.nodes[node].keys) found[key] = node;
      }
      return found;
    };
    const auto before = homes(from_);
    const auto now = homes(to_);
    for (const auto& [name, node] : before) {
      if (!now.contains(name))
        std::erase_if(plan_.markers,
                      [id = key_named(name)](const Marker& marker) { return marker.id == id; });
    }
    for (const auto& [name, node] : now) {
      const Id old = key_named(name);
      if (rooms_[node] < 0 || index_of(kept_.markers, old) >= 0 ||
          (before.contains(name) && before.at(name) == node))
        continue;
      const Room& home = plan_.rooms[rooms_[node]];
      const Point at = key_tile({home.rects, fixtures_of(excerpt(plan_, {home.id}).markers)});
      put_item(plan_.markers,
               {old != 0 ? old : id_for_key(name), std::string(key_marker), at, {.name = name}});
    }
  }

  void doors() {
    for (std::size_t edge = 0; edge < to_.edges.size(); ++edge) {
      const FlowEdge& now = to_.edges[edge];
      const std::vector<Id> way = now == from_.edges[edge] ? std::vector<Id>() : way_of(edge);
      for (const Id id : way) {
        Door& door = *find_item(plan_.doors, id);
        if (index_of(kept_.doors, id) >= 0) continue;
        // The first door gets the edge's lock, direction and name, so that no player is caught between two
        // doors.
        const bool first = id == way[0];
        door.details = handed_on(first ? now.details : Details{}, door.details);
        if (now.kind == DoorKind::exit) continue;
        door.kind = first || now.kind == DoorKind::open ? now.kind : DoorKind::door;
        door.key = door.kind == DoorKind::locked ? key_named(now.key) : 0;
        door.one_way = first && now.one_way;
        if (door.one_way && door.rooms[0] != plan_.rooms[rooms_[to_.ends[edge].first]].id)
          std::swap(door.rooms[0], door.rooms[1]);
      }
    }
  }

 private:
  [[nodiscard]] std::vector<Id> way_of(std::size_t edge) const {
    const int a = rooms_[to_.ends[edge].first];
    const int b = rooms_[to_.ends[edge].second];
    return a < 0 || b < 0 ? std::vector<Id>() : doors_between(plan_, plan_.rooms[a].id, plan_.rooms[b].id);
  }

  [[nodiscard]] Id key_named(const std::string& name) const {
    const Marker* key = first_where(plan_.markers, [&](const Marker& marker) {
      return marker.kind == key_marker && marker.details.name == name;
    });
    return key != nullptr ? key->id : 0;
  }

  /// The id that a kept lock names for this key, or else the lowest free id.
  [[nodiscard]] Id id_for_key(const std::string& name) const {
    for (std::size_t edge = 0; edge < to_.edges.size() && !kept_.doors.empty(); ++edge) {
      for (const Id id : to_.edges[edge].key == name ? way_of(edge) : std::vector<Id>()) {
        const Door* lock = find_item(kept_.doors, id);
        if (lock != nullptr && lock->key != 0 && index_of(plan_.markers, lock->key) < 0) return lock->key;
      }
    }
    Id id = 1;
    while (index_of(plan_.markers, id) >= 0 || has_item(kept_.doors, id, &Door::key)) ++id;
    return id;
  }

  /// Stairs in the middle of a wall with earth behind it, if there is one.
  void add_way_out(const Room& room, int passage) {
    const OwnerGrid tiles(plan_);
    const Rect box = bounds(room.rects);
    std::optional<std::pair<int, Door>> best;
    for (int side = 0; side < 4; ++side) {
      for_each_tile(ahead(box, side), [&](Point at) {
        const Door door{next_id(plan_.doors), DoorKind::exit, at, passage, {room.id, 0}};
        const Rect steps = wall_span(at, side, passage);
        const int fault = manhattan(at, corner(middle_door(box, side, passage))) +
                          (tiles.vacant(inflated(ahead(steps, side), 1)) ? 0 : 100);
        if ((!best || fault < best->first) && !door_fault(plan_, tiles, door) &&
            (fault == 0 || room.made_from.empty()))
          best = {fault, door};
      });
    }
    if (best) plan_.doors.push_back(best->second);
  }

  Plan& plan_;
  const Unfolded& from_;
  const Unfolded& to_;
  const Plan& kept_;
  std::vector<int> rooms_;
};

}  // namespace

const Room* room_of_node(const Plan& plan, std::string_view node, int place) {
  return first_where(plan.rooms,
                     [&](const Room& room) { return room.node_place == place && room.node == node; });
}

const Room* last_room_of_node(const Plan& plan, std::string_view node) {
  const Room* last = nullptr;
  for (const Room& room : plan.rooms) {
    if (room.node == node && (last == nullptr || room.node_place > last->node_place)) last = &room;
  }
  return last;
}

std::vector<Id> doors_of(const Plan& plan, const FlowEdge& edge) {
  const Room* from = last_room_of_node(plan, edge.from);
  const Room* to = room_of_node(plan, edge.to, 0);
  return from != nullptr && to != nullptr ? doors_between(plan, from->id, to->id) : std::vector<Id>();
}

std::vector<Id> doors_between(const Plan& plan, Id from, Id to) {
  std::vector<std::pair<Id, std::vector<Id>>> ways{{from, {}}};
  std::set<Id> seen{from};
  for (std::size_t i = 0; i < ways.size(); ++i) {
    for (const Door& door : plan.doors) {
      const Id next =
          passable(door.kind) && touches(door, ways[i].first) ? room_beyond(plan, door, ways[i].first) : 0;
      if (next == 0 || !seen.insert(next).second) continue;
      std::vector<Id> way = ways[i].second;
      way.push_back(door.id);
      if (next == to) return way;
      if (const Room& room = *find_item(plan.rooms, next);
          room.kind == RoomKind::corridor && room.node.empty())
        ways.emplace_back(next, std::move(way));
    }
  }
  return {};
}

Unfolded bare(Unfolded flow) {
  for (FlowNode& node : flow.nodes) node = {node.id};
  for (FlowEdge& edge : flow.edges) edge = {edge.from, edge.to};
  return flow;
}

void apply_flow(Plan& plan, const Unfolded& from, const Unfolded& to, const Plan& kept, int passage) {
  FlowApplier applier(plan, from, to, kept);
  applier.rooms(passage);
  applier.keys();
  applier.doors();
}

}  // namespace warren
