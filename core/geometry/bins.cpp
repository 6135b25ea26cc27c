#include "core/geometry/bins.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/shape.hpp"

namespace warren {

Bins::Bins(std::vector<Rect> rects)
    : rects_(std::move(rects)),
      box_(bounds(rects_)),
      columns_(box_.w / side + 1),
      squares_(static_cast<std::size_t>(columns_) * (box_.h / side + 1)) {
  for (int place = 0; place < std::ssize(rects_); ++place) {
    const Rect r = rects_[place];
    if (r.empty()) continue;
    const Point at = square(corner(r));
    (std::max(r.w, r.h) > side ? large_ : squares_[at.y * columns_ + at.x]).push_back(place);
  }
}

Point Bins::square(Point tile) const {
  const Point inside = clamped(tile, box_) - corner(box_);
  return {inside.x / side, inside.y / side};
}

std::vector<int> Bins::overlapping(Rect area) const {
  std::vector<int> found;
  if (box_.empty() || !overlap(area, box_)) return found;
  const auto take = [&](const std::vector<int>& places) {
    std::ranges::copy_if(places, std::back_inserter(found), [&](int i) { return overlap(rects_[i], area); });
  };
  take(large_);
  for_each_tile(spanning(square(corner(area) - Point{side, side}), square(far_corner(area))),
                [&](Point at) { take(squares_[at.y * columns_ + at.x]); });
  std::ranges::sort(found);
  return found;
}

}  // namespace warren
