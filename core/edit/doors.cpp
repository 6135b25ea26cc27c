#include <algorithm>
#include <utility>

#include "core/analyze/graph.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/edit/parts.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/door_kinds.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

/// A plain room with only secret ways in gets the role that keeps rerolls from giving it others.
void mark_hidden_room(Layout& layout, const Door& door) {
  const auto hidden = [&](Id id) {
    const Room* room = find_item(layout.rooms, id);
    return room != nullptr && room->role.empty() &&
           std::ranges::none_of(layout.doors, [&](const Door& other) {
             return is_passage(other) && !hides(other.kind) && std::ranges::count(other.rooms, id) > 0;
           });
  };
  const auto [first, second] = door.rooms;
  if (hidden(first) == hidden(second)) return;
  Room& room = *find_item(layout.rooms, hidden(first) ? first : second);
  if (room.kind == RoomKind::room) room.role = role::secret;
}

/// A reroll adds nothing behind a secret door, so a hidden corridor is pinned with the rooms that it leads
/// to.
void pin_ends_of_hidden_corridor(Layout& layout, const Door& door) {
  const RoomGraph graph(layout);
  const std::vector<bool> known = known_rooms(layout);
  std::vector<int> nodes;
  for (const Id room : door.rooms) {
    if (room != 0) nodes.push_back(index_of(layout.rooms, room));
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (graph.is_room(nodes[i]) || known[nodes[i]]) continue;
    for (const RoomGraph::Link link : graph.links(nodes[i])) {
      if (!has_item(nodes, link.node)) nodes.push_back(link.node);
    }
  }
  for (const Id room : transformed(nodes, [&](int node) { return layout.rooms[node].id; })) pin(layout, room);
}

/// The things that a marker gives and no lock has taken, each once.
Things spare_things(const Plan& plan) {
  Things spare;
  for (const Marker& marker : plan.markers) {
    if (!marker.gives.empty()) add_thing(spare, marker.gives);
  }
  for (const Door& door : plan.doors) {
    for (const std::string& thing : door.needs) {
      remove_thing(spare, thing);
      if (!has_item(plan.used_up, thing)) std::erase(spare, thing);
    }
  }
  spare.erase(std::unique(spare.begin(), spare.end()), spare.end());
  return spare;
}

Edit with_door(Layout layout, const OwnerGrid& tiles, const Door& door) {
  if (const auto fault = door_fault(layout, tiles, door))
    fail_with(code::no_space_for_door, "The door {}.", *fault);
  const Door* old = find_item(layout.doors, door.id);
  if (old == nullptr || *old != door) pin_rooms_of(layout, door);
  const bool made_secret = hides(door.kind) && (old == nullptr || old->kind != door.kind);
  put_item(layout.doors, door);
  if (made_secret) {
    mark_hidden_room(layout, door);
    pin_ends_of_hidden_corridor(layout, door);
  }
  return {std::move(layout), Selection{.doors = {door.id}}};
}

}  // namespace

Edit add_door(Layout layout, Point wall, DoorKind kind) {
  const OwnerGrid tiles(layout);
  if (tiles.door(wall) != 0) fail("There is a door here already.");
  if (!tiles.wall(wall))
    fail_with(code::not_a_wall, "A door goes in a wall. Rooms that lie apart are joined by a corridor.");
  Door door{next_id(layout.doors), kind, wall};
  for (const Point step : directions) {
    const Id near = tiles.room(wall + step);
    const Id far = tiles.room(wall - step);
    if (near != 0 && door.rooms[1] == 0) door.rooms = {near, far};
  }
  if (door.rooms[0] == 0) fail_with(code::not_a_wall, "A door cannot go in a corner.");
  if (door.rooms[1] == 0 && !may_have_one_room(kind)) {
    fail_with(code::no_room_behind,
              "There is no room behind this wall. To join rooms that lie apart, drag from one to the other.");
  }
  door.span = passage_width(layout);
  const Point back = directions[runs_down(layout, door) ? 0 : 3];
  for (int i = 0; i < 2 * door.span; ++i) {
    const int before = door.span / 2 + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
    door.at = wall + back * std::clamp(before, 0, door.span - 1);
    if (!door_fault(layout, tiles, door)) break;
  }
  if (door.span > 1 && door_fault(layout, tiles, door))
    fail_with(code::no_space_for_door, "This wall has no space for a door as wide as the passages, {} tiles.",
              door.span);
  return with_door(std::move(layout), tiles, door);
}

Edit move_door(Layout layout, Id door, Point toward) {
  const OwnerGrid tiles(layout);
  const auto placed = nearest_place(layout, tiles, item_or_fail(layout.doors, door), toward);
  if (!placed) fail("There is no wall for the door to move along.");
  return with_door(std::move(layout), tiles, *placed);
}

Edit set_door_span(Layout layout, Id door, int span) {
  if (span < 1 || span > limits::side) fail("A door is 1 to {} tiles wide.", limits::side);
  const OwnerGrid tiles(layout);
  Door wider = item_or_fail(layout.doors, door);
  wider.span = span;
  const auto placed = nearest_place(layout, tiles, wider, wider.at);
  if (!placed) fail_with(code::no_space_for_door, "The wall has no space for a door {} tiles wide.", span);
  return with_door(std::move(layout), tiles, *placed);
}

Edit set_door_kind(Layout layout, Id door, DoorKind kind) {
  const OwnerGrid tiles(layout);
  Door changed = item_or_fail(layout.doors, door);
  if (std::exchange(changed.kind, kind) == kind) return {std::move(layout), Selection{.doors = {door}}};
  if (!needs_key(kind)) changed.needs.clear();
  if (!passable(kind) || (changed.rooms[1] == 0 && kind != DoorKind::exit))
    changed.one_way = changed.shortcut = false;
  if (kind != DoorKind::exit) changed.flight = Flight::none;
  if (kind != DoorKind::exit) changed.secret = changed.arrival_only = false;
  if (kind != DoorKind::exit && changed.to.door != 0) {
    changed.to = {};
    layout = link_stairs(std::move(layout), door, 0).layout;
  }
  if (const Things spare = needs_key(kind) ? spare_things(layout) : Things();
      spare.size() == 1 && changed.rooms[1] != 0)
    return set_needs(with_door(std::move(layout), tiles, changed).layout, door, spare);
  return with_door(std::move(layout), tiles, changed);
}

Edit set_needs(Layout layout, Id door, Things needs) {
  if (std::ssize(needs) > limits::needs) fail("A lock needs at most {} things.", limits::needs);
  const OwnerGrid tiles(layout);
  Door lock = item_or_fail(layout.doors, door);
  if (lock.kind != DoorKind::exit && !is_lock(lock)) lock.kind = DoorKind::locked;
  std::ranges::sort(needs);
  lock.needs = std::move(needs);
  protect_givers(layout, lock.needs);
  return with_door(std::move(layout), tiles, lock);
}

Edit set_one_way(Layout layout, Id door, Id from) {
  Door& changed = item_or_fail(layout.doors, door);
  if (!is_passage(changed) && changed.to.door == 0)
    fail("Only a door between two rooms, or linked stairs, can be one-way.");
  if (from != 0 && from == changed.rooms[1]) std::swap(changed.rooms[0], changed.rooms[1]);
  changed.one_way = from == changed.rooms[0];
  changed.shortcut = false;
  pin_rooms_of(layout, changed);
  if (other_end(layout, changed) != nullptr) {
    Door& other = *find_item(layout.doors, changed.to.door);
    other.one_way = from != 0 && !changed.one_way;
    pin_rooms_of(layout, other);
    unlink_loose_stairs(layout);
  }
  return {std::move(layout)};
}

Edit set_shortcut(Layout layout, Id door, Id from) {
  if (!is_passage(item_or_fail(layout.doors, door))) fail("Only a door between two rooms can be a shortcut.");
  Edit edit = set_one_way(std::move(layout), door, from);
  find_item(edit.layout.doors, door)->shortcut = from != 0;
  return edit;
}

Edit set_secret_stairs(Layout layout, Id stairs, bool secret) {
  Door& changed = item_or_fail(layout.doors, stairs);
  if (changed.kind != DoorKind::exit) fail("This is no stairs. To hide a door, choose the kind Secret door.");
  changed.secret = secret;
  pin_rooms_of(layout, changed);
  return {std::move(layout)};
}

Edit link_stairs(Layout layout, Id stairs, Id other) {
  for (const Id id : {stairs, other}) {
    if (id == 0) continue;
    Door& end = item_or_fail(layout.doors, id);
    if (end.kind != DoorKind::exit || end.rooms[1] != 0)
      fail("Only stairs with no room behind them can be linked.");
    end.to = {stairs + other - id};
    end.flight = Flight::none;
    pin_rooms_of(layout, end);
  }
  if (other != 0 && find_item(layout.doors, stairs)->rooms == find_item(layout.doors, other)->rooms)
    fail("Linked stairs lead to another room.");
  unlink_loose_stairs(layout);
  return {std::move(layout)};
}

Edit add_stairs(Layout layout, Point wall, Point other_wall) {
  std::vector<Id> ends;
  for (const Point at : {wall, other_wall}) {
    const Id old = OwnerGrid(layout).door(at);
    if (old == 0) layout = add_door(std::move(layout), at, DoorKind::exit).layout;
    ends.push_back(old != 0 ? old : layout.doors.back().id);
  }
  return {link_stairs(std::move(layout), ends[0], ends[1]).layout, Selection{.doors = {ends[1]}}};
}

Edit connect_rooms(Layout layout, Id from, Id to, int width) {
  width = std::max(width, passage_width(layout));
  if (from == to) fail("Drag to another room.");
  const std::string ends = mention(layout, item_or_fail(layout.rooms, from).id) + " to " +
                           mention(layout, item_or_fail(layout.rooms, to).id);
  OwnerGrid tiles(layout);
  const std::vector<Leg> legs = route_between(layout, tiles, {from, to}, width, true);
  if (legs.empty())
    fail("There is no way for a corridor{} from {}.", width > 1 ? fmt::format(" {} tiles wide", width) : "",
         ends);
  Selection made;
  const Id first_door = next_id(layout.doors);
  for (const Leg& leg : legs) {
    const Room corridor{.id = next_id(layout.rooms), .kind = RoomKind::corridor, .pinned = true};
    const Id door = next_id(layout.doors);
    lay_leg(layout, tiles, leg, corridor, {door}, {door + 1});
    pin(layout, leg.from);
    pin(layout, leg.to);
    if (leg.floor.empty()) {
      made.doors.push_back(door);
    } else {
      made.rooms.push_back(corridor.id);
    }
  }
  // Between caves the corridor is a tunnel, with no doors.
  const auto is_cave = [&](Id id) { return find_item(layout.rooms, id)->shape == RoomShape::cave; };
  if (is_cave(from) && is_cave(to)) {
    for (const Id id : made.rooms) find_item(layout.rooms, id)->shape = RoomShape::cave;
    for (Door& door : layout.doors)
      door.kind = door.id >= first_door && door.kind == DoorKind::door ? DoorKind::open : door.kind;
  }
  require_within_limits(layout);
  return {std::move(layout), made};
}

}  // namespace warren
