#include "core/flow/flow_puzzle.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/analyze/play_text.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/vary.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Whether leaving a node out can change how a level plays.
bool matters_to_play(const Flow& flow, const FlowNode& node) {
  const auto edges =
      filtered(flow.edges, [&](const FlowEdge& edge) { return edge.from == node.id || edge.to == node.id; });
  const bool has_barrier =
      std::ranges::any_of(edges, [](const FlowEdge& edge) { return edge.one_way || is_lock(edge); });
  return !node.gives.empty() || node.role == role::boss || node.role == role::exit || edges.size() > 2 ||
         has_barrier;
}

/// `variant` is `flow` without the nodes `absent`.
FlowProblem trap_in(const Flow& flow, const Flow& variant, const Puzzle& puzzle,
                    const std::vector<std::string>& absent) {
  const Stranding stranded = stranding(puzzle);
  auto [message, steps] = tell_stranding(
      puzzle, stranded, [&](int node) { return named(variant.nodes[node]); },
      "the " + variant.nodes[puzzle.goals[0]].role);
  for (std::size_t i = 0; i < steps.size(); ++i)
    steps[i].node = variant.nodes[i == 0 ? puzzle.start : stranded.walk[i - 1].place].id;
  if (!absent.empty()) {
    const auto name_of = [&](const std::string& id) { return named(flow.nodes[node_index(flow, id)]); };
    message = fmt::format("On seeds without {}, a{}", joined(transformed(absent, name_of), " and "),
                          message.substr(1));
  }
  FlowProblem problem{Severity::warning, message, {}, {}, steps};
  if (const int last = steps.empty() ? -1 : node_index(flow, steps.back().node); last >= 0)
    problem.nodes = {last};
  return problem;
}

/// A flow with choices has too many variants to list, so some of its seeds stand for all.
std::vector<FlowProblem> traps_of_some_seeds(const Flow& flow) {
  // In nodes. The window waits for this, so a larger flow gets fewer seeds.
  std::ptrdiff_t budget = 1000;
  for (int seed = 1; budget > 0; ++seed) {
    const Flow variant = vary(flow, seed);
    budget -= std::ssize(variant.nodes);
    const Puzzle puzzle = puzzle_of(variant);
    if (judge(puzzle) != Verdict::strands) continue;
    FlowProblem trap = trap_in(flow, variant, puzzle, {});
    trap.message = "On some seeds, a" + trap.message.substr(1);
    trap.of_some_seeds = true;
    // A route through a pattern cannot be shown on the drawn flow.
    if (std::ranges::any_of(trap.route,
                            [&](const PlayStep& step) { return node_index(flow, step.node) < 0; }))
      trap.route.clear();
    return {trap};
  }
  return {};
}

}  // namespace

Puzzle puzzle_of(const Flow& flow) {
  Puzzle puzzle;
  std::map<std::string_view, int> places;
  std::vector<int> exits;
  for (const FlowNode& node : flow.nodes) {
    const int place = places[node.id] = puzzle.places++;
    if (node.role == role::start && puzzle.start < 0) puzzle.start = place;
    if (node.role == role::boss) puzzle.goals.push_back(place);
    if (node.role == role::exit) exits.push_back(place);
    for (const std::string& thing : node.gives) puzzle.gifts.push_back({place, puzzle.thing(thing)});
  }
  if (puzzle.goals.empty()) puzzle.goals = exits;
  for (const std::string& name : flow.used_up) {
    const int thing = puzzle.thing(name);
    puzzle.used_up[thing] = true;
  }
  for (int place = 0; place < std::ssize(flow.edges); ++place) {
    const FlowEdge& edge = flow.edges[place];
    if (!passable(edge.kind)) continue;
    for (const std::string& thing : edge.needs) {
      if (has_item(flow.brought, thing)) puzzle.brought.push_back(puzzle.thing(thing));
    }
    const Puzzle::Way way{places[edge.from],
                          places[edge.to],
                          puzzle.needs(edge.needs, is_lock(edge)),
                          edge.one_way,
                          edge.shortcut,
                          is_secret(edge),
                          false,
                          place};
    if (edge.kind != DoorKind::exit) {
      puzzle.ways.push_back(way);
      continue;
    }
    Puzzle::Way back = way;
    std::swap(back.from, back.to);
    if (!locks_both_ends(edge, flow.used_up)) back.needs.clear();
    puzzle.add_stairs(way, edge.one_way ? nullptr : &back);
  }
  return puzzle;
}

std::vector<FlowProblem> flow_traps(const Flow& flow) {
  constexpr std::size_t most_chances = 8;
  if (has_choices(flow)) return traps_of_some_seeds(flow);
  const Puzzle whole = puzzle_of(flow);
  if (!order_matters(whole)) return {};
  const std::vector<FlowNode> chances = filtered(flow.nodes, [&](const FlowNode& node) {
    return node.chance.millionths < Chance::certain && matters_to_play(flow, node);
  });
  bool proved = chances.size() <= most_chances;
  for (unsigned variant = 0; variant < 1U << std::min(chances.size(), most_chances); ++variant) {
    std::vector<std::string> absent;
    for (std::size_t i = 0; i < std::min(chances.size(), most_chances); ++i) {
      if ((variant >> i & 1U) != 0) absent.push_back(chances[i].id);
    }
    const Flow fewer = without_nodes(flow, absent);
    // A seed whose variant cannot be played gets the whole flow.
    if (variant > 0 && !is_playable(fewer)) continue;
    const Puzzle puzzle = puzzle_of(fewer);
    const Verdict verdict = judge(puzzle);
    if (verdict == Verdict::unknown) proved = false;
    if (verdict == Verdict::unknown) break;
    if (verdict != Verdict::strands) continue;
    FlowProblem trap = trap_in(flow, fewer, puzzle, absent);
    trap.of_some_seeds = !chances.empty();
    return {trap};
  }
  if (proved) return {};
  return {{.severity = Severity::warning,
           .message =
               "The flow is not proved: it has too many variants and orders of play to try. Problems still "
               "judges the map of each seed."}};
}

}  // namespace warren
