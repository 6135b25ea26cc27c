// Planar graphs. Layouts depend on every choice that is made here.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/base/random.hpp"

namespace warren::packing {

using Edge = std::pair<int, int>;
/// Each node's neighbours. In an embedding they are in order round the node.
using Graph = std::vector<std::vector<int>>;

Graph graph_of(int nodes, const std::vector<Edge>& edges);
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

}  // namespace warren::packing
