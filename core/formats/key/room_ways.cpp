#include "core/formats/key/room_ways.hpp"

#include <algorithm>
#include <utility>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/stair_signs.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

bool has_own_words(const Details& details) {
  return !details.name.empty() || !details.note.empty();
}

bool leads_out_of(const Door& door, Id room) {
  return is_passage(door) && (!is_one_way(door) || door.rooms[0] == room);
}

bool needs_mention(const Door& door) {
  return !is_passage(door) || is_lock(door) || is_secret(door) || door.one_way ||
         !variant_name(door.kind).empty() || has_own_words(door.details);
}

}  // namespace

bool is_named_in_key(const Marker& marker) {
  return !is_slot(marker) && (is_stock(marker) || has_own_words(marker.details) || !marker.gives.empty());
}

bool is_way_in(const Door& door) {
  // An imported dungeon has its entrances as a property.
  return is_entrance(door) ||
         (door.kind == DoorKind::exit && door.to.door == 0 && has_flag(door.details, "entrance"));
}

RoomWays::RoomWays(const Layout& layout) : layout_(layout), visits_(layout.rooms.size() + 1) {
  for (const Room& room : layout.rooms)
    at(room.id).has_entry = room.kind == RoomKind::room || has_own_words(room.details);
  const OwnerGrid tiles(layout);
  for (const Marker& marker : layout.markers) {
    if (is_named_in_key(marker)) at(tiles.room(marker.at)).has_entry = true;
  }
  for (const Door& door : layout.doors) {
    for (const Id room : door.rooms) {
      if (room != 0) at(room).doors.push_back(&door);
    }
    // The other end of stairs names this room.
    if (door.to.door != 0) at(door.rooms[0]).has_entry = true;
  }
  // Whatever the start does not lead to counts as lying behind more secrets than all that it does.
  std::vector<const Room*> starts = transformed(layout.rooms, [](const Room& room) { return &room; });
  const Door* entrance = flight_of(layout, Flight::up);
  std::ranges::stable_sort(starts, {}, [&](const Room* room) {
    return std::array{room->role != role::start, entrance == nullptr || entrance->rooms[0] != room->id,
                      !at(room->id).has_entry, room->role == role::secret};
  });
  for (const Room* room : starts) {
    if (!at(room->id).effort)
      explore_from(room->id, room == starts[0] ? 0 : static_cast<int>(visits_.size()));
  }
  for (const Door& door : layout.doors) {
    if (needs_mention(door) && find_item(layout.rooms, door.rooms[0]) != nullptr) add_mentions(door);
  }
}

RoomWays::Visit& RoomWays::at(Id room) {
  return visits_[index_of(layout_.rooms, room) + 1];
}

const RoomWays::Visit& RoomWays::at(Id room) const {
  return visits_[index_of(layout_.rooms, room) + 1];
}

bool RoomWays::has_entry(Id room) const {
  return at(room).has_entry;
}

void RoomWays::explore_from(Id start, int secrets) {
  at(start).has_entry = true;
  at(start).effort = {secrets, 0, 0};
  for (std::set<std::pair<Effort, Id>> open{{{secrets, 0, 0}, start}}; !open.empty();) {
    const auto [effort, room] = open.extract(open.begin()).value();
    const Visit& here = at(room);
    if (here.effort != effort) continue;
    for (const Door* door : here.doors) {
      if (!is_passage(*door) || (door->one_way && door->rooms[0] != room)) continue;
      const Effort more{effort[0] + (is_secret(*door) ? 1 : 0), effort[1] + (is_lock(*door) ? 1 : 0),
                        effort[2] + 1};
      Visit& next = at(beyond(*door, room));
      if (next.effort && *next.effort <= more) continue;
      next.effort = more;
      next.way_in = door;
      next.host = here.has_entry ? room : here.host;
      next.host_door = here.has_entry ? door : here.host_door;
      open.emplace(more, beyond(*door, room));
    }
  }
}

int RoomWays::direction(const Door& door, Id from) const {
  const int side = side_of(layout_, door);
  return door.rooms[0] == from ? side : opposite(side);
}

DoorMention RoomWays::mention_from(const Door& door, int end, bool first) const {
  const Id room = door.rooms[end];
  const Visit& here = at(room);
  if (here.has_entry) return {&door, end, room, direction(door, room), false, first};
  return {&door, end, here.host, direction(*here.host_door, here.host), true, first};
}

void RoomWays::add_mentions(const Door& door) {
  const auto add = [&](const DoorMention& mention) {
    mentions_.push_back(mention);
    if (!mention.along_corridor) mentioned_.insert({door.id, mention.room});
  };
  if (find_item(layout_.rooms, door.rooms[1]) == nullptr) return add(mention_from(door, 0, true));
  const std::array efforts{at(door.rooms[0]).effort.value_or(Effort{}),
                           at(door.rooms[1]).effort.value_or(Effort{})};
  const int near = door.one_way || efforts[0] <= efforts[1] ? 0 : 1;
  const DoorMention first = mention_from(door, near, true);
  add(first);
  // A secret door or a lock is met from both sides only if neither side lies behind more of them.
  const bool as_hidden = efforts[0][0] == efforts[1][0];
  const bool as_locked = as_hidden && efforts[0][1] == efforts[1][1];
  const DoorMention second = mention_from(door, 1 - near, false);
  const bool in_sight = !second.along_corridor && (door.one_way || !is_passage(door));
  const bool met = is_secret(door) ? as_hidden : is_lock(door) && as_locked;
  if (second.room != first.room && (in_sight || (met && !door.one_way))) add(second);
}

std::vector<const Door*> RoomWays::plain_exits(Id room) const {
  return filtered(at(room).doors, [&](const Door* door) {
    return leads_out_of(*door, room) && !mentioned_.contains({door->id, room});
  });
}

WayEnds RoomWays::ends(const Door& door, Id from) const {
  constexpr std::size_t most_rooms = 6;
  constexpr std::size_t most_steps = 200;
  // The lock by which players came in is open behind them.
  const bool barrier = at(from).way_in != &door;
  std::vector<WayEnd> reached{{beyond(door, from), barrier && is_lock(door), is_secret(door)}};
  std::set<Id> seen{from, reached[0].room};
  WayEnds ends;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    ends.more = i == most_steps || (ends.rooms.size() == most_rooms && has_entry(reached[i].room));
    if (ends.more) break;
    const WayEnd end = reached[i];
    const Visit& here = at(end.room);
    if (here.has_entry) {
      ends.rooms.push_back(end);
      continue;
    }
    for (const Door* next : here.doors) {
      const bool ahead = here.way_in != next;
      const bool shut = (ahead && is_secret(*next)) || (next->one_way && next->rooms[0] != end.room);
      if (is_passage(*next) && !shut && seen.insert(beyond(*next, end.room)).second)
        reached.push_back({beyond(*next, end.room), end.locked || (ahead && is_lock(*next)),
                           end.secret || is_secret(*next)});
    }
  }
  return ends;
}

}  // namespace warren
