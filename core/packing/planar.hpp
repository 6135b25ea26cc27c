// Planar graphs. Layouts depend on every choice that is made here.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/random.hpp"
#include "warren/geometry.hpp"

namespace warren::packing {

using Edge = std::pair<int, int>;
/// Each node's neighbours. In an embedding they are in order round the node.
using Graph = std::vector<std::vector<int>>;

Graph graph_of(int nodes, const std::vector<Edge>& edges);
/// The fewest edges from one node to each node; -1 where there is no way.
std::vector<int> edges_away(const Graph& graph, int from);
/// The graph has no loop from a node to itself, and no edge twice.
bool is_planar(const Graph& graph);
/// Which embedding it is depends on the order of the neighbours.
std::optional<Graph> embed(const Graph& graph);

/// The faces of an embedding, each as the nodes met on a walk round it.
struct Faces {
  std::vector<std::vector<int>> walks;
  Graph of_dart;  ///< for each node and each of its neighbours, the face whose walk goes there next
};
Faces faces_of(const Graph& embedding);

/// The places of as few edges as were found to leave a planar graph. The first `firm` are given up last.
std::vector<int> crossing_edges(int nodes, const std::vector<Edge>& edges, int firm);

using Wide = std::int64_t;

/// 1 or -1 for the way in which a walk over three points turns, and 0 if it does not.
inline int turn_of(Point a, Point b, Point c) {
  const Wide cross = Wide{b.x - a.x} * (c.y - a.y) - Wide{b.y - a.y} * (c.x - a.x);
  return static_cast<int>(cross > 0) - static_cast<int>(cross < 0);
}

/// Whether the lines from a to b and from c to d have a point in common.
inline bool cross(Point a, Point b, Point c, Point d) {
  if (std::max(a.x, b.x) < std::min(c.x, d.x) || std::max(c.x, d.x) < std::min(a.x, b.x) ||
      std::max(a.y, b.y) < std::min(c.y, d.y) || std::max(c.y, d.y) < std::min(a.y, b.y))
    return false;
  return turn_of(a, b, c) * turn_of(a, b, d) <= 0 && turn_of(c, d, a) * turn_of(c, d, b) <= 0;
}

}  // namespace warren::packing
