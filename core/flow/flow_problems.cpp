#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/analyze/play_text.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/flow_puzzle.hpp"
#include "core/flow/join.hpp"
#include "core/flow/patterns.hpp"
#include "core/flow/vary.hpp"
#include "core/model/door_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

using FlowProblems = std::vector<FlowProblem>;

std::string node_fault(const FlowNode& node, const std::vector<Template>& templates, int doors) {
  for (const Range size : {node.width, node.height}) {
    if (size != Range{} && (size.min < 1 || size.min > size.max || size.max > limits::flow_room_side))
      return fmt::format("has a size that is not within 1..{}", limits::flow_room_side);
  }
  if (node.rooms.min < 1 || node.rooms.min > node.rooms.max || node.rooms.max > limits::flow_rooms)
    return fmt::format("has a number of rooms that is not within 1..{}", limits::flow_rooms);
  if (node.role == role::start && (node.chance.millionths < Chance::certain || node.last_chance))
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
  std::vector<int> starts;
  std::int64_t rooms = 0;
  for (int place = 0; place < std::ssize(flow.nodes); ++place) {
    const FlowNode& node = flow.nodes[place];
    const auto [in, out] = doors[node.id];
    std::string fault = node_fault(node, templates, node.rooms.min > 1 ? 1 + std::max(in, out) : in + out);
    if (const auto last = node.last_rooms; last && fault.empty() && (last->min < 1 || last->min > last->max))
      fault = "has no number of rooms for the last floor";
    if (node.id.empty() || !ids.insert(node.id).second) fault = "needs an id of its own";
    if (has_item(node.gives, "")) fault = "holds a thing with no name";
    if (!fault.empty())
      problems.push_back({Severity::error, fmt::format("The node {} {}.", named(node), fault), {place}});
    if (node.role == role::start) starts.push_back(place);
    rooms += std::max(node.rooms.max, node.last_rooms.value_or(node.rooms).max);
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

std::string need_fault(const Flow& flow, const FlowEdge& edge) {
  if (is_lock(edge) && edge.needs.empty()) return "is locked, and has no key";
  const std::string* lacking = first_where(edge.needs, [&](const std::string& thing) {
    return !gives(flow, thing) && !has_item(flow.brought, thing);
  });
  return lacking != nullptr ? fmt::format("needs the key {}, which lies in no node", in_quotes(*lacking))
                            : "";
}

std::string slot_fault(const Flow& whole, const FlowEdge& edge) {
  for (const SlotChoice& choice : edge.odds.slot) {
    if (choice.pattern.empty()) continue;
    const Flow* pattern = find_pattern(whole, choice.pattern);
    if (pattern == nullptr)
      return fmt::format("takes the pattern {}, which is not there", in_quotes(choice.pattern));
  }
  return "";
}

/// The flow's nodes, with those of every pattern that its slots may take.
Flow with_nodes_of_patterns(const Flow& flow) {
  Flow all{.nodes = flow.nodes, .brought = flow.brought};
  std::vector<const Flow*> parts{&flow};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const FlowEdge& edge : parts[i]->edges) {
      for (const SlotChoice& choice : edge.odds.slot) {
        const Flow* pattern = find_pattern(flow, choice.pattern);
        if (pattern != nullptr && !has_item(parts, pattern))
          append_all(all.nodes, parts.emplace_back(pattern)->nodes);
      }
    }
  }
  return all;
}

/// `flow` is `whole` or one of its patterns. A pattern may need what lies outside it.
void check_edges(const Flow& flow, const Flow& whole, FlowProblems& problems) {
  const Flow supply = with_nodes_of_patterns(flow);
  std::set<std::pair<int, int>> pairs;
  for (int place = 0; place < std::ssize(flow.edges); ++place) {
    const FlowEdge& edge = flow.edges[place];
    const int a = node_index(flow, edge.from);
    const int b = node_index(flow, edge.to);
    std::string fault = &flow == &whole || edge.needs.empty() ? need_fault(supply, edge) : "";
    if (fault.empty()) fault = slot_fault(whole, edge);
    if (is_sealed(edge.kind)) fault = "cannot be a sealed door";
    if (edge.kind == DoorKind::exit && edge.shortcut) fault = "cannot be both stairs and a shortcut";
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

/// If the solver's budget runs out, this is as far as any player might get.
std::vector<bool> nodes_in_reach(const Puzzle& puzzle) {
  std::optional<std::vector<bool>> exact = places_in_reach(puzzle);
  return exact ? *exact : unlock_order(puzzle).reached();
}

/// Why a lock that a player gets to stays shut. Nothing if its key is cut off anyway.
std::optional<FlowProblem> shut_lock_problem(const Flow& flow, Puzzle puzzle, int lock,
                                             const std::vector<bool>& reached) {
  const Puzzle::Way way = puzzle.ways[lock];
  const auto [near, far] = reached[way.from] ? std::pair(way.from, way.to) : std::pair(way.to, way.from);
  const std::string opening = fmt::format(
      "The lock between {} and {} cannot be opened:", named(flow.nodes[near]), named(flow.nodes[far]));
  const Puzzle::Gift* key = first_where(puzzle.gifts, [&](Puzzle::Gift gift) {
    return !reached[gift.place] && has_item(way.needs, gift.thing, &Puzzle::Need::thing);
  });
  if (key == nullptr || puzzle.used_up[key->thing]) {
    return FlowProblem{Severity::error,
                       fmt::format("{} no player can get there with {}.", opening,
                                   things_text(things_of(puzzle, way.needs))),
                       {},
                       {way.source}};
  }
  puzzle.ways[lock].needs.clear();
  const bool behind_it = unlock_order(puzzle).wave[key->place] >= 0;
  for (Puzzle::Way& each : puzzle.ways) each.needs.clear();
  if (unlock_order(puzzle).wave[key->place] < 0) return std::nullopt;
  return FlowProblem{
      Severity::error,
      fmt::format("{} its key {} lies behind {} lock, in {}.", opening, in_quotes(puzzle.names[key->thing]),
                  behind_it ? "this same" : "another", named(flow.nodes[key->place])),
      {key->place},
      {way.source}};
}

/// The first lock that stays shut, or else what is cut off.
std::optional<FlowProblem> reach_problem(const Flow& flow) {
  const Puzzle puzzle = puzzle_of(flow);
  const std::vector<bool> reached = nodes_in_reach(puzzle);
  FlowProblem problem{Severity::error};
  for (int node = 0; node < puzzle.places; ++node) {
    if (!reached[node]) problem.nodes.push_back(node);
  }
  if (problem.nodes.empty()) return std::nullopt;
  for (int lock = 0; lock < std::ssize(puzzle.ways); ++lock) {
    if (!stays_shut(puzzle.ways[lock], reached)) continue;
    if (auto shut = shut_lock_problem(flow, puzzle, lock, reached)) return shut;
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
    if (node.chance.millionths == Chance::certain || node.gives.empty() ||
        is_playable(without_nodes(flow, {node.id})))
      continue;
    problems.push_back(
        {Severity::error,
         fmt::format("The node {} holds a key that is needed, and so cannot be left to chance.", named(node)),
         {place}});
  }
}

void check_patterns(const Flow& flow, const std::vector<Template>& templates, FlowProblems& problems) {
  for (const Flow& pattern : flow.patterns) {
    for (const FlowProblem& own : pattern_errors(pattern, flow, templates))
      problems.push_back(
          {Severity::error, fmt::format("In the pattern {}: {}", in_quotes(pattern.name), own.message)});
  }
}

/// The errors of one seed's flow, pointing at what the drawn flow has of it.
FlowProblems errors_of_a_seed(const Flow& flow, const std::vector<Template>& templates) {
  const Flow variant = vary(flow, 1);
  FlowProblems problems = flow_errors(variant, templates);
  for (FlowProblem& problem : problems) {
    for (int& node : problem.nodes) node = node_index(flow, variant.nodes[node].id);
    for (int& edge : problem.edges)
      edge = edge_between(flow, variant.edges[edge].from, variant.edges[edge].to);
    std::erase(problem.nodes, -1);
    std::erase(problem.edges, -1);
  }
  return problems;
}

/// The nodes that no edge leads to on any seed.
std::optional<FlowProblem> cut_off_problem(Flow flow) {
  for (FlowEdge& edge : flow.edges) {
    edge.needs.clear();
    if (needs_key(edge.kind)) edge.kind = DoorKind::door;
  }
  return reach_problem(flow);
}

}  // namespace

std::vector<FlowProblem> pattern_errors(const Flow& pattern, const Flow& whole,
                                        const std::vector<Template>& templates) {
  FlowProblems problems;
  if (entry_of(pattern) < 0 || goal_of(pattern) < 0)
    return {{Severity::error,
             "A pattern needs a node with the role start, and one with the role goal, exit or boss."}};
  check_nodes(pattern, templates, problems);
  check_edges(pattern, whole, problems);
  if (!problems.empty()) return problems;
  if (const auto problem = cut_off_problem(pattern)) return {*problem};
  return {};
}

std::vector<FlowProblem> flow_errors(const Flow& flow, const std::vector<Template>& templates) {
  if (flow.nodes.empty()) return {{Severity::error, "The flow has no nodes."}};
  if (std::ssize(flow.nodes) > limits::flow_nodes || std::ssize(flow.edges) > limits::flow_edges)
    return {{Severity::error,
             fmt::format("The flow has {} nodes and {} edges; the limits are {} and {}.", flow.nodes.size(),
                         flow.edges.size(), limits::flow_nodes, limits::flow_edges)}};
  FlowProblems problems;
  check_nodes(flow, templates, problems);
  check_edges(flow, flow, problems);
  check_patterns(flow, templates, problems);
  if (!problems.empty()) return problems;
  if (has_choices(flow)) {
    const auto cut_off = cut_off_problem(flow);
    return cut_off ? FlowProblems{*cut_off} : errors_of_a_seed(flow, templates);
  }
  if (const auto problem = reach_problem(flow)) return {*problem};
  check_chances(flow, problems);
  return problems;
}

bool is_playable(const Flow& flow) {
  const auto has_needs = [&](const FlowEdge& edge) { return need_fault(flow, edge).empty(); };
  return std::ranges::all_of(flow.edges, has_needs) && !has_item(nodes_in_reach(puzzle_of(flow)), false);
}

std::vector<FlowProblem> flow_problems(const Flow& flow, const std::vector<Template>& templates) {
  FlowProblems problems = flow_errors(flow, templates);
  return problems.empty() ? flow_traps(flow) : problems;
}

void require_playable(const Flow& flow, const std::vector<Template>& templates) {
  if (const FlowProblems problems = flow_errors(flow, templates); !problems.empty())
    fail_with(code::impossible_recipe, "{}", problems[0].message);
}

}  // namespace warren
