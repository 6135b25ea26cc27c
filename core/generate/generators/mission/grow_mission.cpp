#include "core/generate/generators/mission/grow_mission.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/flow_puzzle.hpp"
#include "core/flow/patterns.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/solver/solver.hpp"

namespace warren {
namespace {

constexpr std::array budgets{&MissionParts::loops, &MissionParts::locks, &MissionParts::secrets,
                             &MissionParts::rewards};

/// The fewest rooms in which so many loops, locks, secrets and rewards usually fit.
int rooms_for(const MissionParts& parts) {
  return 3 * parts.loops + std::max(0, 2 * parts.locks - 2 * parts.loops) + parts.secrets + parts.rewards;
}

int edges_at(const Flow& flow, const std::string& id) {
  return static_cast<int>(std::ranges::count_if(
      flow.edges, [&](const FlowEdge& edge) { return edge.from == id || edge.to == id; }));
}

bool is_prize(const FlowNode& node) {
  return node.role == role::treasure || node.role == role::secret;
}

/// How many doors suit a room.
int most_edges(const FlowNode& node) {
  if (is_prize(node) || node.role == role::exit) return 1;
  if (node.role == role::boss) return 2;
  if (node.role == role::start) return 3;
  if (node.width != Range{} && node.width.max <= 7) return 2;
  return node.width.min >= 9 ? 5 : 4;
}

/// A flow's edges by the places of their nodes.
class Ways {
 public:
  explicit Ways(const Flow& flow) : flow_(flow), arcs_(flow.nodes.size()) {
    std::map<std::string_view, int> places;
    for (const FlowNode& node : flow.nodes) places.emplace(node.id, static_cast<int>(places.size()));
    for (int place = 0; place < std::ssize(flow.edges); ++place) {
      const FlowEdge& edge = flow.edges[place];
      const auto [from, to] = ends.emplace_back(places[edge.from], places[edge.to]);
      if (!passable(edge.kind)) continue;
      arcs_[from].emplace_back(to, place);
      if (!edge.one_way) arcs_[to].emplace_back(from, place);
    }
    doors.resize(flow.nodes.size());
    for (const auto& [from, to] : ends) {
      ++doors[from];
      ++doors[to];
    }
  }

  /// The nodes that a player with every key gets to without an edge.
  [[nodiscard]] std::vector<bool> reached_without(int edge) const {
    std::vector<bool> reached(arcs_.size());
    std::vector<int> open{entry_of(flow_)};
    reached[open[0]] = true;
    for (std::size_t i = 0; i < open.size(); ++i) {
      for (const auto& [node, by] : arcs_[open[i]]) {
        if (by == edge || reached[node]) continue;
        reached[node] = true;
        open.push_back(node);
      }
    }
    return reached;
  }

  std::vector<std::pair<int, int>> ends;
  std::vector<int> doors;  ///< of each node

 private:
  const Flow& flow_;
  std::vector<std::vector<std::pair<int, int>>> arcs_;  ///< the node that each leads to, and its edge
};

class MissionGrower {
 public:
  MissionGrower(const MissionWishes& wishes, Random& random, const MissionWatcher& watcher)
      : wishes_(wishes),
        random_(random),
        watcher_(watcher),
        left_(wishes.parts),
        uses_(wishes.patterns.size()) {}

  Flow run() {
    lay_frame();
    // Large patterns need rooms with few doors, so a mission that runs out of those gets a plain room.
    while (left_.rooms > 0) {
      if (left_.rooms > 2 * rooms_for(left_) || !add_pattern()) add_room();
    }
    return std::move(flow_);
  }

  [[nodiscard]] bool met_all_wishes() const { return rooms_for(left_) == 0; }

 private:
  void tell(const std::string& sentence) {
    if (watcher_) watcher_(flow_, sentence);
  }

  void lay_frame() {
    flow_.nodes = {{.id = "start", .role = std::string(role::start)},
                   {.id = "frame/hall"},
                   {.id = "boss", .role = std::string(role::boss)},
                   {.id = "exit", .role = std::string(role::exit), .width = {5, 7}, .height = {5, 7}}};
    flow_.edges = {{"start", "frame/hall"}, {"boss", "exit"}};
    const bool locked = left_.locks > 0 && (wishes_.obstacles & key_obstacle) != 0 && left_.rooms >= 6;
    const bool door_first = locked && left_.loops > 0 && left_.rooms >= 8 &&
                            (wishes_.obstacles & one_way_obstacle) != 0 && random_.below(5) < 2;
    flow_.nodes.push_back({.id = "frame/landing"});
    if (!locked) {
      append_all(flow_.edges, {{"frame/hall", "frame/landing"}, {"frame/landing", "boss"}});
    } else {
      --left_.locks;
      flow_.nodes.push_back({.id = "frame/warden",
                             .role = std::string(role::miniboss),
                             .details = {.name = std::string(warden_name)},
                             .width = {8, 11},
                             .height = {8, 11},
                             .gives = {"Boss key"}});
      flow_.edges.push_back(
          {door_first ? "frame/hall" : "frame/landing", "boss", DoorKind::locked, {"Boss key"}});
      append_all(flow_.edges, {{"frame/hall", "frame/landing"}, {"frame/landing", "frame/warden"}});
    }
    if (door_first) {
      --left_.loops;
      flow_.nodes[1].width = flow_.nodes[1].height = {9, 11};
      flow_.nodes.push_back({.id = "frame/return"});
      append_all(flow_.edges,
                 {{"frame/warden", "frame/return"},
                  {.from = "frame/return", .to = "frame/hall", .one_way = true, .shortcut = true}});
    }
    left_.rooms -= static_cast<int>(flow_.nodes.size());
    tell(!locked      ? "The frame: a way from the start to the boss, and the exit behind it"
         : door_first ? "The frame: the boss's door comes early, and a shortcut leads back to it from its key"
                      : "The frame: the boss's door comes last, with its key down a side branch");
  }

  [[nodiscard]] int weight_of(std::size_t number) const {
    const MissionPattern& pattern = wishes_.patterns[number];
    MissionParts then = left_;
    for (const auto budget : budgets) {
      then.*budget -= pattern.adds.*budget;
      if (then.*budget < 0) return 0;
    }
    const int spare = left_.rooms - pattern.adds.rooms;
    if (spare < 0 || small_keys_ + pattern.small_keys > limits::small_keys) return 0;
    // A pattern that takes rooms from the rest of the wishes is a last resort.
    if (spare < rooms_for(then) && pattern.adds.rooms > rooms_for(left_) - rooms_for(then)) return 1;
    // What is harder to fit comes first.
    int weight = 400 * (1 + 4 * pattern.adds.loops + 2 * pattern.adds.locks +
                        6 * pattern.adds.loops * pattern.adds.locks);
    if (pattern.small_keys > 0) weight *= small_keys_ == 0 ? 4 : 2;
    if ((pattern.obstacles & awaited_) != 0) weight *= 50;
    if (pattern.backtracks) weight = weight * (wishes_.backtracking.millionths / 10'000) / 50;
    return std::max(1, weight >> std::min(20, 3 * uses_[number]));
  }

  bool add_pattern() {
    std::vector<int> weights(uses_.size());
    for (std::size_t number = 0; number < weights.size(); ++number) weights[number] = weight_of(number);
    for (int number = 0; (number = draw_by(weights)) >= 0; weights[number] = 0) {
      const MissionPattern& pattern = wishes_.patterns[number];
      if (!fit(pattern)) continue;
      ++uses_[number];
      awaited_ &= ~pattern.obstacles;
      small_keys_ += pattern.small_keys;
      left_.rooms -= pattern.adds.rooms;
      for (const auto budget : budgets) left_.*budget -= pattern.adds.*budget;
      tell(fmt::format("{}. {}", pattern.flow->name,
                       pattern.flow->note.substr(0, pattern.flow->note.size() - 1)));
      return true;
    }
    return false;
  }

  /// A place among the weights, or -1 if all are 0.
  int draw_by(const std::vector<int>& weights) {
    int chosen = -1;
    int total = 0;
    for (int place = 0; place < std::ssize(weights); ++place) {
      total += weights[place];
      if (weights[place] > 0 && random_.below(total) < weights[place]) chosen = place;
    }
    return chosen;
  }

  static bool is_slot(const FlowEdge& edge) { return !is_special(edge) && edge.from != "boss"; }

  /// Whether an edge is the only way to the boss, or to something that a lock needs. A small key is not
  /// worth spending another on.
  [[nodiscard]] bool is_needed(const Ways& ways, int edge, const MissionPattern& pattern) const {
    const auto is_worth_it = [&](const std::string& thing) {
      return pattern.small_keys == 0 || thing != small_key;
    };
    const std::vector<bool> reached = ways.reached_without(edge);
    for (std::size_t node = 0; node < reached.size(); ++node) {
      if (!reached[node] &&
          (flow_.nodes[node].role == role::boss || std::ranges::any_of(flow_.nodes[node].gives, is_worth_it)))
        return true;
    }
    return false;
  }

  /// Puts a pattern in the place of some edge, where it keeps the mission safe and no lock can be walked
  /// round.
  bool fit(const MissionPattern& pattern) {
    const Flow& piece = *pattern.flow;
    const Ways ways(flow_);
    const int at_entry = edges_at(piece, piece.nodes[entry_of(piece)].id) - 1;
    const int at_goal = edges_at(piece, piece.nodes[goal_of(piece)].id) - 1;
    std::vector<int> weights(flow_.edges.size());
    for (int edge = 0; edge < std::ssize(weights); ++edge) {
      const auto [from, to] = ways.ends[edge];
      if (!is_slot(flow_.edges[edge]) || is_prize(flow_.nodes[to]) ||
          ways.doors[from] + at_entry > most_edges(flow_.nodes[from]) ||
          ways.doors[to] + at_goal > most_edges(flow_.nodes[to]))
        continue;
      // Rooms with few doors come first, so that the patterns spread out.
      weights[edge] = (ways.doors[from] <= 2 ? 6 : 1) * (ways.doors[to] > 1 ? 3 : 1);
    }
    for (int edge = 0, tries = 0; tries < 4 && (edge = draw_by(weights)) >= 0; weights[edge] = 0) {
      if (pattern.gates && !is_needed(ways, edge, pattern)) continue;
      ++tries;
      Flow grown = flow_;
      fill_slot(grown, edge, with_own_item(piece), fmt::format("{}. {}/", steps_ + 1, piece.name));
      if (has_treasure_at_start(grown) || (pattern.gates && !is_safe_and_whole(puzzle_of(grown)))) continue;
      flow_ = std::move(grown);
      ++steps_;
      return true;
    }
    return false;
  }

  /// Items keep their names from floor to floor, so each floor's get its mark here.
  Flow with_own_item(Flow piece) {
    for (const std::string& item : Things(piece.items)) {
      const auto unused =
          filtered(std::vector(item_names.begin(), item_names.end()),
                   [&](std::string_view name) { return !gives(flow_, marked(name, wishes_.mark)); });
      if (!unused.empty()) rename_key(piece, item, marked(random_.pick(unused), wishes_.mark));
    }
    return piece;
  }

  static bool has_treasure_at_start(const Flow& flow) {
    return std::ranges::any_of(flow.edges, [&](const FlowEdge& edge) {
      return (edge.from == "start" || edge.to == "start") &&
             flow.nodes[node_index(flow, edge.from == "start" ? edge.to : edge.from)].role == role::treasure;
    });
  }

  /// A plain room makes a way longer. Backtracking says how often that is a way which is walked twice.
  void add_room() {
    const Ways ways(flow_);
    const int boss = node_index(flow_, "boss");
    const int back = wishes_.backtracking.millionths / 10'000;
    std::vector<int> weights(flow_.edges.size());
    for (int edge = 0; edge < std::ssize(weights); ++edge) {
      const auto [from, to] = ways.ends[edge];
      if (!is_slot(flow_.edges[edge])) continue;
      const std::vector<bool> reached = ways.reached_without(edge);
      const bool walked_twice = !reached[to] && reached[boss] && flow_.edges[edge].to != "frame/landing";
      // Forks that lie side by side gain most from a room between them.
      weights[edge] = (walked_twice ? 1 + back : 110 - back) * (ways.doors[from] > 2 ? 4 : 1) *
                      (ways.doors[to] > 2 ? 4 : 1);
      if (is_prize(flow_.nodes[to])) weights[edge] = 1;
    }
    FlowEdge& edge = flow_.edges[draw_by(weights)];
    const FlowEdge onward{fmt::format("{}. Passage/room", ++steps_), edge.to};
    edge.to = flow_.nodes.emplace_back(FlowNode{.id = onward.from}).id;
    flow_.edges.push_back(onward);
    --left_.rooms;
    tell("A plain room makes a way longer");
  }

  const MissionWishes& wishes_;
  Random& random_;
  const MissionWatcher& watcher_;
  MissionParts left_;
  std::vector<int> uses_;  ///< of each pattern
  unsigned awaited_ = wishes_.awaited;
  int small_keys_ = 0;
  int steps_ = 0;
  Flow flow_;
};

}  // namespace

MissionPattern::MissionPattern(const Flow& pattern) : flow(&pattern) {
  adds.rooms = static_cast<int>(pattern.nodes.size()) - 2;
  adds.loops = -1 - adds.rooms;
  for (const FlowEdge& edge : pattern.edges) {
    adds.loops += passable(edge.kind) ? 1 : 0;
    adds.locks += is_lock(edge) ? 1 : 0;
    adds.secrets += is_secret(edge) ? 1 : 0;
    obstacles |= (edge.one_way ? one_way_obstacle : 0U) | (passable(edge.kind) ? 0U : bars_obstacle);
    gates = gates || edge.one_way || is_lock(edge);
    for (const std::string& thing : edge.needs) {
      small_keys += has_item(pattern.used_up, thing) ? 1 : 0;
      obstacles |= has_item(pattern.used_up, thing)  ? small_key_obstacle
                   : has_item(pattern.items, thing)  ? item_obstacle
                   : has_item(pattern.levers, thing) ? lever_obstacle
                                                     : key_obstacle;
    }
  }
  for (const FlowNode& node : pattern.nodes) {
    adds.rewards += node.role == role::treasure ? 1 : 0;
    backtracks = backtracks || (!node.gives.empty() && adds.loops == 0);
  }
}

Flow grow_mission(const MissionWishes& wishes, Random& random, const MissionWatcher& watcher) {
  // Now and then a mission runs out of rooms for a wish, and another does not.
  constexpr int most_tries = 4;
  const MissionWatcher nobody;
  for (int tries = 1;; ++tries) {
    Random again = random;
    MissionGrower grower(wishes, random, nobody);
    Flow flow = grower.run();
    if (tries < most_tries && !grower.met_all_wishes()) continue;
    return watcher ? MissionGrower(wishes, again, watcher).run() : flow;
  }
}

}  // namespace warren
