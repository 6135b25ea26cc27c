#include "core/playtest/playthrough.hpp"

#include <algorithm>
#include <utility>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/playtest/level.hpp"

namespace warren {

Playthrough::Playthrough(std::shared_ptr<const Level> level, Point start, Things held)
    : level_(std::move(level)),
      route_{{start}},
      seen_(inflated(level_->tile_grid().box(), 1)),
      opened_(level_->layout().doors.size()),
      found_(opened_.size()),
      taken_(level_->layout().markers.size()),
      entered_(level_->layout().rooms.size()),
      held_{{0, std::move(held)}},
      began_at_goal_(level_->is_goal(start)) {
  arrive(start);
}

bool Playthrough::stamp(int& when) const {
  if (when != 0) return false;
  when = last() + 1;
  return true;
}

void Playthrough::tell(std::string text) {
  happenings_.push_back({last(), std::move(text)});
}

Tile Playthrough::appearance(Point tile, int move) const {
  const Tile truth = level_->tile_grid()[tile];
  return truth == Tile::secret && !found(level_->door(tile), move) ? Tile::wall : truth;
}

const Door* Playthrough::door_met(Point tile) const {
  return is_door(appearance(tile, last())) ? &level_->layout().doors[level_->door(tile)] : nullptr;
}

bool Playthrough::can_enter(Point tile) const {
  const Door* door = door_met(tile);
  if (door == nullptr) return is_floor(level_->tile_grid()[tile]) && !level_->blocked(tile);
  if (!passable(door->kind) || door->arrival_only) return false;
  return !is_lock(*door) || opened(level_->door(tile), last()) ||
         (!door->needs.empty() && std::ranges::includes(held(last()), door->needs));
}

bool Playthrough::against_one_way(Point from, Point tile) const {
  const int place = level_->door(tile);
  if (place < 0) return false;
  const Door& door = level_->layout().doors[place];
  return door.one_way && !(door.shortcut && opened(place, last())) && is_floor(level_->tile_grid()[from]) &&
         level_->tile_grid().owners().room(from) == door.rooms[1];
}

bool Playthrough::can_step(Point from, int side) const {
  const Point next = from + directions[side];
  return can_enter(next) && !against_one_way(from, next) && can_enter(level_->after(from, side));
}

bool Playthrough::would_spend(Point tile) const {
  const Door* door = door_met(tile);
  return door != nullptr && !opened(level_->door(tile), last()) &&
         std::ranges::find_first_of(door->needs, level_->layout().used_up) != door->needs.end();
}

std::string Playthrough::hindrance(Point tile) const {
  const Door* door = door_met(tile);
  if (door == nullptr) return "";
  if (is_sealed(door->kind)) return "This door is sealed.";
  if (!passable(door->kind))
    return facts_of(door->kind).label + std::string(": you can see through, but not pass.");
  if (door->arrival_only) return "There is no way back by these stairs.";
  if (against_one_way(position(), tile)) return "This door opens only from the other side.";
  if (can_enter(tile)) return "";
  return door->needs.empty() ? "Locked, and there is no key for it."
                             : "Locked. It needs: " + things_text(door->needs);
}

bool Playthrough::step(int side) {
  const Point next = level_->after(position(), side);
  if (finished_ || !can_step(position(), side)) return false;
  const Point ahead = position() + directions[side];
  route_.push_back({next, route_.back().steps + 1, route_.back().backtracked});
  if (next != ahead) {
    open(level_->door(ahead));
    tell("Took the stairs");
  }
  arrive(next);
  route_.back().backtracked += revisiting_ ? 1 : 0;
  return true;
}

void Playthrough::open(int door) {
  const Door& own = level_->layout().doors[door];
  revisiting_ = !stamp(opened_[door]);
  if (revisiting_) return;
  if (own.shortcut) tell("Opened a shortcut");
  if (own.needs.empty()) return;
  Things left = held(last());
  for (const std::string& thing : own.needs) {
    if (has_item(level_->layout().used_up, thing)) remove_thing(left, thing);
  }
  tell((left == held(last()) ? "Unlocked with: " : "Unlocked, using up: ") + things_text(own.needs));
  held_[last()] = std::move(left);
}

void Playthrough::return_to(Point tile, Things held) {
  route_.push_back({tile, route_.back().steps, route_.back().backtracked});
  held_[last()] = std::move(held);
  arrive(tile);
}

void Playthrough::arrive(Point tile) {
  const Layout& layout = level_->layout();
  if (const int door = level_->door(tile); door >= 0) {
    open(door);
  } else if (const int room = level_->room(tile); std::exchange(room_, room) != room) {
    revisiting_ = !stamp(entered_[room]);
    if (!revisiting_ && layout.rooms[room].role == role::boss && level_->goal() != role::boss)
      tell("Met the boss");
    // A playthrough that begins at the goal would be over before it began.
    finished_ = level_->is_goal(tile) && !(began_at_goal_ && room == level_->room(route_[0].at));
  }
  for (const int key : level_->keys_on(tile)) {
    if (!stamp(taken_[key])) continue;
    const Marker& marker = layout.markers[key];
    Things more = held(last());
    add_thing(more, marker.gives);
    held_[last()] = std::move(more);
    tell((marker.kind == lever_marker ? "Pulled: " : "Picked up: ") + marker.gives);
  }
  if (finished_) tell("Reached the " + std::string(level_->goal()));
  for (const Point each : view(last())) stamp(*seen_.row(each));
}

void Playthrough::search() {
  if (finished_) return;
  const std::vector<Point> in_view = view(last());
  route_.push_back(route_.back());
  int doors = 0;
  for (const Point tile : in_view) {
    const bool near = inflated(tile_rect(position()), search_range).contains(tile);
    if (near && level_->tile_grid()[tile] == Tile::secret && stamp(found_[level_->door(tile)])) ++doors;
  }
  tell(doors > 0 ? "Found a secret door" : "Searched, and found nothing");
}

std::vector<Point> Playthrough::view(int move) const {
  return in_sight(route_[move].at, [&](Point p) {
    const Tile tile = level_->tile_grid()[p];
    if (!is_door(tile)) return is_floor(tile) && !level_->blocks_sight(p);
    const int door = level_->door(p);
    const Door& own = level_->layout().doors[door];
    return !(facts_of(own.kind).blocks_sight || own.secret) || opened(door, move);
  });
}

Summary Playthrough::summary(int move) const {
  Summary summary{route_[move].steps, route_[move].backtracked};
  const std::vector<Room>& rooms = level_->layout().rooms;
  for (int node = 0; node < std::ssize(rooms); ++node) {
    if (rooms[node].kind != RoomKind::room) continue;
    ++summary.rooms;
    if (!entered(node, move)) summary.missed.push_back(rooms[node].id);
  }
  return summary;
}

}  // namespace warren
