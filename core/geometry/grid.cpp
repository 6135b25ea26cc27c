#include "core/geometry/grid.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/shape.hpp"

namespace warren {

Grid::Grid(Rect box)
    : box_(box), values_(static_cast<std::size_t>(box.w) * static_cast<std::size_t>(box.h)) {}

void Grid::fill(Rect r, int value) {
  if (r.empty()) return;
  if (!box_.contains(r)) {
    Grid larger(enclosing(box_, inflated(r, 8 + std::min(256, std::max(box_.w, box_.h) / 4))));
    for (int y = box_.y; y < box_.bottom(); ++y)
      std::copy_n(row({box_.x, y}), box_.w, larger.row({box_.x, y}));
    *this = std::move(larger);
  }
  for (int y = r.y; y < r.bottom(); ++y) std::fill_n(row({r.x, y}), r.w, value);
}

int flood(Grid& parts, Point from, int number) {
  int size = 0;
  *parts.row(from) = number;
  for (std::vector<Point> stack{from}; !stack.empty(); ++size) {
    const Point here = stack.back();
    stack.pop_back();
    for (const Point step : directions) {
      if (parts[here + step] != unnumbered_tile) continue;
      *parts.row(here + step) = number;
      stack.push_back(here + step);
    }
  }
  return size;
}

}  // namespace warren
