#include "core/edit/flow_places.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "core/flow/flow.hpp"

namespace warren {
namespace {

// How far a node's centre stays from another's, and from an edge or the mark on its middle. Both leave space
// for the keys on the node's rim.
constexpr Point node_clearance{120, 60};
constexpr Point mark_clearance{66, 38};

bool is_within(Point offset, Point clearance) {
  return std::abs(offset.x) < clearance.x && std::abs(offset.y) < clearance.y;
}

/// Whether the line from `a` to `b` enters the box that reaches `half` to each side of `centre`.
bool line_enters(Point a, Point b, Point centre, Point half) {
  a = a - centre;
  b = b - centre;
  if (std::min(a.x, b.x) >= half.x || std::max(a.x, b.x) <= -half.x || std::min(a.y, b.y) >= half.y ||
      std::max(a.y, b.y) <= -half.y)
    return false;
  return std::abs(1LL * a.x * b.y - 1LL * a.y * b.x) <
         1LL * half.x * std::abs(b.y - a.y) + 1LL * half.y * std::abs(b.x - a.x);
}

/// A flow in which some nodes are tried at other places.
class NodeShift {
 public:
  NodeShift(const Flow& flow, const std::vector<int>& nodes)
      : flow_(flow), nodes_(nodes), moves_(flow.nodes.size()) {
    for (const int node : nodes) moves_[node] = true;
    for (const FlowEdge& edge : flow.edges) {
      const int from = node_index(flow, edge.from);
      const int to = node_index(flow, edge.to);
      if (from < 0 || to < 0 || (moves_[from] && moves_[to])) continue;
      (moves_[from] || moves_[to] ? stretched_ : fixed_).emplace_back(from, to);
    }
  }

  [[nodiscard]] bool covers_node(Point by) const {
    return std::ranges::any_of(nodes_, [&](int node) {
      return any_node([&](int other) {
        return !moves_[other] && is_within(at(node, by) - at(other, by), node_clearance);
      });
    });
  }
  /// With `marks_only`, only the middle of an edge counts.
  [[nodiscard]] bool covers_edge(Point by, bool marks_only) const {
    return std::ranges::any_of(fixed_, [&](Ends edge) {
      return std::ranges::any_of(nodes_, [&](int node) { return lies_on(node, edge, by, marks_only); });
    });
  }
  [[nodiscard]] bool own_edge_is_covered(Point by, bool marks_only) const {
    return std::ranges::any_of(stretched_, [&](Ends edge) {
      return any_node([&](int node) { return lies_on(node, edge, by, marks_only); });
    });
  }

 private:
  using Ends = std::pair<int, int>;

  [[nodiscard]] Point at(int node, Point by) const {
    return flow_.nodes[node].at + (moves_[node] ? by : Point{});
  }
  template <class Test>
  [[nodiscard]] bool any_node(Test test) const {
    for (int node = 0; node < std::ssize(moves_); ++node) {
      if (test(node)) return true;
    }
    return false;
  }
  [[nodiscard]] bool lies_on(int node, Ends edge, Point by, bool marks_only) const {
    const Point a = at(edge.first, by);
    const Point b = at(edge.second, by);
    if (marks_only || node == edge.first || node == edge.second)
      return is_within(Point{(a.x + b.x) / 2, (a.y + b.y) / 2} - at(node, by), mark_clearance);
    return line_enters(a, b, at(node, by), mark_clearance);
  }

  const Flow& flow_;
  const std::vector<int>& nodes_;
  std::vector<bool> moves_;
  std::vector<Ends> fixed_;
  std::vector<Ends> stretched_;  ///< edges of which one end moves
};

/// Nearest first. Among equals, sideways comes before down, and down before up.
std::vector<Point> shifts_within(int steps, Point step) {
  std::vector<Point> all;
  for (int y = -steps; y <= steps; ++y) {
    for (int x = -steps; x <= steps; ++x) all.push_back({x, y});
  }
  std::ranges::sort(all, {},
                    [](Point p) { return std::tuple(p.x * p.x + p.y * p.y, std::abs(p.y), -p.y, -p.x); });
  for (Point& p : all) p = {p.x * step.x, p.y * step.y};
  return all;
}

Point clear_shift(const NodeShift& shift, NodePlace place) {
  const bool pointed = place == NodePlace::pointed_at;
  for (const Point by : pointed ? shifts_within(12, {10, 10}) : shifts_within(2, node_pitch)) {
    if (!shift.covers_node(by) && !shift.covers_edge(by, false) && !shift.own_edge_is_covered(by, pointed))
      return by;
  }
  // In a crowd, lines may pass behind nodes.
  for (const Point by : shifts_within(30, {node_pitch.x / 2, node_pitch.y / 2})) {
    if (!shift.covers_node(by) && !shift.covers_edge(by, true) && !shift.own_edge_is_covered(by, true))
      return by;
  }
  return {};
}

}  // namespace

void move_clear(Flow& flow, const std::vector<int>& nodes, NodePlace place) {
  const Point by = clear_shift(NodeShift(flow, nodes), place);
  for (const int node : nodes) flow.nodes[node].at = flow.nodes[node].at + by;
}

}  // namespace warren
