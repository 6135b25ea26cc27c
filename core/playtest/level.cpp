#include "core/playtest/level.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>
#include <utility>

#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"
#include "warren/tiles.hpp"

namespace warren {
namespace {

/// Whether the goal can be walked to if every door that can be passed stands open.
bool finds_goal(const Level& level, Point start, bool through_markers) {
  Grid met(level.tile_grid().box());
  for (std::vector<Point> open{start}; !open.empty();) {
    const Point at = open.back();
    open.pop_back();
    if (level.is_goal(at)) return true;
    for (int side = 0; side < 4; ++side) {
      const Point next = level.after(at, side);
      const Tile tile = level.tile_grid()[next];
      if (is_hollow(tile) && tile != Tile::barred && (through_markers || !level.blocked(next)) &&
          std::exchange(*met.row(next), 1) == 0)
        open.push_back(next);
    }
  }
  return false;
}

/// What is known of the tiles around the eye, which is at (0,0).
class Surroundings {
 public:
  Surroundings(Point eye, const std::function<bool(Point)>& clear) : eye_(eye), clear_(clear) {}

  bool clear(Point p) {
    std::uint8_t& known = flags(p);
    if ((known & asked) == 0) known |= clear_(eye_ + p) ? asked | is_clear : asked;
    return (known & is_clear) != 0;
  }

  /// True the first time.
  bool meet(Point p) {
    std::uint8_t& known = flags(p);
    return (std::exchange(known, known | met) & met) == 0;
  }

  bool line_to(Point goal) {
    const Point step{goal.x < 0 ? -1 : 1, goal.y < 0 ? -1 : 1};
    for (Point at; at != goal;) {
      // Which edge of this tile the line leaves by; 0 is the corner.
      const int lead =
          (2 * std::abs(at.x) + 1) * std::abs(goal.y) - (2 * std::abs(at.y) + 1) * std::abs(goal.x);
      if (lead == 0 && !clear(at + Point{step.x, 0}) && !clear(at + Point{0, step.y})) return false;
      at = at + Point{lead <= 0 ? step.x : 0, lead >= 0 ? step.y : 0};
      if (!clear(at)) return false;
    }
    return true;
  }

 private:
  static constexpr int reach = sight_range + 1;
  static constexpr int side = 2 * reach + 1;
  static constexpr unsigned asked = 1;
  static constexpr unsigned is_clear = 2;
  static constexpr unsigned met = 4;

  std::uint8_t& flags(Point p) { return flags_[(p.y + reach) * side + p.x + reach]; }

  Point eye_;
  const std::function<bool(Point)>& clear_;
  std::array<std::uint8_t, std::size_t{side} * side> flags_{};
};

}  // namespace

Level::Level(std::shared_ptr<const Layout> layout, std::optional<Id> way_on)
    : layout_(std::move(layout)),
      tile_grid_(*layout_),
      way_on_(way_on),
      goal_(way_on                            ? "way down"
            : exit_lies_beyond_boss(*layout_) ? role::exit
                                              : role::boss),
      has_goal_(way_on ? *way_on != 0 : room_with_role(*layout_, goal_) != nullptr) {
  for (int i = 0; i < std::ssize(layout_->markers); ++i) {
    const Marker& marker = layout_->markers[i];
    if (!is_floor(tile_grid_[marker.at])) continue;
    const bool gives = !marker.gives.empty();
    if (marker_facts(marker.kind).blocks_sight) opaque_.fill(marker.footprint(), 1);
    if (!gives && !blocks_way(marker)) continue;
    for_each_tile(marker.footprint(), [&](Point tile) {
      if (gives) keys_[{tile.x, tile.y}].push_back(i);
      if (gives || !has_key(tile)) markers_.set(tile, gives ? key : obstacle);
    });
  }
}

int Level::room(Point tile) const {
  return index_of(layout_->rooms, tile_grid_.owners().room(tile));
}

int Level::door(Point tile) const {
  return index_of(layout_->doors, tile_grid_.owners().door(tile));
}

std::vector<int> Level::keys_on(Point tile) const {
  return has_key(tile) ? keys_.at({tile.x, tile.y}) : std::vector<int>();
}

bool Level::leaves_floor(Point tile) const {
  return is_door(tile_grid_[tile]) && !layout_->doors[door(tile)].to.floor.empty();
}

bool Level::is_goal(Point tile) const {
  if (way_on_) return has_goal_ && tile_grid_.owners().door(tile) == *way_on_;
  const int node = has_goal_ ? room(tile) : -1;
  return node >= 0 && layout_->rooms[node].role == goal_;
}

Point Level::after(Point from, int side) const {
  const Point next = from + directions[side];
  const Door* other = is_door(tile_grid_[next]) ? other_end(*layout_, layout_->doors[door(next)]) : nullptr;
  return other == nullptr ? next
                          : middle(ahead(door_tiles(*layout_, *other), opposite(side_of(*layout_, *other))));
}

Point Level::entry(Id room) const {
  const Room* chosen = room != 0 ? find_item(layout_->rooms, room) : room_with_role(*layout_, role::start);
  if (chosen == nullptr && layout_->rooms.empty()) fail("The map has no rooms to walk through.");
  if (chosen == nullptr)
    fail("The level has no start. Give a room that role, or select a room and playtest from there.");
  const std::optional<Point> best = spawn_point(*layout_, chosen->id);
  if (!best) fail("There is no free floor to stand on in {}.", mention(*layout_, chosen->id));
  return *best;
}

std::string Level::obstacle_from(Point start) const {
  if (!has_goal_)
    return way_on_ ? "No stairs lead down from this floor."
                   : "No room has the role boss, so the playthrough has no end.";
  if (finds_goal(*this, start, false) || !finds_goal(*this, start, true)) return "";
  return fmt::format("The {} cannot be reached: rocks, pits or other markers block the way.", goal_);
}

std::vector<Point> in_sight(Point eye, const std::function<bool(Point)>& clear) {
  Surroundings around(eye, clear);
  std::vector<Point> seen{eye};
  around.meet({});
  // Outward from the eye, so that the cost follows what is in view and not the range.
  for (std::vector<Point> open{{}}; !open.empty();) {
    const Point from = open.back();
    open.pop_back();
    for_each_tile(inflated(tile_rect(from), 1), [&](Point p) {
      if (!around.meet(p)) return;
      if (around.clear(p)) {
        if (p.x * p.x + p.y * p.y > sight_range * sight_range || !around.line_to(p)) return;
        open.push_back(p);
      }
      seen.push_back(eye + p);
    });
  }
  return seen;
}

}  // namespace warren
