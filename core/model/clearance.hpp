#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/geometry/grid.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {

inline constexpr std::string_view passage_key = "passage_width";

/// The least width that a layout's recipe asks of doors and corridors; 1 if it has none.
int passage_width(const Layout& layout);

/// Where a square body of some width can go within a room. Doors that are narrower are left out.
class Clearance {
 public:
  Clearance(const Interior& interior, int width);

  /// Whether the body fits anywhere, and gets from every door to every other.
  [[nodiscard]] bool passable() const { return passable_; }
  /// Whether the body gets right into the room.
  [[nodiscard]] bool enterable() const { return enterable_; }
  /// Places that the body can move between have one number. It is 0 where the body does not fit.
  [[nodiscard]] int stretch(Rect body) const { return stretches_[{body.x, body.y}]; }
  /// The stretch at the doors; 0 if there are none.
  [[nodiscard]] int entered() const { return doors_.empty() ? 0 : main_; }
  /// Whether the body can come from the doors to stand on a tile.
  [[nodiscard]] bool covers(Point tile) const { return standing_on(tile).has_value(); }
  /// Whether the body can stand on a tile, or right beside it.
  [[nodiscard]] bool gets_to(Point tile) const;
  /// Whether the body gets to a fixture, if that is a goal.
  [[nodiscard]] bool reaches(Fixture fixture) const {
    return !fixture.goal || (fixture.blocks ? gets_to(fixture.at) : covers(fixture.at));
  }
  /// The tiles that the body passes over between the doors, and on the way to each goal that it can cover.
  [[nodiscard]] Grid lanes(const std::vector<Point>& goals) const;

 private:
  [[nodiscard]] std::optional<Point> standing_on(Point tile) const;
  void find_places(const Interior& interior);

  int width_;
  Grid stretches_;                         ///< by the body's top left tile
  std::vector<std::vector<Point>> doors_;  ///< the places in each, the most central first
  int main_ = 0;
  bool passable_ = false;
  bool enterable_ = false;
};

}  // namespace warren
