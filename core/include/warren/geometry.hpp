#pragma once

#include <vector>

namespace warren {

/// A tile. y points down, and coordinates may be negative.
struct Point {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, int times) { return {a.x * times, a.y * times}; }
};

/// A block of tiles. `right()` and `bottom()` are the first column and row outside it.
struct Rect {
  int x = 0;
  int y = 0;
  int w = 0;
  int h = 0;

  friend constexpr bool operator==(Rect, Rect) = default;
  [[nodiscard]] constexpr int right() const { return x + w; }
  [[nodiscard]] constexpr int bottom() const { return y + h; }
  [[nodiscard]] constexpr bool empty() const { return w <= 0 || h <= 0; }
  [[nodiscard]] constexpr bool contains(Point p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }
  [[nodiscard]] constexpr bool contains(Rect r) const {
    return r.x >= x && r.right() <= right() && r.y >= y && r.bottom() <= bottom();
  }
};

/// The tiles of any of these rects.
using Shape = std::vector<Rect>;

}  // namespace warren
