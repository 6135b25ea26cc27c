#include "authoring/playtest/level.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "core/geometry/shape.hpp"

namespace warren {
namespace {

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
