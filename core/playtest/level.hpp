#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/tile_grid.hpp"
#include "warren/geometry.hpp"

namespace warren {

/// A layout as a player meets it, tile by tile. It never changes; a Playthrough holds what does.
class Level {
 public:
  /// `way_on` is for a floor that is not the last: the stairs to a lower one, or 0 if it has none.
  explicit Level(std::shared_ptr<const Layout> layout, std::optional<Id> way_on = std::nullopt);

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] const TileGrid& tile_grid() const { return tile_grid_; }

  /// Places in the layout's lists; -1 for none.
  [[nodiscard]] int room(Point tile) const;
  [[nodiscard]] int door(Point tile) const;
  [[nodiscard]] std::vector<int> keys_on(Point tile) const;  ///< the markers there that give something

  [[nodiscard]] bool has_key(Point tile) const { return markers_[tile] == key; }
  /// Whether a marker stands in the way.
  [[nodiscard]] bool blocked(Point tile) const { return markers_[tile] == obstacle; }
  /// Whether a pillar or a column stands there.
  [[nodiscard]] bool blocks_sight(Point tile) const { return opaque_[tile] != 0; }
  /// The role of the rooms where a playthrough ends: the exit's if that lies beyond the boss or there is
  /// no boss, and else the boss's. Above the last floor, the goal is the stairs down.
  [[nodiscard]] std::string_view goal() const { return goal_; }
  [[nodiscard]] bool is_goal(Point tile) const;
  [[nodiscard]] bool has_goal() const { return has_goal_; }
  /// Whether a tile is stairs to another floor.
  [[nodiscard]] bool leaves_floor(Point tile) const;

  /// Where a step leads: the next tile, or if that is linked stairs, the floor before their other end.
  [[nodiscard]] Point after(Point from, int side) const;

  /// Where a playthrough begins in a room, or for 0 in the start. Throws Error if there is no such place.
  [[nodiscard]] Point entry(Id room = 0) const;
  /// Why a player who begins on a tile cannot reach the goal, whatever they hold; empty if nothing but a lock
  /// or a missing door is in the way. The solver tells of those.
  [[nodiscard]] std::string obstacle_from(Point start) const;

 private:
  static constexpr int obstacle = 1;
  static constexpr int key = 2;

  std::shared_ptr<const Layout> layout_;
  TileGrid tile_grid_;
  Grid markers_;
  Grid opaque_;
  std::map<std::pair<int, int>, std::vector<int>> keys_;  ///< by tile
  std::optional<Id> way_on_;
  std::string_view goal_;
  bool has_goal_;
};

inline constexpr int sight_range = 20;

/// The tiles in view from `eye`: those that a straight line from middle to middle reaches through clear tiles
/// alone, and the opaque ones around them. No line squeezes between two opaque tiles that meet at a corner.
std::vector<Point> in_sight(Point eye, const std::function<bool(Point)>& clear);

}  // namespace warren
