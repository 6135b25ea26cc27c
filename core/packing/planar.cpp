#include "core/packing/planar.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/disjoint_sets.hpp"

namespace warren::packing {
namespace {

/// The left-right test of de Fraysseix and Rosenstiehl, as Ulrik Brandes describes it (2009).
class LeftRight {
 public:
  explicit LeftRight(const Graph& graph)
      : graph_(graph), height_(graph.size(), none), parent_(graph.size(), none), first_(graph.size() + 1) {
    for (int node = 0; node < std::ssize(graph); ++node) {
      if (height_[node] != none) continue;
      height_[node] = 0;
      roots_.push_back(node);
      orient(node);
    }
    for (const Arc& arc : arcs_) ++first_[arc.from + 1];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    order_.resize(arcs_.size());
    sort_arcs();
  }

  bool planar() {
    return std::ranges::all_of(roots_, [&](int root) { return test(root); });
  }

  /// Call this only after `planar` has returned true.
  Graph embedding() {
    for (int arc = 0; arc < std::ssize(arcs_); ++arc) arcs_[arc].nesting *= sign(arc);
    sort_arcs();
    Graph around(graph_.size());
    for (const int arc : order_) around[arcs_[arc].from].push_back(arcs_[arc].to);
    std::vector<Edge> beside(graph_.size());
    for (const int root : roots_) insert_arcs(root, around, beside);
    return around;
  }

 private:
  static constexpr int none = -1;

  struct Arc {
    int from;
    int to;
    int low;  ///< the least height that it returns to, and the next least
    int second_low;
    int nesting = 0;
    int ref = none;
    int side = 1;
    int lowest_arc = none;
    std::size_t stack_bottom = 0;
  };
  struct Interval {
    int low = none;
    int high = none;
    [[nodiscard]] bool empty() const { return low == none && high == none; }
  };
  struct Conflict {
    Interval left;
    Interval right;
  };

  void sort_arcs() {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {},
                      [&](int arc) { return std::tuple(arcs_[arc].from, arcs_[arc].nesting, arc); });
  }

  void orient(int node) {
    const int up = parent_[node];
    for (const int next : graph_[node]) {
      if (height_[next] > height_[node] || (up != none && next == arcs_[up].from)) continue;
      const auto own = static_cast<int>(arcs_.size());
      arcs_.push_back({node, next, height_[next] == none ? height_[node] : height_[next], height_[node]});
      if (height_[next] == none) {
        parent_[next] = own;
        height_[next] = height_[node] + 1;
        orient(next);
      }
      Arc& arc = arcs_[own];
      arc.nesting = 2 * arc.low + (arc.second_low < height_[node] ? 1 : 0);
      if (up == none) continue;
      Arc& above = arcs_[up];
      above.second_low = arc.low < above.low
                             ? std::min(above.low, arc.second_low)
                             : std::min(above.second_low, arc.low > above.low ? arc.low : arc.second_low);
      above.low = std::min(above.low, arc.low);
    }
  }

  bool test(int node) {
    const int up = parent_[node];
    for (int place = first_[node]; place < first_[node + 1]; ++place) {
      const int own = order_[place];
      arcs_[own].stack_bottom = stack_.size();
      if (own != parent_[arcs_[own].to]) {
        arcs_[own].lowest_arc = own;
        stack_.push_back({{}, {own, own}});
      } else if (!test(arcs_[own].to)) {
        return false;
      }
      if (arcs_[own].low >= height_[node]) continue;
      if (place == first_[node]) {
        arcs_[up].lowest_arc = arcs_[own].lowest_arc;
      } else if (!constrain(own, up)) {
        return false;
      }
    }
    if (up != none) drop_returns(up);
    return true;
  }

  [[nodiscard]] bool conflicts(Interval interval, int arc) const {
    return !interval.empty() && arcs_[interval.high].low > arcs_[arc].low;
  }

  void append(Interval& to, Interval more) {
    if (more.empty()) return;
    (to.empty() ? to.high : arcs_[to.low].ref) = more.high;
    to.low = more.low;
  }

  Conflict pop() {
    const Conflict top = stack_.back();
    stack_.pop_back();
    return top;
  }

  bool constrain(int own, int up) {
    Conflict merged;
    while (stack_.size() > arcs_[own].stack_bottom) {
      Conflict next = pop();
      if (!next.left.empty()) std::swap(next.left, next.right);
      if (!next.left.empty()) return false;
      if (arcs_[next.right.low].low > arcs_[up].low) {
        append(merged.right, next.right);
      } else {
        arcs_[next.right.low].ref = arcs_[up].lowest_arc;
      }
    }
    while (!stack_.empty() && (conflicts(stack_.back().left, own) || conflicts(stack_.back().right, own))) {
      Conflict next = pop();
      if (conflicts(next.right, own)) std::swap(next.left, next.right);
      if (conflicts(next.right, own)) return false;
      append(merged.right, next.right);
      append(merged.left, next.left);
    }
    if (!merged.left.empty() || !merged.right.empty()) stack_.push_back(merged);
    return true;
  }

  [[nodiscard]] int lowest(const Conflict& pair) const {
    if (pair.left.empty()) return arcs_[pair.right.low].low;
    return pair.right.empty() ? arcs_[pair.left.low].low
                              : std::min(arcs_[pair.left.low].low, arcs_[pair.right.low].low);
  }

  void trim(Interval& interval, Interval other, int node) {
    while (interval.high != none && arcs_[interval.high].to == node) interval.high = arcs_[interval.high].ref;
    if (interval.high != none || interval.low == none) return;
    arcs_[interval.low].ref = other.low;
    arcs_[interval.low].side = -1;
    interval.low = none;
  }

  /// Drops the arcs that return to the node where the tree's arc `up` begins.
  void drop_returns(int up) {
    const int node = arcs_[up].from;
    while (!stack_.empty() && lowest(stack_.back()) == height_[node]) {
      if (const int low = pop().left.low; low != none) arcs_[low].side = -1;
    }
    if (stack_.empty()) return;
    auto& [left, right] = stack_.back();
    trim(left, right, node);
    trim(right, left, node);
    if (arcs_[up].low < height_[node])
      arcs_[up].ref =
          left.high != none && (right.high == none || arcs_[left.high].low > arcs_[right.high].low)
              ? left.high
              : right.high;
  }

  int sign(int arc) {
    if (const int ref = std::exchange(arcs_[arc].ref, none); ref != none) arcs_[arc].side *= sign(ref);
    return arcs_[arc].side;
  }

  /// `beside` has, for each node, the neighbours that returning arcs go left and right of.
  void insert_arcs(int node, Graph& around, std::vector<Edge>& beside) {
    for (int place = first_[node]; place < first_[node + 1]; ++place) {
      const Arc& arc = arcs_[order_[place]];
      std::vector<int>& there = around[arc.to];
      if (order_[place] == parent_[arc.to]) {
        there.insert(there.begin(), node);
        beside[node] = {arc.to, arc.to};
        insert_arcs(arc.to, around, beside);
      } else if (arc.side == 1) {
        there.insert(std::ranges::find(there, beside[arc.to].second) + 1, node);
      } else {
        there.insert(std::ranges::find(there, std::exchange(beside[arc.to].first, node)), node);
      }
    }
  }

  const Graph& graph_;
  std::vector<int> height_;
  std::vector<int> parent_;  ///< an arc
  std::vector<int> first_;   ///< where each node's arcs begin in `order_`
  std::vector<int> order_;
  std::vector<int> roots_;
  std::vector<Arc> arcs_;
  std::vector<Conflict> stack_;
};

/// Takes the edges in an order, and gives those that would cross. Edges are tested in growing batches.
std::vector<int> left_over(int nodes, const std::vector<Edge>& edges, std::vector<int> order) {
  DisjointSets joined(nodes);
  std::vector<Edge> taken;
  std::erase_if(order, [&](int edge) {
    const bool of_tree = joined.join(edges[edge].first, edges[edge].second);
    if (of_tree) taken.push_back(edges[edge]);
    return of_tree;
  });
  std::vector<int> left;
  for (std::size_t done = 0, batch = 1; done < order.size();) {
    batch = std::min(batch, order.size() - done);
    for (std::size_t i = 0; i < batch; ++i) taken.push_back(edges[order[done + i]]);
    if (is_planar(graph_of(nodes, taken))) {
      done += std::exchange(batch, 2 * batch);
      continue;
    }
    taken.resize(taken.size() - batch);
    if (std::exchange(batch, 1) == 1) left.push_back(order[done++]);
  }
  return left;
}

}  // namespace

Graph graph_of(int nodes, const std::vector<Edge>& edges) {
  Graph graph(nodes);
  for (const auto& [a, b] : edges) {
    graph[a].push_back(b);
    graph[b].push_back(a);
  }
  return graph;
}

std::vector<int> edges_away(const Graph& graph, int from) {
  std::vector<int> away(graph.size(), -1);
  std::vector<int> queue{from};
  away[from] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const int next : graph[queue[i]]) {
      if (away[next] < 0) away[queue.emplace_back(next)] = away[queue[i]] + 1;
    }
  }
  return away;
}

bool is_planar(const Graph& graph) {
  return LeftRight(graph).planar();
}

std::optional<Graph> embed(const Graph& graph) {
  LeftRight test(graph);
  return test.planar() ? std::optional(test.embedding()) : std::nullopt;
}

Faces faces_of(const Graph& embedding) {
  Faces faces{{}, embedding};
  for (std::vector<int>& darts : faces.of_dart) std::ranges::fill(darts, -1);
  for (int first = 0; first < std::ssize(embedding); ++first) {
    for (std::size_t slot = 0; slot < embedding[first].size(); ++slot) {
      if (faces.of_dart[first][slot] >= 0) continue;
      std::vector<int>& walk = faces.walks.emplace_back();
      for (auto [node, out] = std::pair(first, slot); faces.of_dart[node][out] < 0;) {
        faces.of_dart[node][out] = static_cast<int>(faces.walks.size()) - 1;
        walk.push_back(node);
        const std::vector<int>& there = embedding[embedding[node][out]];
        const auto back = static_cast<std::size_t>(std::ranges::find(there, node) - there.begin());
        node = embedding[node][std::exchange(out, (back + 1) % there.size())];
      }
    }
  }
  return faces;
}

std::vector<int> crossing_edges(int nodes, const std::vector<Edge>& edges, int firm) {
  if (is_planar(graph_of(nodes, edges))) return {};
  const auto count = static_cast<int>(edges.size());
  std::vector<int> loose(edges.size() - firm);
  std::iota(loose.begin(), loose.end(), firm);
  Random random(1);
  std::vector<int> best;
  for (int round = 0; round <= 400'000 / (count * count) && best.size() != 1; ++round) {
    std::vector<int> order(firm);
    std::iota(order.begin(), order.end(), 0);
    order.insert(order.end(), loose.rbegin(), loose.rend());
    if (std::vector<int> left = left_over(nodes, edges, order); round == 0 || left.size() < best.size())
      best = std::move(left);
    random.shuffle(loose);
  }
  std::ranges::sort(best);
  return best;
}

}  // namespace warren::packing
