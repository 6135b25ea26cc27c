// Where a flow's nodes go on screen. Nothing here moves a room.
#include <algorithm>
#include <limits>
#include <map>

#include "core/base/disjoint_sets.hpp"
#include "core/base/lists.hpp"
#include "core/flow/flow.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/packing/planar.hpp"
#include "core/packing/sketch.hpp"

namespace warren {
namespace {

/// A graph with each node in a cell of its own, and the search for better cells.
class GridDrawing {
 public:
  /// `sketch` is in cells times `unit`.
  GridDrawing(const std::vector<packing::Edge>& edges, int start, const std::vector<Point>& sketch, int unit)
      : edges_(edges),
        graph_(packing::graph_of(static_cast<int>(sketch.size()), edges)),
        depth_(packing::edges_away(graph_, start)) {
    for (const Point point : sketch) {
      cells_.push_back(free_cell({floor_div(point.x, unit), floor_div(point.y, unit)}));
      owners_[{cells_.back().x, cells_.back().y}] = static_cast<int>(cells_.size()) - 1;
    }
  }

  /// Threshold accepting: a move may make things worse, by less and less.
  void improve(int moves, Random& random) {
    for (int left = moves; left > 0; --left) {
      const int node = random.below(static_cast<int>(cells_.size()));
      const int beside = random.below(2) == 0 ? node : random.pick(graph_[node]);
      const Point from = cells_[node];
      const int across = random.within({-1, 1});
      const Point to = cells_[beside] + Point{across, random.within({-1, 1})};
      const int other = owner(to);
      const int before = cost(node) + cost(other);
      swap_cells(from, to);
      if (cost(node) + cost(other) > before + random.below(1 + 24 * left / moves)) swap_cells(from, to);
    }
  }

  [[nodiscard]] int total_cost() const {
    int sum = 0;
    for (int node = 0; node < std::ssize(cells_); ++node) sum += cost(node);
    return sum;
  }
  [[nodiscard]] const std::vector<Point>& cells() const { return cells_; }

 private:
  // Costs, where the shortest edge has 4.
  static constexpr int crossing = 40;
  static constexpr int hidden = 80;

  [[nodiscard]] int owner(Point cell) const {
    const auto found = owners_.find({cell.x, cell.y});
    return found == owners_.end() ? -1 : found->second;
  }

  [[nodiscard]] Point free_cell(Point wish) const {
    for (int ring = 0;; ++ring) {
      for (int y = -ring; y <= ring; ++y) {
        for (const int x : {std::abs(y) - ring, ring - std::abs(y)}) {
          if (owner(wish + Point{x, y}) < 0) return wish + Point{x, y};
        }
      }
    }
  }

  void swap_cells(Point a, Point b) {
    for (const auto& [node, to] : {std::pair(owner(a), b), std::pair(owner(b), a)}) {
      owners_[{to.x, to.y}] = node;
      if (node >= 0) cells_[node] = to;
    }
  }

  /// Whether the line between two nodes runs through the box of a third.
  [[nodiscard]] bool runs_through(int a, int b, int node) const {
    const Point step = cells_[b] - cells_[a];
    const Point off = cells_[node] - cells_[a];
    return node != a && node != b && spanning(cells_[a], cells_[b]).contains(cells_[node]) &&
           5 * std::abs(step.x * off.y - step.y * off.x) < std::abs(step.x) + 2 * std::abs(step.y);
  }

  [[nodiscard]] int edge_cost(int a, int b) const {
    const Point step = depth_[a] <= depth_[b] ? cells_[b] - cells_[a] : cells_[a] - cells_[b];
    int sum = 4 * (step.x * step.x + step.y * step.y);
    // Away from the start is downward.
    if (depth_[a] != depth_[b]) sum += step.y < 0 ? 8 : step.y == 0 ? 3 : 0;
    for (const auto& [c, d] : edges_) {
      if (c != a && c != b && d != a && d != b && packing::cross(cells_[a], cells_[b], cells_[c], cells_[d]))
        sum += crossing;
    }
    for (int node = 0; node < std::ssize(cells_); ++node) sum += runs_through(a, b, node) ? hidden : 0;
    return sum;
  }

  [[nodiscard]] int cost(int node) const {
    if (node < 0) return 0;
    int sum = 0;
    for (const int next : graph_[node]) sum += edge_cost(node, next);
    for (const auto& [a, b] : edges_) sum += runs_through(a, b, node) ? hidden : 0;
    return sum;
  }

  std::vector<packing::Edge> edges_;
  packing::Graph graph_;
  std::vector<int> depth_;
  std::vector<Point> cells_;
  std::map<std::pair<int, int>, int> owners_;
};

/// Names are wide, so a sketch stands upright, with the start in its upper half.
void stand_up(std::vector<Point>& sketch, int start) {
  Rect box;
  for (const Point point : sketch) box = enclosing(box, tile_rect(point));
  for (Point& point : sketch) point = box.w > box.h ? Point{point.y, point.x} : point;
  if (sketch[start].y <= 0) return;
  for (Point& point : sketch) point = point * -1;
}

}  // namespace

void tidy(Flow& flow) {
  const auto count = static_cast<int>(flow.nodes.size());
  if (count < 2) return;
  std::vector<packing::Edge> edges;
  DisjointSets joined(count);
  for (const FlowEdge& edge : flow.edges) {
    edges.emplace_back(node_index(flow, edge.from), node_index(flow, edge.to));
    joined.join(edges.back().first, edges.back().second);
  }
  for (int node = 1; node < count; ++node) {
    if (joined.join(node - 1, node)) edges.emplace_back(node - 1, node);
  }
  const int start = std::max(0, place_with(flow.nodes, role::start, &FlowNode::role));
  constexpr int size = 8;
  const packing::Sketcher sketcher(packing::graph_of(count, edges), std::vector(count, size));
  // Each move looks at every edge, so a large graph gets fewer.
  const auto work = static_cast<int>(edges.size() * edges.size() / count);
  const int moves = std::min(200 * count, 1'000'000 / std::max(work, count));
  Random random(1);
  int least = std::numeric_limits<int>::max();
  for (int tries = 0; tries < std::clamp(160 / count, 1, 8); ++tries) {
    std::vector<Point> sketch = sketcher.free_hand(std::vector<std::optional<Point>>(count), random);
    sketcher.square_up(sketch, random);
    stand_up(sketch, start);
    GridDrawing drawing(edges, start, sketch, size * packing::Sketcher::fine * 4 / 5);
    drawing.improve(moves, random);
    const int cost = drawing.total_cost();
    if (cost >= least) continue;
    least = cost;
    for (int node = 0; node < count; ++node) {
      const Point cell = drawing.cells()[node] - drawing.cells()[start];
      flow.nodes[node].at = {cell.x * node_pitch.x, cell.y * node_pitch.y};
    }
  }
}

}  // namespace warren
