// Roles, names, locks and keys, which go onto a flow's rooms once those have their places.
#include <algorithm>
#include <set>

#include "core/base/lists.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/details.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/routing/route.hpp"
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
      if (now.intensity != from_.nodes[node].intensity) room.intensity = now.intensity;
      if (now.role == from_.nodes[node].role) continue;
      if (room.role == role::exit)
        std::erase_if(plan_.doors, [&](const Door& door) {
          return door.kind == DoorKind::exit && door.to.door == 0 && touches(door, room.id);
        });
      room.role = now.role == role::start && start_is_kept ? "" : now.role;
      if (room.role == role::exit) add_way_out(room, passage);
    }
  }

  /// A marker whose thing has moved to another node keeps its id and its note.
  void things() {
    std::vector<std::pair<int, std::string>> added;
    std::vector<Marker> removed;
    for (int node = 0; node < std::ssize(rooms_); ++node) {
      if (rooms_[node] < 0) continue;
      Things fresh = to_.nodes[node].gives;
      for (const std::string& thing : from_.nodes[node].gives) {
        has_item(fresh, thing) ? remove_thing(fresh, thing) : take_away(node, thing, removed);
      }
      for (const Marker& marker : kept_.markers) {
        const bool only_one = !has_item(to_.things.used_up, marker.gives) && count_given(marker.gives) == 1;
        if (has_item(fresh, marker.gives) && (only_one || lies_in(marker, node)))
          remove_thing(fresh, marker.gives);
      }
      for (std::string& thing : fresh) added.emplace_back(node, std::move(thing));
    }
    for (const auto& [node, thing] : added) lay(node, thing, removed);
    for (Marker& marker : plan_.markers) {
      const std::string_view kind = kind_of_thing(to_.things, marker.gives);
      if (kind != kind_of_thing(from_.things, marker.gives) && index_of(kept_.markers, marker.id) < 0)
        marker.kind = kind;
    }
    for (const std::string& thing : from_.things.used_up) set_listed(plan_.used_up, thing, false);
    for (const std::string& thing : to_.things.used_up) set_listed(plan_.used_up, thing);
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
        const bool leaves_from = door.rooms[0] == plan_.rooms[rooms_[to_.ends[edge].first]].id;
        if (now.kind == DoorKind::exit) {
          finish_stairs(door, now, leaves_from);
          continue;
        }
        // A corridor behind bars is open to its room, so that the bars are seen through from there.
        const bool open = now.kind == DoorKind::open || !passable(now.kind) || ends_short_corridor(door);
        door.kind = first ? now.kind : open ? DoorKind::open : DoorKind::door;
        door.needs = first ? now.needs : Things();
        door.one_way = first && now.one_way;
        door.shortcut = first && now.shortcut;
        if (door.one_way && !leaves_from) std::swap(door.rooms[0], door.rooms[1]);
      }
    }
  }

 private:
  [[nodiscard]] std::vector<Id> way_of(std::size_t edge) const {
    const int a = rooms_[to_.ends[edge].first];
    const int b = rooms_[to_.ends[edge].second];
    return a < 0 || b < 0 ? std::vector<Id>() : doors_between(plan_, plan_.rooms[a].id, plan_.rooms[b].id);
  }

  [[nodiscard]] bool ends_short_corridor(const Door& door) const {
    return std::ranges::any_of(door.rooms, [&](Id id) {
      const Room* room = find_item(plan_.rooms, id);
      return room != nullptr && room->kind == RoomKind::corridor && room->node.empty() &&
             is_short_corridor(room->rects, door.span);
    });
  }

  void finish_stairs(Door& end, const FlowEdge& edge, bool is_first) {
    Door* other = find_item(plan_.doors, end.to.door);
    if (other == nullptr) return;
    Door& first = is_first ? end : *other;
    Door& second = is_first ? *other : end;
    first.needs = edge.needs;
    second.needs = locks_both_ends(edge, to_.things.used_up) ? edge.needs : Things();
    first.secret = second.secret = edge.secret;
    first.one_way = second.arrival_only = edge.one_way;
    second.one_way = first.arrival_only = false;
  }

  [[nodiscard]] bool lies_in(const Marker& marker, int node) const {
    return contains(plan_.rooms[rooms_[node]].rects, marker.at);
  }

  [[nodiscard]] std::ptrdiff_t count_given(const std::string& thing) const {
    std::ptrdiff_t count = 0;
    for (const FlowNode& node : to_.nodes) count += std::ranges::count(node.gives, thing);
    return count;
  }

  void take_away(int node, const std::string& thing, std::vector<Marker>& removed) {
    const auto gives_it = [&](const Marker& marker) { return marker.gives == thing; };
    auto found = std::ranges::find_if(
        plan_.markers, [&](const Marker& each) { return gives_it(each) && lies_in(each, node); });
    // The designer may have carried the only one to another room.
    if (found == plan_.markers.end() && std::ranges::count_if(plan_.markers, gives_it) == 1)
      found = std::ranges::find_if(plan_.markers, gives_it);
    if (found == plan_.markers.end()) return;
    removed.push_back(*found);
    plan_.markers.erase(found);
  }

  void lay(int node, const std::string& thing, std::vector<Marker>& removed) {
    Marker marker{
        .id = 1, .kind = std::string(kind_of_thing(to_.things, thing)), .details = {thing}, .gives = thing};
    if (const auto old = std::ranges::find(removed, thing, &Marker::gives); old != removed.end()) {
      marker = *old;
      removed.erase(old);
    }
    while (index_of(plan_.markers, marker.id) >= 0) ++marker.id;
    const Room& home = plan_.rooms[rooms_[node]];
    marker.at =
        key_tile({home.rects, fixtures_of(excerpt(plan_, {home.id}).markers), thresholds_of(plan_, home.id)});
    put_item(plan_.markers, std::move(marker));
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
          !is_sealed(door.kind) && touches(door, ways[i].first) ? room_beyond(plan, door, ways[i].first) : 0;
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
  flow.things = {};
  return flow;
}

void apply_flow(Plan& plan, const Unfolded& from, const Unfolded& to, const Plan& kept, int passage) {
  FlowApplier applier(plan, from, to, kept);
  applier.rooms(passage);
  applier.things();
  applier.doors();
}

}  // namespace warren
