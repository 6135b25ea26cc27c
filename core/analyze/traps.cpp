#include "core/analyze/keys.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/disjoint_sets.hpp"
#include "core/base/lists.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// In gates looked at. Players with the fewest keys are tried first, and they are the likeliest to be caught.
constexpr std::int64_t trap_budget = 4'000'000;

/// The level as zones, within which a player moves freely, and the gates between them.
class TrapFinder {
 public:
  TrapFinder(const Plan& plan, const RoomGraph& graph, const std::vector<int>& marker_nodes)
      : zones_(graph.size()), gates_(graph.size()), prizes_(graph.size()) {
    const auto is_boss = [&](int node) { return plan.rooms[node].role == role::boss; };
    const auto is_gate = [&](int node, RoomGraph::Link link) {
      return link.only_in || link.only_out || needs_key(link.kind) || is_boss(node) || is_boss(link.node);
    };
    for (int node = 0; node < graph.size(); ++node) {
      for (const RoomGraph::Link link : graph.links(node)) {
        if (!is_gate(node, link)) zones_.join(node, link.node);
      }
    }
    std::set<int> keys;
    for (int node = 0; node < graph.size(); ++node) {
      if (is_boss(node)) prizes_[zones_.of(node)].push_back(boss);
      if (plan.rooms[node].role == role::exit) exits_.insert(zones_.of(node));
      for (const RoomGraph::Link link : graph.links(node)) {
        const int key = needs_key(link.kind) ? index_of(plan.markers, plan.doors[link.door].key) : free;
        if (!is_gate(node, link) || link.only_in ||
            (needs_key(link.kind) && (key < 0 || marker_nodes[key] < 0)))
          continue;
        gates_[zones_.of(node)].push_back({zones_.of(link.node), link.node, key, link.only_out});
        if (key >= 0 && keys.insert(key).second) prizes_[zones_.of(marker_nodes[key])].push_back(key);
      }
    }
    has_boss_ = !graph.bosses().empty();
  }

  std::vector<int> run(int start) {
    std::vector<State> states{{zones_.of(start), {free}}};
    if ((!has_boss_ && exits_.empty()) || !can_finish(states[0])) return {};
    std::set<State> seen{states[0]};
    std::set<int> traps;
    const auto visit = [&](const State& state) {
      if (seen.insert(state).second) states.push_back(state);
    };
    for (std::size_t i = 0; i < states.size() && spent_ < trap_budget; ++i) {
      State here = states[i];
      if (has_item(prizes_[here.first], boss)) here.second.insert(boss);
      if (finished(here)) continue;
      for (const Gate& gate : gates_[here.first]) {
        const State there{gate.zone, here.second};
        spent_ += 10 + std::ssize(here.second);
        if (!here.second.contains(gate.key)) continue;
        if (gate.one_way && !can_finish(there)) {
          traps.insert(gate.node);
        } else {
          visit(there);
        }
      }
      for (const int prize : prizes_[here.first]) {
        State richer = here;
        richer.second.insert(prize);
        visit(richer);
      }
    }
    return {traps.begin(), traps.end()};
  }

 private:
  // What a player holds is a key's place among the markers, or one of these.
  static constexpr int free = -2;
  static constexpr int boss = -3;

  struct Gate {
    int zone;
    int node;
    int key;
    bool one_way;
  };
  using State = std::pair<int, std::set<int>>;  ///< a zone, and what is held there

  [[nodiscard]] bool finished(const State& state) const {
    return (!has_boss_ || state.second.contains(boss)) && (exits_.empty() || exits_.contains(state.first));
  }

  /// A player who takes every key that they come by loses nothing by it, so only one-way doors are choices.
  bool can_finish(State state) {
    std::vector<int> region{state.first};
    std::set<int> reached{state.first};
    for (std::size_t held = 0; held != state.second.size();) {
      held = state.second.size();
      for (std::size_t i = 0; i < region.size(); ++i) {
        state.second.insert(prizes_[region[i]].begin(), prizes_[region[i]].end());
        spent_ += std::ssize(gates_[region[i]]);
        for (const Gate& gate : gates_[region[i]]) {
          if (!gate.one_way && state.second.contains(gate.key) && reached.insert(gate.zone).second)
            region.push_back(gate.zone);
        }
      }
    }
    if (spent_ > trap_budget ||
        std::ranges::any_of(region, [&](int zone) { return finished({zone, state.second}); }))
      return true;
    state.first = *reached.begin();
    if (!tried_.insert(state).second) return false;
    const bool first_call = tried_.size() == 1;
    const auto leads_on = [&](const Gate& gate) {
      return gate.one_way && state.second.contains(gate.key) && tried_.size() < deepest &&
             can_finish({gate.zone, state.second});
    };
    const auto has_way_on = [&](int zone) { return std::ranges::any_of(gates_[zone], leads_on); };
    const bool found = std::ranges::any_of(region, has_way_on) || tried_.size() >= deepest;
    if (first_call) tried_.clear();
    return found;
  }

  static constexpr std::size_t deepest = 1000;

  DisjointSets zones_;
  std::vector<std::vector<Gate>> gates_;
  std::vector<std::vector<int>> prizes_;
  std::set<int> exits_;
  bool has_boss_ = false;
  std::set<State> tried_;
  std::int64_t spent_ = 0;
};

}  // namespace

std::vector<int> find_traps(const Plan& plan, const RoomGraph& graph, const std::vector<int>& marker_nodes) {
  if (graph.start() < 0 || std::ranges::none_of(plan.doors, &Door::one_way)) return {};
  return TrapFinder(plan, graph, marker_nodes).run(graph.start());
}

}  // namespace warren
