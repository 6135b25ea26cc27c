#include "core/flow/join.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "core/base/disjoint_sets.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/flow/flow.hpp"
#include "core/model/details.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

using FlowEdges = std::vector<FlowEdge>;
using NodeIds = std::set<std::string, std::less<>>;

/// What a player meets at an edge, its direction aside. A door and an opening are alike.
using Barrier = std::tuple<DoorKind, Things, bool>;
Barrier barrier_of(const FlowEdge& edge) {
  return {edge.kind == DoorKind::open ? DoorKind::door : edge.kind, edge.needs, edge.secret};
}
bool has_barrier(const FlowEdge& edge) {
  return barrier_of(edge) != barrier_of({});
}
bool lead_opposite_ways(const FlowEdge& a, const FlowEdge& b) {
  return a.one_way && b.one_way && a.from != b.from;
}

void add_text(std::string& text, const std::string& more, const std::string& separator) {
  if (more.empty() || (separator + text + separator).find(separator + more + separator) != std::string::npos)
    return;
  text += (text.empty() ? "" : separator) + more;
}

bool contradict(const Fields& a, const Fields& b) {
  return std::ranges::any_of(b, [&](const Field& field) {
    const auto same = std::ranges::find(a, field.name, &Field::name);
    return same != a.end() && *same != field;
  });
}

/// Gives a door all that another between the same nodes has. False, with no change, if it cannot hold that.
bool absorb(FlowEdge& door, const FlowEdge& other) {
  const bool stairs = door.kind == DoorKind::exit || other.kind == DoorKind::exit;
  if ((has_barrier(door) && has_barrier(other) && barrier_of(door) != barrier_of(other)) ||
      (stairs && (door.shortcut || other.shortcut)) || lead_opposite_ways(door, other) ||
      contradict(door.details.properties, other.details.properties) ||
      (door.odds != EdgeOdds{} && other.odds != EdgeOdds{}))
    return false;
  if (other.odds != EdgeOdds{}) door.odds = other.odds;
  if (door.kind == DoorKind::door || has_barrier(other))
    std::tie(door.kind, door.needs, door.secret) = std::tie(other.kind, other.needs, other.secret);
  door.shortcut = (door.shortcut || other.shortcut) && !is_one_way(door) && !is_one_way(other);
  if (other.one_way) std::tie(door.from, door.to, door.one_way) = std::tuple(other.from, other.to, true);
  if (door.passage == Passage::any) door.passage = other.passage;
  add_text(door.details.name, other.details.name, " / ");
  add_text(door.details.note, other.details.note, "\n");
  add_missing(door.details.properties, other.details.properties);
  add_missing(door.details.unknown, other.details.unknown);
  return true;
}

/// Adds an edge, or lets one that a player passes on the same terms stand for it. False if its nodes are
/// joined on other terms.
bool add_directly(Flow& flow, const FlowEdge& edge) {
  const int place = edge_between(flow, edge.from, edge.to);
  if (place < 0) {
    flow.edges.push_back(edge);
    return true;
  }
  FlowEdge& twin = flow.edges[place];
  return barrier_of(twin) == barrier_of(edge) && twin.one_way == edge.one_way &&
         twin.shortcut == edge.shortcut && twin.odds == edge.odds && absorb(twin, edge);
}

void require_space(std::size_t nodes, std::size_t edges) {
  if (nodes > limits::flow_nodes)
    fail("The flow would have more than {} nodes, which is the limit.", limits::flow_nodes);
  if (edges > limits::flow_edges)
    fail("The flow would have more than {} edges, which is the limit.", limits::flow_edges);
}

/// As few doors as can hold what some edges between two nodes say, in a row from `from` to `to`. The last has
/// the direction, so that nobody is caught between two of them.
FlowEdges doors_in_a_row(const FlowEdges& edges) {
  const auto directed = std::ranges::find_if(edges, &FlowEdge::one_way);
  const FlowEdge& leading = directed != edges.end() ? *directed : edges[0];
  FlowEdges doors;
  for (FlowEdge edge : edges) {
    std::tie(edge.from, edge.to, edge.one_way, edge.shortcut) =
        std::tuple(leading.from, leading.to, false, false);
    if (std::ranges::none_of(doors, [&](FlowEdge& door) { return absorb(door, edge); }))
      doors.push_back(std::move(edge));
    require_space(doors.size(), 0);
  }
  const bool shortcut = leading.one_way && std::ranges::none_of(edges, is_one_way<FlowEdge>);
  if (shortcut && doors.back().kind == DoorKind::exit) doors.push_back({leading.from, leading.to});
  doors.back().one_way = leading.one_way;
  doors.back().shortcut = shortcut;
  return doors;
}

void add_row(Flow& flow, FlowEdges doors) {
  const FlowEdge plain{doors[0].from, doors[0].to};
  if (doors.size() == 1 && add_directly(flow, doors[0])) return require_space(0, flow.edges.size());
  if (doors.size() == 1) doors.insert(doors.begin(), plain);
  require_space(flow.nodes.size() + doors.size() - 1, flow.edges.size() + doors.size());
  const Point start = flow.nodes[node_index(flow, plain.from)].at;
  const Point across = flow.nodes[node_index(flow, plain.to)].at - start;
  const auto count = static_cast<int>(doors.size());
  for (int door = 1; door < count; ++door) {
    const std::string wish = plain.from + "+" + plain.to;
    const std::string id = node_index(flow, wish) < 0 ? wish : stand_in_id(flow, wish);
    flow.nodes.push_back({.id = id,
                          .kind = RoomKind::corridor,
                          .at = start + Point{across.x * door / count, across.y * door / count}});
    doors[door - 1].to = doors[door].from = id;
  }
  append_all(flow.edges, doors);
}

/// `edges` are between the same two nodes.
void add_repeated(Flow& flow, FlowEdges edges) {
  const auto leaving = [&](const std::string& node) {
    return filtered(edges, [&](const FlowEdge& edge) { return !edge.one_way || edge.from == node; });
  };
  const FlowEdges there = leaving(edges[0].from);
  const FlowEdges back = leaving(edges[0].to);
  if (there.size() < edges.size() && back.size() < edges.size()) {
    const auto barriers = [](const FlowEdges& way) {
      std::set<Barrier> found{barrier_of({})};
      for (const FlowEdge& edge : way) found.insert(barrier_of(edge));
      return found;
    };
    if (barriers(there) != barriers(back)) {
      add_row(flow, doors_in_a_row(there));
      return add_row(flow, doors_in_a_row(back));
    }
    for (FlowEdge& edge : edges) edge.one_way = edge.shortcut = false;
  }
  add_row(flow, doors_in_a_row(edges));
}

bool ends_at(const FlowEdge& edge, const std::string& id) {
  return edge.from == id || edge.to == id;
}
const std::string& far_end_of(const FlowEdge& edge, const std::string& id) {
  return edge.from == id ? edge.to : edge.from;
}

void erase_node(Flow& flow, const std::string& id) {
  std::erase_if(flow.edges, [&](const FlowEdge& edge) { return ends_at(edge, id); });
  std::erase_if(flow.nodes, [&](const FlowNode& node) { return node.id == id; });
}

/// Joins the neighbours of a node with two edges, if a player could pass between them. False if one edge
/// cannot take the place of the two.
bool bridge(Flow& flow, const std::string& id) {
  FlowEdges halves = filtered(flow.edges, [&](const FlowEdge& edge) { return ends_at(edge, id); });
  if (halves[0].to != id) std::swap(halves[0], halves[1]);
  FlowEdges whole = halves;
  for (const int half : {0, 1})
    (whole[half].from == id ? whole[half].from : whole[half].to) = far_end_of(halves[1 - half], id);
  if (whole[0].from == whole[0].to || lead_opposite_ways(whole[0], whole[1])) return true;
  // Two locks in a row use up two keys.
  const auto spends = [&](const FlowEdge& half) {
    return std::ranges::find_first_of(half.needs, flow.used_up) != half.needs.end();
  };
  if (std::ranges::all_of(halves, spends)) return false;
  for (const int first : {0, 1}) {
    FlowEdge joined = whole[first];
    // An edge that is turned round would meet a chain at its other end.
    const auto meets_alike = [&](const FlowEdge& half) {
      const std::string& end = far_end_of(half, id);
      const int node = node_index(flow, end);
      return node < 0 || flow.nodes[node].rooms.max == 1 || (half.from == end) == (joined.from == end);
    };
    if (absorb(joined, whole[1 - first]) && std::ranges::all_of(halves, meets_alike))
      return add_directly(flow, joined);
  }
  return false;
}

/// Erases each group of adjoining nodes among `leaving` that no way leads through.
void erase_dead_ends(Flow& flow, NodeIds& leaving) {
  std::map<std::string, int> places;
  for (const std::string& id : leaving) places.emplace(id, static_cast<int>(places.size()));
  DisjointSets groups(places.size());
  for (const FlowEdge& edge : flow.edges) {
    if (places.contains(edge.from) && places.contains(edge.to))
      groups.join(places[edge.from], places[edge.to]);
  }
  std::vector<NodeIds> neighbours(places.size());
  for (const FlowEdge& edge : flow.edges) {
    if (places.contains(edge.from) == places.contains(edge.to)) continue;
    const std::string& inner = places.contains(edge.from) ? edge.from : edge.to;
    neighbours[groups.of(places[inner])].insert(far_end_of(edge, inner));
  }
  for (const auto& [id, place] : places) {
    if (neighbours[groups.of(place)].size() > 1) continue;
    erase_node(flow, id);
    leaving.erase(id);
  }
}

/// The node to erase next: a dead end, or else one that has now been bridged, or else a junction. In that
/// order the most ways survive.
std::optional<std::string> next_to_erase(Flow& flow, const NodeIds& leaving) {
  std::map<std::string_view, int> counts;
  for (const FlowEdge& edge : flow.edges) {
    ++counts[edge.from];
    ++counts[edge.to];
  }
  std::vector<std::pair<int, std::string>> by_edges;
  for (const std::string& id : leaving) by_edges.emplace_back(counts[id], id);
  std::ranges::sort(by_edges);
  for (const auto& [edges, id] : by_edges) {
    if (edges != 2 || bridge(flow, id)) return id;
  }
  return std::nullopt;
}

}  // namespace

int edge_between(const Flow& flow, std::string_view a, std::string_view b) {
  const auto found = std::ranges::find_if(flow.edges, [&](const FlowEdge& edge) {
    return (edge.from == a && edge.to == b) || (edge.from == b && edge.to == a);
  });
  return found == flow.edges.end() ? -1 : static_cast<int>(found - flow.edges.begin());
}

void add_edges(Flow& flow, const std::vector<FlowEdge>& edges) {
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> places;
  std::vector<FlowEdges> ways;
  for (const FlowEdge& edge : edges) {
    if (edge.from == edge.to) continue;
    const auto [place, is_new] = places.emplace(std::minmax(edge.from, edge.to), ways.size());
    if (is_new) ways.emplace_back();
    ways[place->second].push_back(edge);
  }
  for (FlowEdges& way : ways) {
    if (const int own = edge_between(flow, way[0].from, way[0].to); own >= 0) {
      way.insert(way.begin(), flow.edges[own]);
      flow.edges.erase(flow.edges.begin() + own);
    }
    add_repeated(flow, std::move(way));
  }
}

void add_other_way(Flow& flow, const FlowEdge& edge) {
  if (edge.from != edge.to) add_row(flow, doors_in_a_row({edge}));
}

std::string stand_in_id(const Flow& flow, std::string id) {
  id += '\'';
  while (node_index(flow, id) >= 0) id += '\'';
  return id;
}

std::vector<std::string> take_out(Flow& flow, const std::vector<std::string>& ids) {
  NodeIds leaving(ids.begin(), ids.end());
  std::erase_if(flow.edges, [&](const FlowEdge& edge) {
    return !passable(edge.kind) && (leaving.contains(edge.from) || leaving.contains(edge.to));
  });
  erase_dead_ends(flow, leaving);
  while (const auto id = leaving.empty() ? std::nullopt : next_to_erase(flow, leaving)) {
    erase_node(flow, *id);
    leaving.erase(*id);
  }
  std::vector<std::string> small_rooms;
  for (const std::string& id : leaving) {
    const std::string small = small_rooms.emplace_back(stand_in_id(flow, id));
    FlowNode& node = flow.nodes[node_index(flow, id)];
    node = {.id = small, .kind = RoomKind::corridor, .at = node.at};
    for (FlowEdge& edge : flow.edges) {
      if (ends_at(edge, id)) (edge.from == id ? edge.from : edge.to) = small;
    }
  }
  return small_rooms;
}

}  // namespace warren
