#include "core/packing/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/packing/planar.hpp"

namespace warren::packing {
namespace {

/// Rounded down exactly, whatever the floating point does.
Wide root_of(Wide square) {
  auto root = static_cast<Wide>(std::sqrt(static_cast<double>(square)));
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return root;
}

Wide length_of(Point p) {
  return root_of(Wide{p.x} * p.x + Wide{p.y} * p.y);
}

Point scaled(Point p, Wide times, Wide over) {
  return {static_cast<int>(p.x * times / over), static_cast<int>(p.y * times / over)};
}

/// Ties as many of some nodes as it can to one more node, so that they lie on one face.
Plane lay_flat(Graph graph, const std::vector<int>& outer, Random& random) {
  const auto apex = static_cast<int>(graph.size());
  for (std::vector<int>& neighbours : graph) random.shuffle(neighbours);
  graph.emplace_back();
  for (const int node : outer) {
    graph[apex].push_back(node);
    graph[node].push_back(apex);
    if (graph[apex].size() < 2 || is_planar(graph)) continue;
    graph[apex].pop_back();
    graph[node].pop_back();
  }
  Plane plane{embed(graph).value_or(graph)};
  const int anchor = graph[apex][0];
  std::vector<int>& at_anchor = plane.around[anchor];
  std::ranges::rotate(at_anchor, std::ranges::find(at_anchor, apex));
  plane.around.pop_back();
  for (std::vector<int>& neighbours : plane.around) std::erase(neighbours, apex);
  plane.faces = faces_of(plane.around);
  plane.outside = plane.faces.of_dart[anchor][0];
  return plane;
}

/// A point on a rough circle, some way round it.
Point round_about(Wide done, Wide all, int radius) {
  const Wide along = 8 * Wide{radius} * done / all;
  const Point out = directions[along / (2 * Wide{radius})];
  const Point on_square = out * radius + turned(out) * static_cast<int>(along % (2 * Wide{radius}) - radius);
  return scaled(on_square, radius, length_of(on_square));
}

/// Tutte's drawing: each point is the mean of its neighbours. A ring of helpers inside each face keeps that
/// open.
std::vector<Point> barycentres(const Plane& plane) {
  constexpr int radius = 1 << 22;
  Graph mesh = plane.around;
  std::vector<Point> points(mesh.size());
  std::vector<char> fixed(mesh.size());
  const auto tie = [&](int a, int b) {
    mesh[a].push_back(b);
    mesh[b].push_back(a);
  };
  for (int face = 0; face < std::ssize(plane.faces.walks); ++face) {
    const std::vector<int>& walk = plane.faces.walks[face];
    const auto corners = static_cast<int>(walk.size());
    const auto first = static_cast<int>(mesh.size());
    mesh.resize(first + corners + 1);
    points.resize(mesh.size());
    fixed.resize(mesh.size(), face == plane.outside ? 1 : 0);
    for (int i = 0; i < corners; ++i) {
      for (const int other : {walk[i], walk[(i + 1) % corners], first + (i + 1) % corners, first + corners})
        tie(first + i, other);
      if (face == plane.outside) points[first + i] = round_about(i, corners, radius);
    }
  }
  for (std::size_t round = 0; round < 20 + plane.around.size(); ++round) {
    for (std::size_t node = 0; node < mesh.size(); ++node) {
      if (fixed[node] != 0) continue;
      Wide x = 0;
      Wide y = 0;
      for (const int other : mesh[node]) {
        x += points[other].x - points[node].x;
        y += points[other].y - points[node].y;
      }
      // Going past the mean gets there in far fewer rounds.
      const Wide over = 4 * std::ssize(mesh[node]);
      points[node] = points[node] + Point{static_cast<int>(7 * x / over), static_cast<int>(7 * y / over)};
    }
  }
  points.resize(plane.around.size());
  return points;
}

Rect box_around(const std::vector<Point>& points) {
  Rect box;
  for (const Point point : points) box = enclosing(box, tile_rect(point));
  return box;
}

}  // namespace

Plane lay_flat_by(const Graph& graph, const std::vector<int>& worth, Random& random) {
  Plane best;
  int most = -1;
  for (int tries = 0; tries < 2; ++tries) {
    std::vector<std::pair<int, int>> ranked;
    for (int node = 0; node < std::ssize(graph); ++node) {
      if (worth[node] > 0)
        ranked.emplace_back(-(worth[node] + (graph[node].size() <= 2 ? 1 : 0)) * (4 + random.below(30)),
                            node);
    }
    std::ranges::sort(ranked);
    std::vector<int> outer(std::min<std::size_t>(ranked.size(), 30));
    for (std::size_t i = 0; i < outer.size(); ++i) outer[i] = ranked[i].second;
    Plane plane = lay_flat(graph, outer, random);
    std::vector<int> left = worth;
    int outside = 0;
    for (const int node : plane.faces.walks[plane.outside]) outside += std::exchange(left[node], 0);
    if (outside > most) best = std::move(plane);
    most = std::max(most, outside);
  }
  return best;
}

Sketcher::Sketcher(Graph graph, std::vector<int> sizes)
    : graph_(std::move(graph)),
      sizes_(std::move(sizes)),
      distances_(graph_.size() * graph_.size(), std::numeric_limits<int>::max()) {
  std::vector<int> queue;
  for (int from = 0; from < std::ssize(graph_); ++from) {
    int* const row = &distances_[from * graph_.size()];
    row[from] = 0;
    queue = {from};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const int next : graph_[queue[i]]) {
        if (i == 0 && from < next) edges_.emplace_back(from, next);
        const int way = row[queue[i]] + fine * (sizes_[queue[i]] + sizes_[next]) / 2;
        if (way < row[next]) queue.push_back(next);
        row[next] = std::min(row[next], way);
      }
    }
  }
}

// Stochastic gradient descent on the stress, after Zheng, Pawar and Goodman (2018).
std::vector<Point> Sketcher::free_hand(const std::vector<std::optional<Point>>& places,
                                       Random& random) const {
  const auto count = static_cast<int>(graph_.size());
  const int widest = std::max(fine, std::ranges::max(distances_));
  const auto placed = std::ranges::find_if(places, [](const auto& place) { return place.has_value(); });
  std::vector<Point> sketch(count);
  std::vector<Edge> pairs;
  for (int a = 0; a < count; ++a) {
    const int x = random.below(widest);
    sketch[a] = places[a].value_or(Point{x - widest / 2, random.below(widest) - widest / 2} +
                                   (placed != places.end() ? placed->value_or(Point{}) : Point{}));
    for (int b = 0; b < a; ++b) pairs.emplace_back(a, b);
  }
  random.shuffle(pairs);
  for (Wide reach = widest; reach > Wide{2} * fine; reach = reach * 3 / 4) {
    std::ranges::reverse(pairs);
    for (const auto& [a, b] : pairs) {
      const Point apart = sketch[b] - sketch[a] + Point{1, 0};
      const Wide wanted = distance(a, b);
      const Wide now = std::max<Wide>(1, length_of(apart));
      const Wide share = wanted <= reach ? 1024 : 1024 * reach * reach / (wanted * wanted);
      const Wide pull = (now - wanted) * share / now;
      const Point step = scaled(apart, pull, places[a] || places[b] ? 1024 : 2048);
      if (!places[a]) sketch[a] = sketch[a] + step;
      if (!places[b]) sketch[b] = sketch[b] - step;
    }
  }
  return sketch;
}

bool Sketcher::tangles(const std::vector<Point>& sketch, int node, Point to) const {
  return std::ranges::any_of(graph_[node], [&](int next) {
    // The edge is tested a little beyond the node, which keeps that away from other edges.
    const Point beyond = to + scaled(to - sketch[next], 1, 8);
    return std::ranges::any_of(edges_, [&](Edge edge) {
      const auto [a, b] = edge;
      return a != node && b != node && a != next && b != next &&
             cross(beyond, sketch[next], sketch[a], sketch[b]);
    });
  });
}

/// Moves each node toward where the stress is least, as far as it can without a crossing.
void Sketcher::relax(std::vector<Point>& sketch) const {
  const auto count = static_cast<int>(graph_.size());
  for (int round = 0; round < 16; ++round) {
    for (int node = 0; node < count; ++node) {
      Wide x = 0;
      Wide y = 0;
      Wide weights = 1;
      for (int other = 0; other < count; ++other) {
        if (other == node) continue;
        const Point apart = sketch[node] - sketch[other];
        const Wide wanted = distance(node, other);
        const Wide weight = 1 + (Wide{1} << 26U) / (wanted * wanted);
        const Wide now = std::max<Wide>(1, length_of(apart));
        const Wide push = (wanted - now) * 1024 / now * weight;
        x += apart.x * push;
        y += apart.y * push;
        weights += 1024 * weight;
      }
      Point step{static_cast<int>(3 * x / (2 * weights)), static_cast<int>(3 * y / (2 * weights))};
      for (int halved = 0; halved < 3; ++halved, step = scaled(step, 1, 3)) {
        if (tangles(sketch, node, sketch[node] + step)) continue;
        sketch[node] = sketch[node] + step;
        break;
      }
    }
  }
}

std::vector<Point> Sketcher::planar(const std::vector<int>& worth, Random& random) const {
  std::vector<Point> sketch = barycentres(lay_flat_by(graph_, worth, random));
  Wide drawn = 1;
  Wide wanted = 0;
  for (const auto& [a, b] : edges_) {
    drawn += length_of(sketch[a] - sketch[b]);
    wanted += distance(a, b);
  }
  for (Point& point : sketch) point = scaled(point, 8 * wanted, 4 * drawn);
  relax(sketch);
  return sketch;
}

int Sketcher::crossings(const std::vector<Point>& sketch) const {
  std::vector<Edge> inner = edges_;
  std::erase_if(inner,
                [&](Edge edge) { return graph_[edge.first].size() == 1 || graph_[edge.second].size() == 1; });
  int count = 0;
  for (std::size_t i = 0; i < inner.size(); ++i) {
    const auto [a, b] = inner[i];
    for (std::size_t j = 0; j < i; ++j) {
      const auto [c, d] = inner[j];
      count += static_cast<int>(a != c && a != d && b != c && b != d &&
                                cross(sketch[a], sketch[b], sketch[c], sketch[d]));
    }
  }
  return count;
}

int Sketcher::overstretch(const std::vector<Point>& sketch) const {
  Wide sum = 0;
  for (const auto& [a, b] : edges_)
    sum += std::max<Wide>(0, length_of(sketch[a] - sketch[b]) - distance(a, b) * 5 / 4);
  return static_cast<int>(sum / fine);
}

void Sketcher::square_up(std::vector<Point>& sketch, Random& random) const {
  const auto turned_to = [](Point p, Point axis) {
    return Point{static_cast<int>((Wide{p.x} * axis.x - Wide{p.y} * axis.y) / 1024),
                 static_cast<int>((Wide{p.x} * axis.y + Wide{p.y} * axis.x) / 1024)};
  };
  Point best;
  Wide least = std::numeric_limits<Wide>::max();
  const int first = random.below(96);
  for (int angle = first; angle < first + 24; angle += 3) {
    const Point axis = round_about(angle % 96, 96, 1024);
    Wide slant = 0;
    for (const auto& [a, b] : edges_) slant += manhattan(turned_to(sketch[a] - sketch[b], axis), {});
    if (slant < least) best = axis;
    least = std::min(least, slant);
  }
  for (Point& point : sketch) point = turned_to(point, best);
  const Point centre = middle(box_around(sketch));
  for (Point& point : sketch) point = point - centre;
}

void Sketcher::restore_distances(std::vector<Point>& sketch,
                                 const std::vector<std::optional<Point>>& places) const {
  constexpr int sweeps = 6;
  constexpr int clearance = 135;  // in percent of the distance between neighbours
  const auto touching = [&](int a, int b) { return fine * (sizes_[a] + sizes_[b]) / 2; };
  const auto set_apart = [&](int a, int b, int least, int most) {
    const Point apart = sketch[b] - sketch[a] + Point{1, 0};
    if (std::max(std::abs(apart.x), std::abs(apart.y)) >= least && most > least) return;
    const Wide now = std::max<Wide>(1, length_of(apart));
    const Point step = scaled(apart, now - std::clamp<Wide>(now, least, most), 2 * now);
    if (!places[a]) sketch[a] = sketch[a] + step;
    if (!places[b]) sketch[b] = sketch[b] - step;
  };
  std::vector<Edge> near;
  for (int a = 0; a < std::ssize(sketch); ++a) {
    for (int b = 0; b < a; ++b) {
      const Point apart = sketch[b] - sketch[a];
      if (std::max(std::abs(apart.x), std::abs(apart.y)) < 2 * touching(a, b) && !has_item(graph_[a], b))
        near.emplace_back(a, b);
    }
  }
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const auto& [a, b] : near)
      set_apart(a, b, touching(a, b) * clearance / 100, std::numeric_limits<int>::max());
    for (const auto& [a, b] : edges_) set_apart(a, b, touching(a, b), touching(a, b));
  }
}

// Each step squashes the whole sketch a little. The edges then push back, and since other nodes keep each
// other at a distance, the ways buckle and do not cross.
void Sketcher::fold(std::vector<Point>& sketch, const std::vector<std::optional<Point>>& places) const {
  constexpr int most_steps = 100;
  constexpr int squash = 4;   // in percent
  constexpr int space = 200;  // in percent of the rooms' own
  constexpr int spread = 2;   // in percent, across a sketch that is too thin
  Wide area = 0;
  Rect pinned;
  for (std::size_t node = 0; node < sketch.size(); ++node) {
    area += Wide{sizes_[node]} * sizes_[node] * space / 100;
    if (places[node]) pinned = enclosing(pinned, tile_rect(sketch[node]));
  }
  const int side = fine * static_cast<int>(root_of(area));
  for (int step = 0; step < most_steps; ++step) {
    const Rect box = box_around(sketch);
    const auto percent = [&](int length, int of_pins) {
      return length > std::max(side, of_pins + side / 4) ? 100 - squash
             : 10 * length < 9 * side                    ? 100 + spread
                                                         : 100;
    };
    const Point scale{percent(box.w, pinned.w), percent(box.h, pinned.h)};
    if (std::min(scale.x, scale.y) >= 100) return;
    const Point centre = middle(pinned.empty() ? box : pinned);
    for (std::size_t node = 0; node < sketch.size(); ++node) {
      const Point off = sketch[node] - centre;
      if (!places[node]) sketch[node] = centre + Point{off.x * scale.x / 100, off.y * scale.y / 100};
    }
    restore_distances(sketch, places);
  }
}

}  // namespace warren::packing
