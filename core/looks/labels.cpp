#include "core/looks/labels.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/geometry/grid.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/door_kinds.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"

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

RectF grown_by(RectF box, double margin) {
  return {box.x - margin, box.y - margin, box.w + 2 * margin, box.h + 2 * margin};
}

/// From 0 to 1.
double share_off_floor(RectF box, const Shape& floor) {
  double on_floor = 0;
  for (const Rect r : floor) on_floor += shared_area(box, box_of(r));
  return 1 - on_floor / (box.w * box.h);
}

/// `room` is the box around the site's floor.
bool keeps_to_its_room(RectF box, RectF room, const LabelSite& site) {
  const double beyond = std::max({0.0, room.x - box.x, room.y - box.y, box.x + box.w - room.x - room.w,
                                  box.y + box.h - room.y - room.h});
  const RectF claimed = grown_by(box, std::max(beyond, 0.4));
  return beyond <= label_overhang &&
         std::ranges::none_of(site.neighbours, [&](Rect r) { return shared_area(claimed, box_of(r)) > 0; });
}

/// The moves that a label tries, by half tiles, each with its cost. The cheapest come first.
const std::vector<std::pair<double, PointF>>& label_moves() {
  static const auto moves = [] {
    std::vector<std::pair<double, PointF>> all;
    for (int y = -2 * label_travel; y <= 2 * label_travel; ++y) {
      for (int x = -2 * label_travel; x <= 2 * label_travel; ++x)
        all.emplace_back(0.06 * std::sqrt(x * x + y * y), PointF{x / 2.0, y / 2.0});
    }
    std::ranges::stable_sort(all, {}, &std::pair<double, PointF>::first);
    return all;
  }();
  return moves;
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
  for (const bool over_ground : {false, true}) {
    Grid open(bounds(rects));
    for (const Rect r : rects) open.fill(r, 1);
    for (const Marker* marker : markers) {
      const MarkerFacts facts = marker_facts(marker->kind);
      const Rect taken = intersection(marker->footprint(), open.box());
      if (!taken.empty() && !(over_ground && (facts.terrain || facts.flat))) open.fill(taken, 0);
    }
    if (const auto box = best_box(open, middle)) return *box;
  }
  return box_of(largest_rect(rects));
}

LabelObstacle label_obstacle(const Marker& marker, double pixel) {
  const MarkerFacts facts = marker_facts(marker.kind);
  if (facts.furniture && !stands_out(marker))
    return {marker_box(marker, marker_centre(marker)), facts.flat ? 0.15 : 0.5};
  const double cost = facts.goal ? LabelObstacle::vital : facts.terrain ? 0.15 : 1;
  return {box_around(marker_centre(marker), badge_radius(marker, pixel)), cost};
}

LabelObstacle label_obstacle(const Plan& plan, const Door& door, double pixel) {
  const RectF tiles = box_of(door_tiles(plan, door));
  if (is_lock(door)) return {grown_by(tiles, std::max(0.0, 8 * pixel - 0.5)), LabelObstacle::vital};
  return {tiles, door.kind == DoorKind::open ? 1.2 : 3};
}

double cost_of_covering(RectF box, const std::vector<LabelObstacle>& obstacles) {
  double cost = 0;
  for (const LabelObstacle& each : obstacles) {
    if (const double hidden = shared_area(box, each.box); hidden > 1e-4)
      cost += each.cost * (0.25 + 0.75 * hidden / (each.box.w * each.box.h));
  }
  return cost;
}

LabelPlace place_label(const LabelSite& site, const std::vector<LabelForm>& forms) {
  const RectF room = box_of(bounds(site.floor));
  const auto box_at = [&](const LabelForm& form, PointF move) {
    return RectF{site.wish.x + move.x - form.width / 2, site.wish.y + move.y - form.height / 2, form.width,
                 form.height};
  };
  LabelPlace best{forms.size() - 1, box_at(forms.back(), {}), true};
  double least = std::numeric_limits<double>::max();
  for (std::size_t form = 0; form < forms.size(); ++form) {
    for (const auto& [effort, move] : label_moves()) {
      double cost = forms[form].cost + effort;
      if (cost >= least) break;
      const RectF box = box_at(forms[form], move);
      const double off_floor = share_off_floor(box, site.floor);
      cost += off_floor > 0.005 ? 0.4 + 6 * off_floor : 0;
      if (cost >= least || off_floor > 0.8 || !keeps_to_its_room(box, room, site)) continue;
      const double covering = cost_of_covering(box, site.obstacles);
      if (cost + covering >= least) continue;
      least = cost + covering;
      best = {form, box, covering > 0 || off_floor > 0.005};
    }
  }
  return best;
}

PointF place_pin(const Shape& floor, double radius, const std::vector<LabelObstacle>& obstacles) {
  std::vector<PointF> corners;
  for (const Point way : {Point{1, -1}, Point{-1, -1}, Point{1, 1}, Point{-1, 1}}) {
    const auto corner_of = [&](Rect r) {
      return Point{way.x > 0 ? r.right() : r.x - 1, way.y > 0 ? r.bottom() : r.y - 1};
    };
    const auto outward = [&](Rect r) { return std::pair(corner_of(r).y * way.y, corner_of(r).x * way.x); };
    corners.push_back(box_of(tile_rect(corner_of(std::ranges::max(floor, {}, outward)))).centre());
  }
  return std::ranges::min(corners, {},
                          [&](PointF at) { return cost_of_covering(box_around(at, radius), obstacles); });
}

}  // namespace warren
