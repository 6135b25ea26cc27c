#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "warren/geometry.hpp"

namespace warren {

/// North, east, south, west. A side is an index into this.
inline constexpr std::array<Point, 4> directions{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
inline constexpr std::array<std::string_view, 4> direction_names{"north", "east", "south", "west"};

constexpr int opposite(int side) {
  return (side + 2) % 4;
}
/// The step to the right or down, along a wall on one side of a room.
constexpr Point along_wall(int side) {
  return directions[side % 2 == 0 ? 1 : 2];
}
/// A quarter turn clockwise.
constexpr Point turned(Point direction) {
  return {-direction.y, direction.x};
}
inline int manhattan(Point a, Point b) {
  return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

constexpr Rect tile_rect(Point p) {
  return {p.x, p.y, 1, 1};
}
constexpr Point corner(Rect r) {
  return {r.x, r.y};
}
constexpr Point far_corner(Rect r) {
  return {r.right() - 1, r.bottom() - 1};
}
constexpr Point middle(Rect r) {
  return {r.x + r.w / 2, r.y + r.h / 2};
}
constexpr Rect inflated(Rect r, int by) {
  return {r.x - by, r.y - by, r.w + 2 * by, r.h + 2 * by};
}
constexpr Rect shifted(Rect r, Point by) {
  return {r.x + by.x, r.y + by.y, r.w, r.h};
}
constexpr bool overlap(Rect a, Rect b) {
  return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}
constexpr Rect intersection(Rect a, Rect b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  return {x, y, std::min(a.right(), b.right()) - x, std::min(a.bottom(), b.bottom()) - y};
}
/// The smallest rect around both. An empty rect adds nothing.
[[gnu::always_inline]] constexpr Rect enclosing(Rect a, Rect b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}
constexpr Rect spanning(Point a, Point b) {
  return enclosing(tile_rect(a), tile_rect(b));
}
/// The outermost row or column of a rect on one side.
constexpr Rect edge(Rect r, int side) {
  if (side % 2 == 0) return {r.x, side == 0 ? r.y : r.bottom() - 1, r.w, 1};
  return {side == 3 ? r.x : r.right() - 1, r.y, 1, r.h};
}

/// So many rows or columns just outside one side of a rect.
constexpr Rect ahead(Rect r, int side, int depth = 1) {
  const Rect last = edge(r, side);
  return enclosing(shifted(last, directions[side]), shifted(last, directions[side] * depth));
}

/// A span of tiles in a wall on one side of a room, going right or down from a tile.
constexpr Rect wall_span(Point first, int side, int span) {
  return {first.x, first.y, side % 2 == 0 ? span : 1, side % 2 == 0 ? 1 : span};
}

/// A door in the middle of one of a floor's walls.
constexpr Rect middle_door(Rect floor, int side, int span) {
  return wall_span(middle(ahead(floor, side)) - along_wall(side) * (span / 2), side, span);
}

/// A way toward one side, with the walls to its left and right.
constexpr Rect with_side_walls(Rect way, int side) {
  const Point aside = turned(directions[side]);
  return enclosing(shifted(way, aside), shifted(way, aside * -1));
}

/// A way toward one side, without its first and last row.
constexpr Rect between_doors(Rect way, int side) {
  return intersection(shifted(way, directions[side]), shifted(way, directions[opposite(side)]));
}

/// The tiles that a way from one rect to the other crosses, at the least.
constexpr int gap_between(Rect a, Rect b) {
  return std::max({0, a.x - b.right(), b.x - a.right()}) + std::max({0, a.y - b.bottom(), b.y - a.bottom()});
}

template <class Test>
bool all_tiles(Rect r, Test test) {
  for (int y = r.y; y < r.bottom(); ++y) {
    for (int x = r.x; x < r.right(); ++x) {
      if (!test(Point{x, y})) return false;
    }
  }
  return true;
}
constexpr Point clamped(Point p, Rect r) {
  return {std::clamp(p.x, r.x, r.right() - 1), std::clamp(p.y, r.y, r.bottom() - 1)};
}
/// Division that rounds down, for a positive divisor.
constexpr int floor_div(int value, int divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

template <class Visit>
void for_each_tile(Rect r, Visit visit) {
  for (int y = r.y; y < r.bottom(); ++y) {
    for (int x = r.x; x < r.right(); ++x) visit(Point{x, y});
  }
}

inline Rect bounds(const Shape& shape) {
  Rect box;
  for (const Rect r : shape) box = enclosing(box, r);
  return box;
}
bool contains(const Shape& shape, Point p);
bool overlap(const Shape& shape, Rect r);
/// True only if no two rects overlap and none is empty. It gives up on a long list.
bool plainly_disjoint(const Shape& shape);
std::int64_t area(const Shape& shape);
/// Whether a shape fills its bounds, however it is cut into rects.
inline bool is_one_rect(const Shape& shape) {
  return shape.size() == 1 || area(shape) == area({bounds(shape)});
}
Shape shifted(Shape shape, Point by);
Point nearest_tile(const Shape& shape, Point p);

/// The largest rect in a shape's list. It depends on how the floor is cut, so new code gives it a
/// `normalized` shape.
Rect largest_rect(const Shape& shape);

/// The same tiles as disjoint rects. Shapes with equal tiles give equal lists, as do the two below.
Shape normalized(const Shape& shape);
Shape united(Shape a, const Shape& b);
Shape subtracted(const Shape& from, const Shape& cut);

/// The tiles of a box whose middles lie well inside the ellipse that touches its sides. It has the same
/// bounds.
Shape ellipse_in(Rect box);

/// The parts of a shape whose tiles are joined edge to edge.
std::vector<Shape> pieces(const Shape& shape);

}  // namespace warren
