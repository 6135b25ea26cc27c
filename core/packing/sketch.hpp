// Drawings of a graph, as points, for packing to begin from.
#pragma once

#include <optional>
#include <vector>

#include "core/packing/planar.hpp"
#include "warren/geometry.hpp"

namespace warren::packing {

/// An embedding, and one of its faces.
struct Plane {
  Graph around;
  Faces faces;
  int outside = 0;
};

/// Of a few embeddings, picks the one with the most `worth` on its outside.
Plane lay_flat_by(const Graph& graph, const std::vector<int>& worth, Random& random);

class Sketcher {
 public:
  static constexpr int fine = 64;  ///< a sketch's units in a tile

  /// The graph is connected. `sizes` has the tiles across each node, its wall included.
  Sketcher(Graph graph, std::vector<int> sizes);

  /// Distances follow those along the edges, and edges may cross. The nodes that have a place keep it.
  [[nodiscard]] std::vector<Point> free_hand(const std::vector<std::optional<Point>>& places,
                                             Random& random) const;
  /// The same with hardly any crossing, for a planar graph. As much `worth` as possible lies on the outside.
  [[nodiscard]] std::vector<Point> planar(const std::vector<int>& worth, Random& random) const;

  /// Counts the crossings, apart from those of edges that lead to a leaf.
  [[nodiscard]] int crossings(const std::vector<Point>& sketch) const;
  /// How far the edges are too long, in tiles.
  [[nodiscard]] int overstretch(const std::vector<Point>& sketch) const;
  /// Turns a sketch so that most edges run across or down, and centres it on (0,0).
  void square_up(std::vector<Point>& sketch, Random& random) const;
  /// Crumples a sketch into a square that its rooms would fill well, so that long ways wind. The nodes that
  /// have a place keep it.
  void fold(std::vector<Point>& sketch, const std::vector<std::optional<Point>>& places) const;

 private:
  [[nodiscard]] int distance(int a, int b) const { return distances_[a * graph_.size() + b]; }
  [[nodiscard]] bool tangles(const std::vector<Point>& sketch, int node, Point to) const;
  void relax(std::vector<Point>& sketch) const;
  /// Gives the edges their lengths again, and parts other nodes that are too near each other.
  void restore_distances(std::vector<Point>& sketch, const std::vector<std::optional<Point>>& places) const;

  Graph graph_;
  std::vector<int> sizes_;
  std::vector<Edge> edges_;
  std::vector<int> distances_;
};

}  // namespace warren::packing
