#include "core/flow/unfold.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/vary.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Edges that are more than a plain door are spared if the first choice has one. Bars and shortcuts cannot be
/// stairs at all.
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
    if (chosen.shortcut || !passable(chosen.kind)) {
      fail_with(
          code::impossible_recipe,
          "The flow cannot lie flat, and stairs cannot be bars or a shortcut. Make the edge from {} to {} a "
          "plain one.",
          in_quotes(chosen.from), in_quotes(chosen.to));
    }
    chosen.secret = hides(chosen.kind);
    chosen.kind = DoorKind::exit;
  }
}

Things on_floor(const Flow& flow, Things things, std::string_view mark) {
  for (std::string& thing : things) thing = name_on_floor(flow, thing, mark);
  std::ranges::sort(things);
  return things;
}

/// Whether a kept door leads from a chain's last kept room to a node that follows the chain.
bool leads_on(const Flow& flow, const Plan& kept, const std::string& chain) {
  return std::ranges::any_of(
      flow.edges, [&](const FlowEdge& edge) { return edge.from == chain && !doors_of(kept, edge).empty(); });
}

}  // namespace

Unfolded unfold(const Flow& whole, std::uint64_t seed, const Plan& kept, std::string_view mark) {
  std::map<std::string, int, std::less<>> pinned;  // the rooms that each chain needs for its kept ones
  for (const Room& room : kept.rooms) pinned[room.node] = std::max(pinned[room.node], room.node_place + 1);
  const Flow flow = vary(whole, seed, kept);
  if (has_choices(whole) && !is_playable(flow))
    fail_with(code::impossible_recipe,
              "The flow's chances and patterns gave this seed nothing that can be played.");
  // A thing's name does not depend on the nodes that a seed leaves out.
  const Flow& naming = has_choices(whole) ? flow : whole;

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
      room.gives = place + 1 < count ? Things() : on_floor(naming, node.gives, mark);
      const bool at_end = node.role == role::boss || node.role == role::exit;
      if ((node.role == role::start && place > 0) || (at_end && place + 1 < count)) room.role.clear();
      if (place == 0) continue;
      made.edges.push_back({node.id, node.id});
      made.ends.emplace_back(first + place - 1, first + place);
    }
  }
  for (const FlowEdge& edge : flow.edges) {
    made.edges.emplace_back(edge).needs = on_floor(naming, edge.needs, mark);
    made.ends.emplace_back(chains[edge.from].second, chains[edge.to].first);
  }
  for (const auto& [name, list] : thing_lists) made.things.*list = on_floor(naming, naming.*list, mark);
  choose_stairs(made);
  return made;
}

bool has_hall(const FlowNode& node) {
  return node.role == role::boss && node.kind == RoomKind::room && node.width == Range{} &&
         node.height == Range{};
}

bool same_ground(const FlowNode& a, const FlowNode& b, bool roles_matter) {
  const auto ground = [](const FlowNode& node) {
    return std::tie(node.id, node.width, node.height, node.templates, node.kind, node.shape);
  };
  return ground(a) == ground(b) && has_hall(a) == has_hall(b) && (!roles_matter || a.role == b.role);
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
