#include "core/model/clearance.hpp"

#include <algorithm>
#include <set>

#include "core/base/limits.hpp"
#include "core/geometry/shape.hpp"
#include "core/params/values.hpp"

namespace warren {

int passage_width(const Layout& layout) {
  return layout.recipe ? std::clamp(value_or(layout.recipe->params, passage_key, 1), 1, limits::passage_width)
                       : 1;
}

void Clearance::find_places(const Interior& interior) {
  Grid open(stretches_.box());
  for (const Rect r : interior.floor) open.fill(r, 1);
  for (const auto& [tiles, side] : interior.thresholds) {
    const int spare = std::max(tiles.w, tiles.h) - width_;
    if (spare < 0) continue;
    // The body stands in the doorway, with its front on the threshold.
    const Rect doorway = enclosing(tiles, shifted(tiles, directions[side] * (width_ - 1)));
    open.fill(doorway, 1);
    std::vector<Point>& places = doors_.emplace_back();
    for (int i = 0; i <= spare; ++i) {
      const int offset = (spare + 1) / 2 + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
      places.push_back(corner(doorway) + along_wall(side) * offset);
    }
  }
  for (const Fixture marker : interior.fixtures) {
    if (marker.blocks && open.box().contains(marker.at)) open.set(marker.at, 0);
  }
  // Each tile gets the side of the largest open square that ends on it.
  for_each_tile(open.box(), [&](Point p) {
    if (open[p] == 0) return;
    open.set(p, 1 + std::min({open[p - Point{1, 0}], open[p - Point{0, 1}], open[p - Point{1, 1}]}));
    if (open[p] >= width_) stretches_.set(p - Point{width_ - 1, width_ - 1}, unnumbered_tile);
  });
}

Clearance::Clearance(const Interior& interior, int width)
    : width_(width), stretches_(inflated(bounds(interior.floor), width)) {
  find_places(interior);
  std::vector<std::pair<std::size_t, int>> merits(1);  // by stretch: the doors on it, and its size
  for_each_tile(stretches_.box(), [&](Point p) {
    if (stretches_[p] == unnumbered_tile)
      merits.emplace_back(0, flood(stretches_, p, static_cast<int>(merits.size())));
  });
  for (const std::vector<Point>& places : doors_) {
    std::set<int> met;
    for (const Point place : places) met.insert(stretches_[place]);
    met.erase(0);
    for (const int each : met) ++merits[each].first;
  }
  main_ = static_cast<int>(std::ranges::max_element(merits) - merits.begin());
  passable_ = main_ > 0 && merits[main_].first == doors_.size();
  const Rect box = bounds(interior.floor);
  enterable_ = main_ > 0 && !all_tiles({box.x, box.y, box.w - width + 1, box.h - width + 1},
                                       [&](Point p) { return stretches_[p] != main_; });
}

std::optional<Point> Clearance::standing_on(Point tile) const {
  std::optional<Point> place;
  for_each_tile({tile.x - width_ + 1, tile.y - width_ + 1, width_, width_}, [&](Point p) {
    if (main_ > 0 && stretches_[p] == main_) place = p;
  });
  return place;
}

bool Clearance::gets_to(Point tile) const {
  return covers(tile) || std::ranges::any_of(directions, [&](Point step) { return covers(tile + step); });
}

Grid Clearance::lanes(const std::vector<Point>& goals) const {
  std::vector<Point> ends;
  for (const std::vector<Point>& places : doors_) {
    const auto place = std::ranges::find(places, main_, [&](Point p) { return stretches_[p]; });
    if (main_ > 0 && place != places.end()) ends.push_back(*place);
  }
  for (const Point goal : goals) {
    if (const auto place = standing_on(goal)) ends.push_back(*place);
  }
  Grid swept(stretches_.box());
  if (ends.empty()) return swept;

  Grid way_back(stretches_.box());  // the side toward the first end, plus 1
  std::vector<Point> queue{ends[0]};
  way_back.set(ends[0], 1);
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (int side = 0; side < 4; ++side) {
      const Point next = queue[i] + directions[side];
      if (stretches_[next] != main_ || way_back[next] != 0) continue;
      way_back.set(next, opposite(side) + 1);
      queue.push_back(next);
    }
  }
  for (Point place : ends) {
    for (; place != ends[0]; place = place + directions[way_back[place] - 1])
      swept.fill({place.x, place.y, width_, width_}, 1);
    swept.fill({place.x, place.y, width_, width_}, 1);
  }
  return swept;
}

}  // namespace warren
