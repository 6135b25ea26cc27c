#include "core/looks/symbols.hpp"

#include <algorithm>
#include <optional>

#include "core/geometry/grid.hpp"

namespace warren {
namespace {

constexpr Point ample{5, 3};  ///< tiles that hold any label

/// Calls `visit` for each rect of open tiles that can grow neither sideways nor upward.
template <class Visit>
void for_each_open_rect(const Grid& open, Visit visit) {
  const Rect box = open.box();
  std::vector<int> heights(box.w + 1);
  for (int y = box.y; y < box.bottom(); ++y) {
    std::vector<std::pair<int, int>> rising;  // where each height begins
    for (int i = 0; i <= box.w; ++i) {
      heights[i] = open[{box.x + i, y}] != 0 ? heights[i] + 1 : 0;
      int from = i;
      for (; !rising.empty() && rising.back().second >= heights[i]; rising.pop_back()) {
        const int height = rising.back().second;
        from = rising.back().first;
        if (height > heights[i]) visit(Rect{box.x + from, y + 1 - height, i - from, height});
      }
      rising.emplace_back(from, heights[i]);
    }
  }
}

std::optional<RectF> best_box(const Grid& open, PointF middle) {
  std::optional<RectF> best;
  double best_score = 0;
  for_each_open_rect(open, [&](Rect r) {
    const PointF half{std::min(r.w, ample.x) / 2.0, std::min(r.h, ample.y) / 2.0};
    const PointF at{std::clamp(middle.x, r.x + half.x, r.right() - half.x),
                    std::clamp(middle.y, r.y + half.y, r.bottom() - half.y)};
    const PointF reach{std::min(at.x - r.x, r.right() - at.x), std::min(at.y - r.y, r.bottom() - at.y)};
    const double score = std::min(r.w, 3) * 2 + half.x + std::min(r.h, 2) * 2 + half.y -
                         std::abs(at.x - middle.x) - std::abs(at.y - middle.y) +
                         std::min(reach.x, reach.y) / 100;
    if (best && score <= best_score) return;
    best = {at.x - reach.x, at.y - reach.y, 2 * reach.x, 2 * reach.y};
    best_score = score;
  });
  return best;
}

}  // namespace

RectF label_box(const Shape& floor, const std::vector<const Marker*>& markers) {
  const Shape rects = normalized(floor);
  if (rects.size() <= 1 && markers.empty()) return box_of(bounds(rects));
  PointF middle;
  const auto tiles = static_cast<double>(area(rects));
  for (const Rect r : rects) {
    const double share = 1.0 * r.w * r.h / tiles;
    middle = {middle.x + box_of(r).centre().x * share, middle.y + box_of(r).centre().y * share};
  }
  for (const bool over_terrain : {false, true}) {
    Grid open(bounds(rects));
    for (const Rect r : rects) open.fill(r, 1);
    for (const Marker* marker : markers) {
      if (open[marker->at] != 0 && !(over_terrain && is_terrain(*marker))) open.set(marker->at, 0);
    }
    if (const auto box = best_box(open, middle)) return *box;
  }
  return box_of(largest_rect(rects));
}

}  // namespace warren
