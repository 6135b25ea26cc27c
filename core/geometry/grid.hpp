#pragma once

#include <cstddef>
#include <vector>

#include "warren/geometry.hpp"

namespace warren {

/// A number for every point of the plane, 0 until it is set. Memory covers what has been set.
class Grid {
 public:
  Grid() = default;
  explicit Grid(Rect box);

  [[gnu::always_inline]] int operator[](Point p) const { return box_.contains(p) ? values_[place(p)] : 0; }
  void fill(Rect r, int value);
  void set(Point p, int value) {
    if (box_.contains(p)) {
      values_[place(p)] = value;
    } else {
      fill({p.x, p.y, 1, 1}, value);
    }
  }

  [[nodiscard]] Rect box() const { return box_; }
  /// The values from a point within `box()` to its right edge.
  int* row(Point from) { return &values_[place(from)]; }
  [[nodiscard]] const int* row(Point from) const { return &values_[place(from)]; }

 private:
  [[nodiscard]] std::size_t place(Point p) const {
    return static_cast<std::size_t>(p.y - box_.y) * static_cast<std::size_t>(box_.w) +
           static_cast<std::size_t>(p.x - box_.x);
  }

  Rect box_;
  std::vector<int> values_;
};

inline constexpr int unnumbered_tile = -1;
/// Gives `number` to all unnumbered tiles that are joined to `from`, and returns their count.
int flood(Grid& parts, Point from, int number);

}  // namespace warren
