#include "core/flow/unfold.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/base/disjoint_sets.hpp"
#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/join.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Locked, secret and one-way edges cannot be stairs, so they are spared if the first choice has one.
void choose_stairs(Unfolded& flow) {
  std::vector<int> order(flow.edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](int edge) { return flow.edges[edge].kind == DoorKind::exit; });
  const auto special = [&](int edge) { return is_special(flow.edges[edge]); };
  const auto crossing = [&](int firm) {
    std::vector<packing::Edge> edges(order.size());
    for (std::size_t i = 0; i < order.size(); ++i)
      edges[i] = std::minmax(flow.ends[order[i]].first, flow.ends[order[i]].second);
    std::vector<int> cut = packing::crossing_edges(static_cast<int>(flow.nodes.size()), edges, firm);
    for (int& place : cut) place = order[place];
    return cut;
  };
  std::vector<int> cut = crossing(0);
  if (std::ranges::any_of(cut, special))
    cut = crossing(static_cast<int>(std::ranges::stable_partition(order, special).begin() - order.begin()));
  for (const int edge : cut) {
    FlowEdge& chosen = flow.edges[edge];
    if (special(edge)) {
      fail_with(code::impossible_recipe,
                "The flow cannot lie flat, and stairs cannot be locked, secret or one-way. Make the edge "
                "from {} to {} a plain one.",
                in_quotes(chosen.from), in_quotes(chosen.to));
    }
    chosen.kind = DoorKind::exit;
  }
}

/// Whether a kept door leads from a chain's last kept room to a node that follows the chain.
bool leads_on(const Flow& flow, const Plan& kept, const std::string& chain) {
  return std::ranges::any_of(
      flow.edges, [&](const FlowEdge& edge) { return edge.from == chain && !doors_of(kept, edge).empty(); });
}

}  // namespace

Flow without_nodes(Flow flow, const std::vector<std::string>& ids) {
  if (ids.empty()) return flow;
  take_out(flow, ids);

  DisjointSets joined(flow.nodes.size());
  for (const FlowEdge& edge : flow.edges) joined.join(node_index(flow, edge.from), node_index(flow, edge.to));
  const int start = place_with(flow.nodes, role::start, &FlowNode::role);
  Flow left;
  for (int node = 0; node < std::ssize(flow.nodes); ++node) {
    if (joined.of(node) == joined.of(start)) left.nodes.push_back(flow.nodes[node]);
  }
  left.edges = filtered(flow.edges, [&](const FlowEdge& edge) { return node_index(left, edge.from) >= 0; });
  return left;
}

Unfolded unfold(const Flow& whole, std::uint64_t seed, const Plan& kept) {
  std::map<std::string, int, std::less<>> pinned;  // the rooms that each chain needs for its kept ones
  for (const Room& room : kept.rooms) pinned[room.node] = std::max(pinned[room.node], room.node_place + 1);
  std::vector<std::string> absent;
  for (const FlowNode& node : whole.nodes) {
    if (pinned.contains(node.id) || node.chance.millionths == Chance::certain) continue;
    if (pinned.contains(stand_in_id(whole, node.id)) ||
        !Random(seed, "chance of " + node.id, 0).happens(node.chance))
      absent.push_back(node.id);
  }
  const Flow fewer = absent.empty() ? Flow{} : without_nodes(whole, absent);
  const Flow& flow = !absent.empty() && is_playable(fewer) ? fewer : whole;

  Unfolded made;
  std::map<std::string_view, packing::Edge> chains;
  for (const FlowNode& node : flow.nodes) {
    const bool ends_at_pin =
        node.rooms.min < node.rooms.max && pinned.contains(node.id) && leads_on(flow, kept, node.id);
    const int drawn =
        ends_at_pin ? node.rooms.min : Random(seed, "rooms of " + node.id, 0).within(node.rooms);
    const int count =
        std::min(node.rooms.max, pinned.contains(node.id) ? std::max(drawn, pinned[node.id]) : drawn);
    const auto first = static_cast<int>(made.nodes.size());
    chains[node.id] = {first, first + count - 1};
    for (int place = 0; place < count; ++place) {
      FlowNode& room = made.nodes.emplace_back(node);
      made.places.push_back(place);
      if (place + 1 < count) room.keys.clear();
      const bool at_end = node.role == role::boss || node.role == role::exit;
      if ((node.role == role::start && place > 0) || (at_end && place + 1 < count)) room.role.clear();
      if (place == 0) continue;
      made.edges.push_back({node.id, node.id});
      made.ends.emplace_back(first + place - 1, first + place);
    }
  }
  for (const FlowEdge& edge : flow.edges) {
    made.edges.push_back(edge);
    made.ends.emplace_back(chains[edge.from].second, chains[edge.to].first);
  }
  choose_stairs(made);
  return made;
}

bool same_ground(const FlowNode& a, const FlowNode& b, bool roles_matter) {
  const auto ground = [](const FlowNode& node) {
    return std::tie(node.id, node.width, node.height, node.templates, node.kind, node.shape);
  };
  return ground(a) == ground(b) && (!roles_matter || a.role == b.role);
}

bool same_ground(const FlowEdge& a, const FlowEdge& b) {
  return a.passage == b.passage && (a.kind == DoorKind::exit) == (b.kind == DoorKind::exit);
}

bool same_ground(const Unfolded& a, const Unfolded& b, bool roles_matter) {
  const auto nodes_alike = [&](const FlowNode& x, const FlowNode& y) {
    return same_ground(x, y, roles_matter);
  };
  const auto edges_alike = [](const FlowEdge& x, const FlowEdge& y) { return same_ground(x, y); };
  const auto of_ends = [](packing::Edge ends) { return packing::Edge(std::minmax(ends.first, ends.second)); };
  return std::ranges::equal(a.nodes, b.nodes, nodes_alike) &&
         std::ranges::equal(a.edges, b.edges, edges_alike) &&
         std::ranges::equal(a.ends, b.ends, {}, of_ends, of_ends);
}

}  // namespace warren
