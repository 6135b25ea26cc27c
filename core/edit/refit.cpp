
#include <algorithm>
#include <map>
#include <set>

#include "core/analyze/numbers.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/edit/parts.hpp"
#include "core/furnish/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/footprints.hpp"
#include "core/templates/placed.hpp"
#include "core/templates/spots.hpp"

namespace warren {
namespace {

/// When two doors become one, the more special door stays.
bool says_more(const Door& a, const Door& b) {
  const auto rank = [](const Door& door) {
    return std::pair(door.one_way || (door.kind != DoorKind::door && door.kind != DoorKind::open),
                     door.details != Details{});
  };
  return rank(a) > rank(b);
}

/// Moves a marker of several tiles to the nearest place where all of it is on the floor, if there is one.
void pull_onto(const Shape& floor, Marker& marker) {
  if (stands_on(floor, marker.footprint())) return;
  std::optional<Point> best;
  for_each_tile(inflated(tile_rect(marker.at), std::max(marker.size.x, marker.size.y)), [&](Point at) {
    if ((!best || manhattan(at, marker.at) < manhattan(*best, marker.at)) &&
        stands_on(floor, {at.x, at.y, marker.size.x, marker.size.y}))
      best = at;
  });
  marker.at = best.value_or(marker.at);
}

class Refitter {
 public:
  Refitter(const Plan& before, Layout after, const std::vector<Id>& changed,
           const std::function<Rect(Rect)>& carry)
      : before_(before), layout_(std::move(after)), changed_(changed), carry_(carry) {}

  Edit finish() {
    require_within_limits(layout_);
    for (const Id id : changed_) follow_walls(*find_item(layout_.rooms, id));
    detach_doors();
    make_space();
    std::vector<Door> broken = restore_doors();
    for (const Id corridor : lifted_) lift(corridor, broken);
    for (auto& [corridor, doors] : lifts_) relay(corridor, doors);
    for (const Door& door : broken) relink(door);
    rehome_markers();
    unlink_loose_stairs(layout_);
    for (const Id id : changed_) pin(layout_, id);

    require_within_limits(layout_);
    std::string caveat = lost_.empty() ? narrowed_ : lost_[0];
    if (lost_.size() > 1)
      caveat += fmt::format(" {} had to go too.", counted(std::ssize(lost_) - 1, "other connection"));
    return {std::move(layout_), std::nullopt, caveat};
  }

 private:
  [[nodiscard]] bool changed(Id room) const { return std::ranges::binary_search(changed_, room); }

  /// A door spot moves in or out with its wall, and goes if that has gone. A new floor is no template's.
  void follow_walls(Room& room) const {
    const Room* old = find_item(before_.rooms, room.id);
    const Rect box = inflated(bounds(room.rects), 1);
    std::vector<Point> spots;
    for (const Point spot : room.spots) {
      const auto side = old != nullptr && !carry_ ? side_of(old->rects, spot) : side_of(room.rects, spot);
      for (int i = 0; side && i <= 2 * (box.w + box.h + manhattan(spot, middle(box))); ++i) {
        const Point at = spot + directions[*side] * (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
        if (side_of(room.rects, at) != side) continue;
        if (std::ranges::count(spots, at) == 0) spots.push_back(at);
        break;
      }
    }
    room.spots = std::move(spots);
    if (room.placed && old != nullptr && !carry_ && normalized(old->rects) != normalized(room.rects))
      room.placed.reset();
  }

  void detach_doors() {
    std::erase_if(layout_.doors, [&](const Door& door) {
      if (!changed(door.rooms[0]) && !changed(door.rooms[1])) return false;
      loose_.push_back(door);
      for (const Id id : door.rooms) {
        const Room* room = find_item(layout_.rooms, id);
        if (room != nullptr && !changed(id) && room->kind == RoomKind::corridor) attached_.insert(id);
      }
      return true;
    });
  }

  /// A corridor that leads to a changed room gives way to its new floor. Anything else refuses the edit.
  void clear_for(Rect r) {
    while (const Id other = tiles_.room_in(inflated(r, 1))) {
      const Room& obstacle = *find_item(layout_.rooms, other);
      if (!attached_.contains(other)) {
        fail_with(code::room_in_the_way, "{} {}.",
                  overlap(obstacle.rects, r) ? "It would overlap" : "It would leave no wall beside",
                  mention(before_, other));
      }
      lifted_.insert(other);
      for (const Rect floor : obstacle.rects) tiles_.clear(floor);
    }
    for (const Door& door : layout_.doors) {
      if (door.rooms[1] == 0 && overlap(door_tiles(layout_, door), inflated(r, 1))) {
        fail("It would block the {} door of {}.", name_of(door.kind), mention(layout_, door.rooms[0]));
      }
    }
  }

  void make_space() {
    Plan others{.doors = layout_.doors};
    for (const Room& room : layout_.rooms) {
      if (!changed(room.id)) others.rooms.push_back({room.id, room.kind, room.rects});
    }
    tiles_ = OwnerGrid(others);
    for (const Id id : changed_) {
      const Room& room = *find_item(layout_.rooms, id);
      const Room* old = find_item(before_.rooms, id);
      for (const Rect r : old != nullptr ? subtracted(room.rects, old->rects) : room.rects) {
        clear_for(r);
      }
    }
    for (const Door& door : layout_.doors) {
      if (lifted_.contains(door.rooms[0]) || lifted_.contains(door.rooms[1]))
        tiles_.clear(door_tiles(layout_, door));
    }
    for (const Id id : changed_) tiles_.put_room(*find_item(layout_.rooms, id));
  }

  void put(const Door& door) {
    put_item(layout_.doors, door);
    tiles_.put_door(door_tiles(layout_, door), door.id);
  }

  /// Puts back the doors that still fit, and gives the others.
  std::vector<Door> restore_doors() {
    std::vector<Door> broken;
    for (const Door& door : loose_) {
      if (door_fault(layout_, tiles_, door) || left_its_spot(door)) {
        broken.push_back(door);
      } else {
        put(door);
      }
    }
    // A corridor that only links two places is better routed anew than extended.
    for (const Door& door : broken) {
      for (const Id id : door.rooms) {
        const auto here = [id](const Door& other) { return touches(other, id); };
        if (attached_.contains(id) &&
            std::ranges::count_if(layout_.doors, here) + std::ranges::count_if(broken, here) <= 2) {
          lifted_.insert(id);
        }
      }
    }
    return broken;
  }

  void lift(Id id, std::vector<Door>& broken) {
    const Room corridor = *find_item(layout_.rooms, id);
    std::vector<Door> doors;
    const auto take = [&](const Door& door) {
      if (touches(door, id)) doors.push_back(door);
      return touches(door, id);
    };
    std::erase_if(broken, take);
    std::erase_if(layout_.doors, take);
    for (const Rect r : corridor.rects) {
      for_each_tile(inflated(r, 1), [&](Point p) {
        if (tiles_.room(p) == id || std::ranges::count(doors, tiles_.door(p), &Door::id) > 0)
          tiles_.clear(tile_rect(p));
      });
    }
    std::erase_if(layout_.rooms, [id](const Room& room) { return room.id == id; });
    lifts_.emplace_back(corridor, std::move(doors));
  }

  /// A lifted corridor may be gone for good; then the room that took over its doors stands in for it.
  [[nodiscard]] Id stand_in(Id room) const {
    for (auto next = stand_ins_.find(room); next != stand_ins_.end(); next = stand_ins_.find(room))
      room = next->second;
    return room;
  }

  [[nodiscard]] bool on_its_spots(const Door& door) const {
    return door.rooms[1] == 0 || std::ranges::all_of(door.rooms, [&](Id id) {
             const Room* room = find_item(layout_.rooms, id);
             const auto under_door = [&](Point spot) { return door_tiles(layout_, door).contains(spot); };
             return !changed(id) || room->spots.empty() || std::ranges::any_of(room->spots, under_door);
           });
  }

  /// A room that slides along a door takes its spot away from it.
  [[nodiscard]] bool left_its_spot(const Door& door) const {
    const Door* old = find_item(before_.doors, door.id);
    return carry_ && old != nullptr && old->at == door.at && !on_its_spots(door);
  }

  /// The width of a corridor's wider door, or of its floor if that is straight and wider still.
  static int width_of(const Room& corridor, const std::vector<Door>& doors) {
    const Rect box = bounds(corridor.rects);
    const int ends = std::max(doors[0].span, doors[1].span);
    return area(corridor.rects) == std::int64_t{box.w} * box.h ? std::max(ends, std::min(box.w, box.h))
                                                               : ends;
  }

  /// Finds a route as wide as asked, or else as wide as there is space for.
  std::vector<Leg> route(std::array<Id, 2> ends, int width) {
    const int wanted = std::clamp(width, passage_width(layout_), limits::passage_width);
    for (int narrower = wanted; narrower > 0; --narrower) {
      std::vector<Leg> legs = route_between(layout_, tiles_, ends, narrower, false);
      if (legs.empty()) continue;
      if (narrower < wanted) {
        narrowed_ = fmt::format("The way between {} and {} has space for only {} of its {} tiles of width.",
                                mention(layout_, ends[0]), mention(layout_, ends[1]), narrower, wanted);
      }
      return legs;
    }
    return {};
  }

  void relay(const Room& corridor, std::vector<Door>& doors) {
    const Id id = corridor.id;
    // A door between two lifted corridors waits for the later one.
    std::erase_if(doors, [&](const Door& door) {
      const Id far = stand_in(beyond(door, id));
      if (far == 0 || find_item(layout_.rooms, far) != nullptr) return false;
      const auto later = std::ranges::find(lifts_, far, [](const auto& lift) { return lift.first.id; });
      if (later != lifts_.end() && far > id) later->second.push_back(door);
      return true;
    });
    std::ranges::stable_partition(doors, [](const Door& door) { return door.rooms[1] != 0; });
    const auto end = [&](std::size_t i) { return i < doors.size() ? stand_in(beyond(doors[i], id)) : 0; };
    const Id first = end(0);
    std::size_t done = 0;
    if (end(1) != 0 && end(1) != first) {
      const std::vector<Leg> legs = route({first, end(1)}, width_of(corridor, doors));
      if (!legs.empty()) {
        if (legs[0].floor.empty() && says_more(doors[1], doors[0])) std::swap(doors[0], doors[1]);
        lay_leg(layout_, tiles_, legs[0], corridor, doors[0], doors[1]);
      } else {
        lose(first, end(1));
      }
      done = 2;
    } else if (first != 0) {
      if (!carry_stub(corridor, doors[0]))
        lost_.push_back(fmt::format("{} had no space left and is gone.", capitalized(mention(before_, id))));
      done = 1;
    }
    if (find_item(layout_.rooms, id) == nullptr) stand_ins_[id] = first;
    for (; done < doors.size(); ++done) relink(doors[done]);
  }

  bool carry_stub(Room corridor, Door door) {
    const Id room = beyond(door, corridor.id);
    const Door* old = find_item(before_.doors, door.id);
    if (!carry_ || old == nullptr || !changed(room)) return false;
    for (Rect& r : corridor.rects) r = carry_(r);
    const Rect tiles = carry_(door_tiles(before_, *old));
    door.at = corner(tiles);
    if (!std::ranges::all_of(corridor.rects, [&](Rect r) { return tiles_.vacant(inflated(r, 1)); }))
      return false;
    tiles_.put_room(put_item(layout_.rooms, std::move(corridor)));
    put(door);
    return true;
  }

  void relink(Door door) {
    for (Id& room : door.rooms) room = stand_in(room);
    if (find_item(layout_.rooms, door.rooms[0]) == nullptr || door.rooms[0] == door.rooms[1]) return;
    if (door.rooms[1] != 0 && find_item(layout_.rooms, door.rooms[1]) == nullptr) return;
    if (const auto placed = nearest_place(layout_, tiles_, door, door.at); placed && on_its_spots(*placed))
      return put(*placed);
    if (door.rooms[1] == 0) {
      lost_.push_back(fmt::format("The {} door of {} had no wall left and is gone.", name_of(door.kind),
                                  mention(layout_, door.rooms[0])));
      return;
    }
    const std::vector<Leg> legs = route(door.rooms, door.span);
    if (legs.empty()) return lose(door.rooms[0], door.rooms[1]);
    const Room corridor{spare_room_++, RoomKind::corridor};
    lay_leg(layout_, tiles_, legs[0], corridor, door, Door{spare_door_++});
  }

  void lose(Id a, Id b) {
    lost_.push_back(fmt::format("There is no way left for a corridor between {} and {}.", mention(layout_, a),
                                mention(layout_, b)));
  }

  void rehome_markers() {
    for (Marker& marker : layout_.markers) {
      if (const Id under = tiles_.room(marker.at); under != 0) {
        if (changed(under)) pull_onto(find_item(layout_.rooms, under)->rects, marker);
        continue;
      }
      const Marker* old = find_item(before_.markers, marker.id);
      const Room* old_home = old != nullptr ? room_at(before_, old->at) : nullptr;
      if (old_home == nullptr) continue;
      const Room* home = find_item(layout_.rooms, stand_in(old_home->id));
      if (home == nullptr && !changed_.empty()) home = find_item(layout_.rooms, changed_[0]);
      if (home == nullptr) continue;
      marker.at = nearest_tile(home->rects, marker.at);
      pull_onto(home->rects, marker);
    }
  }

  const Plan& before_;
  Layout layout_;
  const std::vector<Id>& changed_;
  const std::function<Rect(Rect)>& carry_;
  Id spare_room_ = std::max(next_id(before_.rooms), next_id(layout_.rooms));
  Id spare_door_ = std::max(next_id(before_.doors), next_id(layout_.doors));
  OwnerGrid tiles_;
  std::vector<Door> loose_;  ///< the doors of changed rooms
  std::set<Id> attached_;    ///< the corridors that the loose doors lead to
  std::set<Id> lifted_;      ///< the attached corridors that are routed anew
  std::vector<std::pair<Room, std::vector<Door>>> lifts_;
  std::map<Id, Id> stand_ins_;
  std::vector<std::string> lost_;
  std::string narrowed_;
};

}  // namespace

Edit refit(const Plan& before, Layout after, const std::vector<Id>& changed,
           const std::function<Rect(Rect)>& carry) {
  Edit edit = Refitter(before, std::move(after), changed, carry).finish();
  const Layout& layout = edit.layout;
  for (const Id id : changed) {
    const Room* old = find_item(before.rooms, id);
    const Room* now = find_item(layout.rooms, id);
    if (old == nullptr || now == nullptr || !shows_art(before, *old, template_of(layout, *old)) ||
        shows_art(layout, *now, template_of(layout, *now)))
      continue;
    edit.caveat = std::string(
        trimmed(fmt::format("{} {} no longer has the floor of {}, so it loses its art.", edit.caveat,
                            capitalized(mention(layout, id)), in_quotes(old->made_from))));
    break;
  }
  return edit;
}

}  // namespace warren
