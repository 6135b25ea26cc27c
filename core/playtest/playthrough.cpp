#include "core/playtest/playthrough.hpp"

#include <utility>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/looks.hpp"
#include "core/model/plan.hpp"
#include "core/playtest/level.hpp"

namespace warren {

Playthrough::Playthrough(std::shared_ptr<const Level> level, Point start)
    : level_(std::move(level)),
      route_{{start}},
      seen_(inflated(level_->tile_grid().box(), 1)),
      opened_(level_->layout().doors.size()),
      found_(opened_.size()),
      taken_(level_->layout().markers.size()),
      entered_(level_->layout().rooms.size()),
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
  if (!needs_key(door->kind)) return passable(door->kind);
  const int key = index_of(level_->layout().markers, door->key);
  return key >= 0 && taken(key, last());
}

std::string Playthrough::hindrance(Point tile) const {
  const Door* door = door_met(tile);
  if (door == nullptr) return "";
  if (is_sealed(door->kind)) return "This door is sealed.";
  if (!passable(door->kind))
    return facts_of(door->kind).label + std::string(": you can see through, but not pass.");
  if (level_->against_one_way(position(), tile)) return "This door opens only from the other side.";
  if (can_enter(tile)) return "";
  const Marker* key = find_item(level_->layout().markers, door->key);
  return key == nullptr ? "Locked, and there is no key for it." : "Locked. It needs: " + marker_title(*key);
}

bool Playthrough::step(int side) {
  const Point next = level_->after(position(), side);
  if (finished_ || !can_enter(next) || level_->against_one_way(position(), next)) return false;
  const bool by_stairs = next != position() + directions[side];
  route_.push_back({next, route_.back().steps + 1, route_.back().backtracked});
  if (by_stairs) tell("Took the stairs");
  arrive(next);
  route_.back().backtracked += revisiting_ ? 1 : 0;
  return true;
}

void Playthrough::return_to(Point tile) {
  route_.push_back({tile, route_.back().steps, route_.back().backtracked});
  arrive(tile);
}

void Playthrough::arrive(Point tile) {
  const Layout& layout = level_->layout();
  if (const int door = level_->door(tile); door >= 0) {
    revisiting_ = !stamp(opened_[door]);
    if (!revisiting_ && needs_key(layout.doors[door].kind))
      tell("Unlocked with: " + marker_title(*find_item(layout.markers, layout.doors[door].key)));
  } else if (const int room = level_->room(tile); std::exchange(room_, room) != room) {
    revisiting_ = !stamp(entered_[room]);
    if (!revisiting_ && layout.rooms[room].role == role::boss && level_->goal() != role::boss)
      tell("Met the boss");
    // A playthrough that begins at the goal would be over before it began.
    finished_ = level_->is_goal(tile) && !(began_at_goal_ && room == level_->room(route_[0].at));
  }
  for (const int key : level_->keys_on(tile)) {
    if (!stamp(taken_[key])) continue;
    keys_.push_back(key);
    tell("Picked up: " + marker_title(layout.markers[key]));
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

std::vector<int> Playthrough::keys(int move) const {
  return filtered(keys_, [&](int key) { return taken(key, move); });
}

std::vector<Point> Playthrough::view(int move) const {
  return in_sight(route_[move].at, [&](Point p) {
    const Tile tile = level_->tile_grid()[p];
    if (!is_door(tile)) return is_floor(tile);
    const int door = level_->door(p);
    return !facts_of(level_->layout().doors[door].kind).blocks_sight || opened(door, move);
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
