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
  const Rect box = parts.box();
  int size = 0;
  std::vector<Point> stack;
  stack.reserve(16);
  stack.push_back(from);
  // A span of a row at a time.
  while (!stack.empty()) {
    const Point here = stack.back();
    stack.pop_back();
    int* const row = parts.row({box.x, here.y});
    int first = here.x - box.x;
    int end = first;
    while (end < box.w && (row[end] == unnumbered_tile || (size == 0 && end == first))) row[end++] = number;
    if (end == first) continue;
    while (first > 0 && row[first - 1] == unnumbered_tile) row[--first] = number;
    size += end - first;
    for (const int y : {here.y - 1, here.y + 1}) {
      if (y < box.y || y >= box.bottom()) continue;
      const int* const next = parts.row({box.x, y});
      for (int x = first; x < end; ++x) {
        if (next[x] == unnumbered_tile && (x == first || next[x - 1] != unnumbered_tile))
          stack.push_back({box.x + x, y});
      }
    }
  }
  return size;
}

}  // namespace warren
