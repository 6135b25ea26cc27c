#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/generate/draft/draft.hpp"

namespace warren {

/// The level as a tree from the start. A door on no loop is a gate: all that lies below it lies behind it.
struct GateTree {
  std::vector<int> order;           ///< parents before children
  std::vector<RoomGraph::Link> up;  ///< to the parent
  std::vector<char> gate;           ///< whether `up` is a gate
  std::vector<int> rank;            ///< the node's place in `order`, or -1
  std::vector<char> leads_to_boss;
  std::vector<char> hidden;  ///< every way to it has a secret door

  explicit GateTree(const RoomGraph& graph)
      : up(graph.size(), {-1, -1, DoorKind::open}),
        gate(graph.size()),
        rank(graph.size(), -1),
        leads_to_boss(graph.size()),
        hidden(graph.size(), 1) {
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
    for (int node = graph.nearest_boss(graph.rooms_away(graph.start())); node >= 0; node = up[node].node)
      leads_to_boss[node] = 1;
    hidden[graph.start()] = 0;
    std::vector<int> known{graph.start()};
    for (std::size_t i = 0; i < known.size(); ++i) {
      for (const RoomGraph::Link link : graph.links(known[i])) {
        if (link.kind != DoorKind::secret && std::exchange(hidden[link.node], 0) != 0)
          known.push_back(link.node);
      }
    }
  }
};

/// Plays the level, and wherever a lock without a key bars the way, lays that key in what lies open.
std::optional<Setback> place_keys(Draft& draft, const GateTree& tree, Random& random);
/// A key as generators lay it, on a free tile of a room.
Marker new_key(Draft& draft, const Room& home, const std::string& name);

}  // namespace warren
