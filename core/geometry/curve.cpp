#include "core/geometry/curve.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/random.hpp"
#include "core/geometry/shape.hpp"

namespace warren {

Point TileEdge::outside() const {
  return tile + directions[side];
}

PointF TileEdge::at(double share) const {
  const Point out = directions[side];
  const Point along = turned(out);
  return {tile.x + 0.5 + 0.5 * out.x + (share - 0.5) * along.x,
          tile.y + 0.5 + 0.5 * out.y + (share - 0.5) * along.y};
}

std::vector<TileEdge> edges_of(const std::vector<Point>& corners) {
  // From the corner where a stretch begins to the first tile on its right, by its heading.
  constexpr std::array<Point, 4> inside{{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}}};
  std::vector<TileEdge> edges;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point way = corners[(i + 1) % corners.size()] - corners[i];
    const int heading = way.y < 0 ? 0 : way.x > 0 ? 1 : way.y > 0 ? 2 : 3;
    for (int step = 0; step < manhattan(way, {}); ++step)
      edges.push_back({corners[i] + inside[heading] + directions[heading] * step, (heading + 3) % 4});
  }
  return edges;
}

Curve roughened(const std::vector<TileEdge>& edges, Point origin) {
  const auto count = static_cast<int>(edges.size());
  Curve knots;
  knots.reserve(edges.size());
  for (int i = 0; i < count; ++i) {
    const PointF middle = edges[i].at(0.5);
    PointF pull;
    for (const int by : {-2, -1, -1, 1, 1, 2}) {
      const PointF other = edges[(i + by + count) % count].at(0.5);
      pull = {pull.x + (other.x - middle.x) / 8, pull.y + (other.y - middle.y) / 8};
    }
    const Point place = edges[i].tile - origin;
    Random dice((static_cast<std::uint64_t>(place.x) * 4'000'037 + static_cast<std::uint64_t>(place.y)) * 4 +
                edges[i].side);
    const auto jitter = [&] { return (dice.below(201) - 100) / 100.0; };
    const Point out = directions[edges[i].side];
    const Point along = turned(out);
    // These limits keep apart the lines of two floors that touch at a corner.
    const double outward =
        std::clamp(0.6 * (pull.x * out.x + pull.y * out.y) + 0.1 + 0.13 * jitter(), -0.08, 0.24);
    const double onward = std::clamp(pull.x * along.x + pull.y * along.y + 0.1 * jitter(), -0.15, 0.15);
    knots.push_back(
        {middle.x + outward * out.x + onward * along.x, middle.y + outward * out.y + onward * along.y});
  }
  Curve curve;
  curve.reserve(2 * edges.size());
  for (int i = 0; i < count; ++i) {
    for (const int by : {-1, 1}) {
      const PointF other = knots[(i + by + count) % count];
      curve.push_back({std::lerp(knots[i].x, other.x, 0.22), std::lerp(knots[i].y, other.y, 0.22)});
    }
  }
  return curve;
}

std::vector<std::array<PointF, 4>> slices_of(const std::vector<Curve>& curves) {
  struct Side {
    PointF top;
    PointF bottom;
    [[nodiscard]] PointF at(double y) const {
      return {std::lerp(top.x, bottom.x, (y - top.y) / (bottom.y - top.y)), y};
    }
  };
  std::vector<Side> sides;
  std::vector<double> levels;
  for (const Curve& curve : curves) {
    for (std::size_t i = 0; i < curve.size(); ++i) {
      const PointF a = curve[i];
      const PointF b = curve[(i + 1) % curve.size()];
      levels.push_back(a.y);
      if (a.y != b.y) sides.push_back(a.y < b.y ? Side{a, b} : Side{b, a});
    }
  }
  std::ranges::sort(sides, {}, [](const Side& side) { return side.top.y; });
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

  std::vector<std::array<PointF, 4>> slices;
  std::vector<std::size_t> active;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> begun;  // by its two sides
  for (std::size_t level = 0, next = 0; level + 1 < levels.size(); ++level) {
    const double top = levels[level];
    const double bottom = levels[level + 1];
    while (next < sides.size() && sides[next].top.y <= top) active.push_back(next++);
    std::erase_if(active, [&](std::size_t side) { return sides[side].bottom.y <= top; });
    std::ranges::stable_sort(active, {},
                             [&](std::size_t side) { return sides[side].at((top + bottom) / 2).x; });
    for (std::size_t i = 0; i + 1 < active.size(); i += 2) {
      const Side& left = sides[active[i]];
      const Side& right = sides[active[i + 1]];
      std::size_t& slice = begun.try_emplace({active[i], active[i + 1]}, slices.size()).first->second;
      if (slice < slices.size() && slices[slice][3].y != top) slice = slices.size();
      if (slice == slices.size()) slices.push_back({left.at(top), right.at(top)});
      slices[slice][2] = right.at(bottom);
      slices[slice][3] = left.at(bottom);
    }
  }
  return slices;
}

}  // namespace warren
