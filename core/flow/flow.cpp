#include "core/flow/flow.hpp"

#include <algorithm>
#include <limits>

#include "core/base/disjoint_sets.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/packing/sketch.hpp"

namespace warren {

int node_index(const Flow& flow, std::string_view id) {
  const auto found = std::ranges::find(flow.nodes, id, &FlowNode::id);
  return found == flow.nodes.end() ? -1 : static_cast<int>(found - flow.nodes.begin());
}

std::string node_title(const FlowNode& node) {
  if (!node.details.name.empty()) return node.details.name;
  return node.role.empty() ? node.id : capitalized(node.role);
}

bool is_special(const FlowEdge& edge) {
  return edge.one_way || edge.kind == DoorKind::locked || edge.kind == DoorKind::secret;
}

bool add_edge(Flow& flow, FlowEdge edge) {
  if (edge.from == edge.to) return false;
  const auto twin = std::ranges::find_if(flow.edges, [&](const FlowEdge& old) {
    return std::minmax(old.from, old.to) == std::minmax(edge.from, edge.to);
  });
  if (twin == flow.edges.end()) {
    flow.edges.push_back(std::move(edge));
    return true;
  }
  // What either says of the door holds, but two that lead opposite ways make a way for both.
  if (twin->one_way && edge.one_way && twin->from != edge.from) {
    twin->one_way = false;
  } else if (edge.one_way && !twin->one_way) {
    std::tie(twin->from, twin->to, twin->one_way) = std::tuple(edge.from, edge.to, true);
  }
  if (twin->kind == DoorKind::door) std::tie(twin->kind, twin->key) = std::pair(edge.kind, edge.key);
  if (twin->passage == Passage::any) twin->passage = edge.passage;
  if (twin->details == Details{}) twin->details = edge.details;
  return true;
}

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
  constexpr int size = 8;
  const packing::Sketcher sketcher(packing::graph_of(count, edges), std::vector(count, size));
  Random random(1);
  std::vector<Point> best;
  int least = std::numeric_limits<int>::max();
  for (int tries = 0; tries < (count > 100 ? 1 : 12) && least > 0; ++tries) {
    std::vector<Point> sketch = sketcher.free_hand(std::vector<std::optional<Point>>(count), random);
    const int crossings = sketcher.crossings(sketch);
    if (crossings < least) best = std::move(sketch);
    least = std::min(least, crossings);
  }
  sketcher.square_up(best, random);
  Rect box;
  for (const Point point : best) box = enclosing(box, tile_rect(point));
  // Names are wide, so it stands upright, with the first node in the upper half.
  const int first = box.w > box.h ? best[0].x : best[0].y;
  for (int node = 0; node < count; ++node) {
    const Point p = (box.w > box.h ? Point{best[node].y, best[node].x} : best[node]) *
                    (first > 0 ? -node_spacing : node_spacing);
    constexpr int unit = size * packing::Sketcher::fine;
    flow.nodes[node].at = Point{floor_div(p.x * 5 / 4, unit * 10), floor_div(p.y * 3 / 4, unit * 10)} * 10;
  }
}

}  // namespace warren
