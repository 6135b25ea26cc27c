#pragma once

#include <algorithm>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/generate/draft/draft.hpp"

namespace warren {

/// The level as a tree from the start. A door on no loop is a gate: all that lies below it lies behind it.
struct GateTree {
  std::vector<int> order;           ///< parents before children
  std::vector<RoomGraph::Link> up;  ///< to the parent
  std::vector<char> gate;           ///< whether `up` is one
  std::vector<int> rank;            ///< its place in `order`, or -1

  explicit GateTree(const RoomGraph& graph)
      : up(graph.size(), {-1, -1, DoorKind::open}), gate(graph.size()), rank(graph.size(), -1) {
    std::vector<std::pair<int, RoomGraph::Link>> stack{{graph.start(), up[0]}};
    while (!stack.empty()) {
      const auto [node, parent] = stack.back();
      stack.pop_back();
      if (rank[node] >= 0) continue;
      rank[node] = static_cast<int>(order.size());
      order.push_back(node);
      up[node] = parent;
      for (const RoomGraph::Link link : graph.links(node))
        stack.push_back({link.node, {node, link.door, link.kind}});
    }
    std::vector<int> highest = rank;  // the earliest node that each subtree has a door to
    for (auto node = order.rbegin(); *node != graph.start(); ++node) {
      for (const RoomGraph::Link link : graph.links(*node)) {
        if (link.door != up[*node].door) highest[*node] = std::min(highest[*node], rank[link.node]);
      }
      gate[*node] = highest[*node] == rank[*node] ? 1 : 0;
      highest[up[*node].node] = std::min(highest[up[*node].node], highest[*node]);
    }
  }
};

/// What the placing of locks and of their keys knows of a level, by node.
struct Gates {
  GateTree tree;
  std::vector<char> leads_to_boss;
  std::vector<char> hidden;  ///< behind a secret door
};

/// Plays the level, and wherever a lock without a key bars the way, lays that key in what lies open.
std::optional<Setback> place_keys(Draft& draft, const Gates& gates, Random& random);

}  // namespace warren
