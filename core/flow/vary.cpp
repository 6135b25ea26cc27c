#include "core/flow/vary.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "core/base/disjoint_sets.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/flow_puzzle.hpp"
#include "core/flow/join.hpp"
#include "core/flow/patterns.hpp"
#include "core/model/plan.hpp"
#include "core/solver/solver.hpp"

namespace warren {
namespace {

void keep_what_joins_the_start(Flow& flow) {
  DisjointSets joined(flow.nodes.size());
  for (const FlowEdge& edge : flow.edges) {
    if (passable(edge.kind)) joined.join(node_index(flow, edge.from), node_index(flow, edge.to));
  }
  const int start = entry_of(flow);
  int place = 0;
  flow.nodes = filtered(flow.nodes, [&](const FlowNode&) { return joined.of(place++) == joined.of(start); });
  std::erase_if(flow.edges, [&](const FlowEdge& edge) {
    return node_index(flow, edge.from) < 0 || node_index(flow, edge.to) < 0;
  });
}

/// A pattern is entered from the start's side, whichever way its slot was drawn.
void turn_away_from_the_start(Flow& flow, int slot) {
  DisjointSets joined(flow.nodes.size());
  for (const FlowEdge& edge : flow.edges) {
    if (&edge != &flow.edges[slot] && passable(edge.kind))
      joined.join(node_index(flow, edge.from), node_index(flow, edge.to));
  }
  FlowEdge& edge = flow.edges[slot];
  if (!edge.one_way && joined.of(node_index(flow, edge.from)) != joined.of(entry_of(flow)) &&
      joined.of(node_index(flow, edge.to)) == joined.of(entry_of(flow)))
    std::swap(edge.from, edge.to);
}

int most_rooms(const Flow& flow) {
  int rooms = 0;
  for (const FlowNode& node : flow.nodes) rooms += node.rooms.max;
  return rooms;
}

/// One way of settling a flow's choices. Each choice has dice of its own, which go by its name, so that an
/// edit leaves the others as they were.
class Draw {
 public:
  Draw(const Flow& whole, std::uint64_t seed, int number, const std::set<std::string>& pinned)
      : whole_(whole), seed_(seed), number_(number), pinned_(pinned) {}

  Flow run() {
    Flow flow = settled(whole_, "", 0);
    if (has_choices(whole_)) keep_what_joins_the_start(flow);
    std::vector<std::string> absent;
    for (const FlowNode& node : flow.nodes) {
      if (pinned_.contains(node.id) || node.chance.millionths == Chance::certain) continue;
      if (pinned_.contains(stand_in_id(flow, node.id)) || !dice("chance of " + node.id).happens(node.chance))
        absent.push_back(node.id);
    }
    if (absent.empty()) return flow;
    Flow fewer = without_nodes(flow, absent);
    return is_playable(fewer) ? fewer : flow;
  }

  bool filled_a_slot = false;

 private:
  [[nodiscard]] Random dice(const std::string& name) const { return {seed_, name, number_}; }

  [[nodiscard]] int ramped(int first, int last) const {
    const std::int64_t gone = std::int64_t{last - first} * whole_.depth.millionths;
    return first + static_cast<int>((gone + (gone < 0 ? -1 : 1) * Chance::certain / 2) / Chance::certain);
  }
  [[nodiscard]] Chance ramped(Chance first, std::optional<Chance> last) const {
    return {ramped(first.millionths, last.value_or(first).millionths)};
  }

  /// `prefix` is what the ids of the flow's nodes will begin with.
  Flow settled(const Flow& from, const std::string& prefix, int nesting) {
    Flow flow{from.nodes, from.edges};
    for (const auto& [name, list] : thing_lists) flow.*list = from.*list;
    for (FlowNode& node : flow.nodes) {
      const Range last = std::exchange(node.last_rooms, {}).value_or(node.rooms);
      node.rooms = {ramped(node.rooms.min, last.min), ramped(node.rooms.max, last.max)};
      node.chance = ramped(node.chance, std::exchange(node.last_chance, {}));
    }
    place_things(flow, prefix);
    choose_edges(flow, prefix);
    for (const FlowEdge& slot :
         filtered(flow.edges, [](const FlowEdge& edge) { return !edge.odds.slot.empty(); }))
      fill(flow, slot, prefix, nesting);
    for (FlowEdge& edge : flow.edges) edge.odds = {};
    return flow;
  }

  void place_things(Flow& flow, const std::string& prefix) const {
    std::map<std::string, std::vector<FlowNode*>> homes;
    for (FlowNode& node : flow.nodes) {
      for (const std::string& thing : std::exchange(node.may_give, {})) homes[thing].push_back(&node);
    }
    for (const auto& [thing, nodes] : homes)
      dice(fmt::format("{}home of {}", prefix, thing)).pick(nodes)->gives.push_back(thing);
  }

  void choose_edges(Flow& flow, const std::string& prefix) const {
    std::map<std::string, std::vector<std::string>> alternatives;  // by the node that they lead to
    for (const FlowEdge& edge : flow.edges) {
      if (edge.odds.alternative) alternatives[edge.to].push_back(edge.from);
    }
    std::erase_if(flow.edges, [&](const FlowEdge& edge) {
      if (edge.odds.alternative &&
          dice(prefix + "way to " + edge.to).pick(alternatives[edge.to]) != edge.from)
        return true;
      const Chance chance = ramped(edge.odds.chance, edge.odds.last_chance);
      return chance.millionths < Chance::certain && !dice(prefix + edge.from + '>' + edge.to).happens(chance);
    });
  }

  /// Null for the edge as it is drawn.
  [[nodiscard]] const Flow* pattern_for(const FlowEdge& slot, const std::string& place) const {
    Random random = dice(place);
    const Flow* chosen = nullptr;
    int total = 0;
    for (const SlotChoice& choice : slot.odds.slot) {
      const Flow* pattern = find_pattern(whole_, choice.pattern);
      if (pattern != nullptr) {
        const std::string ids = place + pattern->name + '/';
        const auto pin = pinned_.lower_bound(ids);
        if (pin != pinned_.end() && pin->starts_with(ids)) return pattern;
      }
      const int weight = ramped(choice.weight, choice.last_weight.value_or(choice.weight));
      total += weight;
      if (weight > 0 && random.below(total) < weight) chosen = pattern;
    }
    return chosen;
  }

  void fill(Flow& flow, const FlowEdge& slot, const std::string& prefix, int nesting) {
    const std::string place = slot.from + '>' + slot.to + ':';
    const Flow* pattern = pattern_for(slot, prefix + place);
    if (pattern == nullptr || nesting == limits::pattern_nesting) return;
    const int rooms = most_rooms(*pattern);
    if (nodes_ + std::ssize(pattern->nodes) > limits::flow_nodes || rooms_ + rooms > limits::flow_rooms ||
        edges_ + std::ssize(pattern->edges) > limits::flow_edges)
      return;
    nodes_ += std::ssize(pattern->nodes);
    edges_ += std::ssize(pattern->edges);
    rooms_ += rooms;
    const std::string own = place + pattern->name + '/';
    const int edge = edge_between(flow, slot.from, slot.to);
    turn_away_from_the_start(flow, edge);
    fill_slot(flow, edge, settled(*pattern, prefix + own, nesting + 1), own);
    filled_a_slot = true;
  }

  const Flow& whole_;
  std::uint64_t seed_;
  int number_;
  const std::set<std::string>& pinned_;
  // So far, at the most. A pattern that would pass a limit is left out.
  std::ptrdiff_t nodes_ = std::ssize(whole_.nodes);
  std::ptrdiff_t edges_ = std::ssize(whole_.edges);
  int rooms_ = most_rooms(whole_);
};

/// What is good about a draw, the most important first.
struct Merit {
  bool playable;
  bool complete;
  bool safe;
  friend auto operator<=>(const Merit&, const Merit&) = default;
};

/// Whether a draw has the goal of the drawn flow, and the nodes with kept rooms, those of patterns too.
bool has_what_must_appear(const Flow& drawn, const Flow& whole, const std::set<std::string>& pinned) {
  const auto is_missing = [&](const std::string& id) {
    return id.find('>') != std::string::npos && node_index(drawn, id) < 0;
  };
  if (std::ranges::any_of(pinned, is_missing)) return false;
  return std::ranges::all_of(whole.nodes, [&](const FlowNode& node) {
    const bool is_goal =
        (node.role == role::boss || node.role == role::exit) && node.chance.millionths == Chance::certain;
    return (!is_goal && !pinned.contains(node.id)) || node_index(drawn, node.id) >= 0;
  });
}

}  // namespace

bool has_choices(const Flow& flow) {
  return std::ranges::any_of(flow.edges, [](const FlowEdge& edge) { return edge.odds != EdgeOdds{}; }) ||
         std::ranges::any_of(flow.nodes, [](const FlowNode& node) { return !node.may_give.empty(); });
}

bool has_ramps(const Flow& flow) {
  const auto node_ramps = [](const FlowNode& node) { return node.last_rooms || node.last_chance; };
  const auto edge_ramps = [](const FlowEdge& edge) {
    return edge.odds.last_chance || std::ranges::any_of(edge.odds.slot, [](const SlotChoice& choice) {
             return choice.last_weight.has_value();
           });
  };
  return std::ranges::any_of(flow.nodes, node_ramps) || std::ranges::any_of(flow.edges, edge_ramps) ||
         std::ranges::any_of(flow.patterns, has_ramps);
}

Flow vary(const Flow& whole, std::uint64_t seed, const Plan& kept) {
  constexpr int most_draws = 64;
  std::set<std::string> pinned;
  for (const Room& room : kept.rooms) pinned.insert(room.node);
  if (!has_choices(whole)) return Draw(whole, seed, 0, pinned).run();
  Flow best;
  std::optional<Merit> best_merit;
  for (int number = 0; number < most_draws && best_merit != Merit{true, true, true}; ++number) {
    Draw draw(whole, seed, number, pinned);
    Flow flow = draw.run();
    const bool playable = is_playable(flow);
    const Merit merit{playable, has_what_must_appear(flow, whole, pinned),
                      playable && (!draw.filled_a_slot || judge(puzzle_of(flow)) == Verdict::safe)};
    if (merit <= best_merit) continue;
    best = std::move(flow);
    best_merit = merit;
  }
  return best;
}

Flow without_nodes(Flow flow, const std::vector<std::string>& ids) {
  if (ids.empty()) return flow;
  take_out(flow, ids);
  keep_what_joins_the_start(flow);
  return flow;
}

}  // namespace warren
