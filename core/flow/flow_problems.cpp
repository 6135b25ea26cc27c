#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/analyze/keys.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

using FlowProblems = std::vector<FlowProblem>;

/// As the graph shows it. Several nodes may have a role, so that comes with the id.
std::string named(const FlowNode& node) {
  const bool by_role = node.details.name.empty() && !node.role.empty() && node.role != node.id;
  return in_quotes(node_title(node)) + (by_role ? fmt::format(" (node {})", node.id) : "");
}

/// A flow as rooms and doors without floors, for what analyses those. Each list is in the flow's order.
struct Mockup {
  Plan plan;
  std::vector<int> homes;

  explicit Mockup(const Flow& flow) {
    std::map<std::string_view, Id> rooms;
    std::map<std::string_view, Id> keys;
    for (const FlowNode& node : flow.nodes) {
      for (const std::string& key : node.keys) {
        homes.push_back(static_cast<int>(plan.rooms.size()));
        keys[key] = plan.markers.emplace_back(Marker{next_id(plan.markers)}).id;
      }
      rooms[node.id] = plan.rooms.emplace_back(Room{.id = next_id(plan.rooms), .role = node.role}).id;
    }
    for (const FlowEdge& edge : flow.edges) {
      plan.doors.push_back({.id = next_id(plan.doors),
                            .kind = edge.kind,
                            .rooms = {rooms[edge.from], rooms[edge.to]},
                            .key = keys[edge.key],
                            .one_way = edge.one_way});
    }
  }
};

std::string node_fault(const FlowNode& node, const std::vector<Template>& templates, int doors) {
  for (const Range size : {node.width, node.height}) {
    if (size != Range{} && (size.min < 1 || size.min > size.max || size.max > limits::flow_room_side))
      return fmt::format("has a size that is not within 1..{}", limits::flow_room_side);
  }
  if (node.rooms.min < 1 || node.rooms.min > node.rooms.max || node.rooms.max > limits::flow_rooms)
    return fmt::format("has a number of rooms that is not within 1..{}", limits::flow_rooms);
  if (node.role == role::start && node.chance.millionths < Chance::certain)
    return "is the start, and so cannot be left to chance";
  std::size_t spots = 0;
  for (const std::string& name : node.templates) {
    const Template* found = find_named(templates, name);
    if (found == nullptr) return fmt::format("takes the template {}, which is not in use", in_quotes(name));
    spots = std::max(spots, found->spots.size());
  }
  if (!node.templates.empty() && std::cmp_less(spots, doors))
    return fmt::format("needs {} doors, and its templates have at most {}", doors,
                       counted(static_cast<int>(spots), "door spot"));
  return "";
}

void check_nodes(const Flow& flow, const std::vector<Template>& templates, FlowProblems& problems) {
  std::map<std::string_view, std::array<int, 2>> doors;  // that lead in and out
  for (const FlowEdge& edge : flow.edges) {
    ++doors[edge.to][0];
    ++doors[edge.from][1];
  }
  std::set<std::string_view> ids;
  std::set<std::string_view> keys;
  std::vector<int> starts;
  std::int64_t rooms = 0;
  for (int place = 0; place < std::ssize(flow.nodes); ++place) {
    const FlowNode& node = flow.nodes[place];
    const auto [in, out] = doors[node.id];
    std::string fault = node_fault(node, templates, node.rooms.min > 1 ? 1 + std::max(in, out) : in + out);
    if (node.id.empty() || !ids.insert(node.id).second) fault = "needs an id of its own";
    for (const std::string& key : node.keys) {
      if (key.empty() || !keys.insert(key).second)
        fault = fmt::format("holds the key {}, and each key needs a name of its own", in_quotes(key));
    }
    if (!fault.empty())
      problems.push_back({Severity::error, fmt::format("The node {} {}.", named(node), fault), {place}});
    if (node.role == role::start) starts.push_back(place);
    rooms += node.rooms.max;
  }
  if (starts.size() != 1)
    problems.push_back({Severity::error,
                        starts.empty()
                            ? "No node has the role start."
                            : fmt::format("{} nodes have the role start; a level has one.", starts.size()),
                        starts});
  if (rooms > limits::flow_rooms)
    problems.push_back(
        {Severity::error, fmt::format("The flow's chains come to as many as {} rooms; the limit is {}.",
                                      rooms, limits::flow_rooms)});
}

void check_edges(const Flow& flow, FlowProblems& problems) {
  std::set<std::pair<int, int>> pairs;
  for (int place = 0; place < std::ssize(flow.edges); ++place) {
    const FlowEdge& edge = flow.edges[place];
    const int a = node_index(flow, edge.from);
    const int b = node_index(flow, edge.to);
    const auto holds_it = [&](const FlowNode& node) { return has_item(node.keys, edge.key); };
    std::string fault;
    if (edge.kind == DoorKind::locked && std::ranges::none_of(flow.nodes, holds_it))
      fault = edge.key.empty() ? "is locked, and has no key"
                               : fmt::format("needs the key {}, which lies in no node", in_quotes(edge.key));
    if (!passable(edge.kind) || (edge.kind == DoorKind::exit && edge.one_way))
      fault = "has to be a door, or stairs that lead both ways";
    if (a == b || !pairs.insert(std::minmax(a, b)).second) fault = "joins nodes that are joined already";
    if (a < 0 || b < 0) fault = "names a node that is not there";
    if (fault.empty()) continue;
    problems.push_back(
        {Severity::error,
         fmt::format("The edge from {} to {} {}.", a < 0 ? in_quotes(edge.from) : named(flow.nodes[a]),
                     b < 0 ? in_quotes(edge.to) : named(flow.nodes[b]), fault),
         {},
         {place}});
  }
}

/// The first lock that stays shut, or else what is cut off.
std::optional<FlowProblem> reach_problem(const Flow& flow, const Mockup& mockup) {
  const RoomGraph graph(mockup.plan);
  const std::vector<int> wave = unlock_order(mockup.plan, graph, mockup.homes).wave;
  FlowProblem problem{Severity::error};
  for (int node = 0; node < graph.size(); ++node) {
    if (wave[node] < 0) problem.nodes.push_back(node);
  }
  if (problem.nodes.empty()) return std::nullopt;
  const std::vector<int> away = graph.doors_away(graph.start());
  for (const int node : problem.nodes) {
    for (const RoomGraph::Link link : graph.links(node)) {
      const Id key = mockup.plan.doors[link.door].key;
      if (wave[link.node] < 0 || link.only_out || link.kind != DoorKind::locked || key == 0 ||
          away[mockup.homes[key - 1]] < 0)
        continue;
      const int home = mockup.homes[key - 1];
      Plan opened = mockup.plan;
      opened.doors[link.door].kind = DoorKind::door;
      const bool behind_it = unlock_order(opened, RoomGraph(opened), mockup.homes).wave[home] >= 0;
      return FlowProblem{
          Severity::error,
          fmt::format("The lock between {} and {} cannot be opened: its key {} lies behind {} lock, in {}.",
                      named(flow.nodes[link.node]), named(flow.nodes[node]),
                      in_quotes(flow.edges[link.door].key), behind_it ? "this same" : "another",
                      named(flow.nodes[home])),
          {home},
          {link.door}};
    }
  }
  const std::string others =
      problem.nodes.size() == 1 ? "" : fmt::format(" and {} more", problem.nodes.size() - 1);
  problem.message = fmt::format("The node {}{} cannot be reached from the start.",
                                named(flow.nodes[problem.nodes[0]]), others);
  return problem;
}

void check_chances(const Flow& flow, FlowProblems& problems) {
  for (int place = 0; place < std::ssize(flow.nodes); ++place) {
    const FlowNode& node = flow.nodes[place];
    if (node.chance.millionths == Chance::certain || node.keys.empty() ||
        is_playable(without_nodes(flow, {node.id})))
      continue;
    problems.push_back(
        {Severity::error,
         fmt::format("The node {} holds a key that is needed, and so cannot be left to chance.", named(node)),
         {place}});
  }
}

FlowProblems flow_errors(const Flow& flow, const std::vector<Template>& templates) {
  if (flow.nodes.empty()) return {{Severity::error, "The flow has no nodes."}};
  if (std::ssize(flow.nodes) > limits::flow_nodes || std::ssize(flow.edges) > limits::flow_edges)
    return {{Severity::error,
             fmt::format("The flow has {} nodes and {} edges; the limits are {} and {}.", flow.nodes.size(),
                         flow.edges.size(), limits::flow_nodes, limits::flow_edges)}};
  FlowProblems problems;
  check_nodes(flow, templates, problems);
  check_edges(flow, problems);
  if (!problems.empty()) return problems;
  if (const auto problem = reach_problem(flow, Mockup(flow))) return {*problem};
  check_chances(flow, problems);
  return problems;
}

}  // namespace

bool is_playable(const Flow& flow) {
  const Mockup mockup(flow);
  const auto has_key = [](const Door& door) { return door.kind != DoorKind::locked || door.key != 0; };
  return std::ranges::all_of(mockup.plan.doors, has_key) && !reach_problem(flow, mockup);
}

std::vector<int> unlock_waves(const Flow& flow) {
  const Mockup mockup(flow);
  return unlock_order(mockup.plan, RoomGraph(mockup.plan), mockup.homes).wave;
}

std::vector<FlowProblem> flow_problems(const Flow& flow, const std::vector<Template>& templates) {
  FlowProblems problems = flow_errors(flow, templates);
  if (!problems.empty()) return problems;
  const Mockup mockup(flow);
  for (const int node : find_traps(mockup.plan, RoomGraph(mockup.plan), mockup.homes))
    problems.push_back(
        {Severity::warning,
         fmt::format("A player who takes the one-way door into {} may be unable to finish the level.",
                     named(flow.nodes[node])),
         {node}});
  return problems;
}

void require_playable(const Flow& flow, const std::vector<Template>& templates) {
  if (const FlowProblems problems = flow_errors(flow, templates); !problems.empty())
    fail_with(code::impossible_recipe, "{}", problems[0].message);
}

}  // namespace warren
