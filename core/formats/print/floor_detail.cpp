#include "core/formats/print/floor_detail.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "core/base/random.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

using WearLines = std::vector<std::pair<PointF, PointF>>;

/// The wear of a whole floor, so that it takes only a few strokes of the pen.
struct Wear {
  WearLines cracks;
  WearLines hairlines;
  WearLines grit;
  std::vector<Curve> stones;
};

/// Adds the wear of one tile.
class WornTile {
 public:
  WornTile(Wear& wear, Point tile) : wear_(wear), tile_(tile), dice_(tile_dice(tile, 0xC4AC'0000'0000)) {}

  bool happens(int percent) { return dice_.below(100) < percent; }

  /// `wall` points from the tile to the wall.
  void crack(Point wall) {
    const PointF foot = beside(wall, 0, spread(0.3));
    // A rough wall may lie beyond the tile's edge.
    wear_.cracks.emplace_back(PointF{foot.x + wall.x * 0.4, foot.y + wall.y * 0.4}, foot);
    const double heading = std::atan2(-wall.y, -wall.x) + spread(0.45);
    const PointF fork = zigzag(foot, heading, 2, wear_.cracks);
    const double turn = happens(50) ? 1 : -1;
    zigzag(fork, heading + 0.25 * turn, 2 + dice_.below(2), wear_.hairlines);
    if (happens(70)) zigzag(fork, heading - 0.95 * turn, 2, wear_.hairlines);
  }

  void stones(Point wall) {
    const double along = spread(0.2);
    const double way = happens(50) ? 1 : -1;
    const double large = 0.125 + spread(0.03);
    stone(beside(wall, 0.12 + large, along), large);
    const double depth = 0.19 + spread(0.04);
    stone(beside(wall, depth, along + way * (large + 0.13)), 0.075);
    if (happens(60)) stone(beside(wall, 0.48, along - way * 0.15), 0.055);
    grit(wall);
  }

  void grit(Point wall) {
    for (int left = 3 + dice_.below(3); left > 0; --left) {
      const double depth = 0.34 + spread(0.2);
      const PointF at = beside(wall, depth, spread(0.45));
      wear_.grit.emplace_back(at, PointF{at.x + 0.01, at.y});
    }
  }

  /// A stone or two by themselves.
  void chip() {
    const double depth = 0.5 + spread(0.2);
    const PointF at = beside({0, 1}, depth, spread(0.2));
    stone(at, 0.065);
    if (happens(50)) stone({at.x + 0.16, at.y + spread(0.12)}, 0.04);
  }

 private:
  double spread(double most) { return most * (dice_.below(201) - 100) / 100; }

  [[nodiscard]] PointF beside(Point wall, double depth, double along) const {
    return {tile_.x + 0.5 + wall.x * (0.5 - depth) + wall.y * along,
            tile_.y + 0.5 + wall.y * (0.5 - depth) + wall.x * along};
  }

  /// Gives the end of the line.
  PointF zigzag(PointF from, double heading, int steps, WearLines& lines) {
    for (double side = happens(50) ? 1 : -1; steps > 0; --steps, side = -side) {
      const double angle = heading + side * (0.5 + spread(0.3));
      const double length = 0.22 + spread(0.08);
      const PointF to{from.x + length * std::cos(angle), from.y + length * std::sin(angle)};
      lines.emplace_back(from, to);
      from = to;
    }
    return from;
  }

  void stone(PointF centre, double radius) {
    constexpr int corners = 5;
    const double turn = spread(1);
    Curve& outline = wear_.stones.emplace_back();
    for (int i = 0; i < corners; ++i) {
      const double angle = turn + 2 * std::numbers::pi * (i + spread(0.2)) / corners;
      const double reach = radius * (1 + spread(0.22));
      outline.push_back({centre.x + reach * std::cos(angle), centre.y + reach * std::sin(angle)});
    }
  }

  Wear& wear_;
  Point tile_;
  Random dice_;
};

/// From 1 to 3. Wear comes in stretches, as it does where a vault has settled.
int decay_at(Point tile) {
  return 1 + tile_dice({floor_div(tile.x, 5), floor_div(tile.y, 5)}, 0xDECA'0000'0000).below(3);
}

}  // namespace

void draw_floor_in_shadow(Pen& pen, const std::vector<Curve>& walls, Rect area) {
  pen.rect(box_of(area)).fill(rgb(0xD2D2D5));
  pen.within({0.26, 0.3}, 1, [&] { pen.curves(walls).fill(white); });
}

void draw_floor_wear(Pen& pen, const TileGrid& tile_grid, Rect area, const std::function<bool(Point)>& bare) {
  Wear wear;
  for_each_tile(area, [&](Point tile) {
    if (!is_floor(tile_grid[tile]) || !bare(tile)) return;
    WornTile worn(wear, tile);
    const int decay = decay_at(tile);
    for (const Point wall : directions) {
      if (tile_grid[tile + wall] != Tile::wall) continue;
      const bool has_space = is_floor(tile_grid[tile - wall]) && bare(tile - wall);
      const bool in_corner = tile_grid[tile + turned(wall)] == Tile::wall;
      if (has_space && !in_corner && worn.happens(4 * decay)) return worn.crack(wall);
      if (worn.happens((in_corner ? 9 : 3) * decay)) return worn.stones(wall);
      if (worn.happens(7 * decay)) return worn.grit(wall);
    }
    if (worn.happens(decay)) worn.chip();
  });
  for (const auto& [lines, width] :
       {std::pair(&wear.cracks, 0.044), {&wear.hairlines, 0.026}, {&wear.grit, 0.038}}) {
    for (const auto& [from, to] : *lines) pen.line(from, to);
    pen.stroke(black, width, true);
  }
  pen.curves(wear.stones).paint({white, black, 0.026});
}

}  // namespace warren
