#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "core/analyze/keys.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// By marker id, in step with the colours in which the editor draws keys.
constexpr std::array<std::string_view, 7> key_materials{"Gold",     "Sapphire", "Rose",  "Jade",
                                                        "Amethyst", "Moss",     "Copper"};

/// The level as a tree from the start. A door on no loop is a gate: all that lies below it lies behind it.
struct Tree {
  std::vector<int> order;           ///< parents before children
  std::vector<RoomGraph::Link> up;  ///< to the parent
  std::vector<char> gate;           ///< whether `up` is one

  explicit Tree(const RoomGraph& graph) : up(graph.size(), {-1, -1, DoorKind::open}), gate(graph.size()) {
    std::vector<int> rank(graph.size(), -1);
    std::vector<std::pair<int, RoomGraph::Link>> stack{{graph.start(), up[0]}};
    while (!stack.empty()) {
      const auto [node, parent] = stack.back();
      stack.pop_back();
      if (rank[node] >= 0) continue;
      rank[node] = static_cast<int>(order.size());
      order.push_back(node);
      up[node] = parent;
      for (const RoomGraph::Link link : graph.links(node))
        stack.push_back({link.node, {node, link.door, link.kind}});
    }
    std::vector<int> highest = rank;  // the earliest node that each subtree has a door to
    for (auto node = order.rbegin(); *node != graph.start(); ++node) {
      for (const RoomGraph::Link link : graph.links(*node)) {
        if (link.door != up[*node].door) highest[*node] = std::min(highest[*node], rank[link.node]);
      }
      gate[*node] = highest[*node] == rank[*node] ? 1 : 0;
      highest[up[*node].node] = std::min(highest[up[*node].node], highest[*node]);
    }
  }
};

class LockPlacer {
 public:
  explicit LockPlacer(Draft& draft)
      : draft_(draft),
        random_(draft.stream("locks")),
        graph_(draft.plan()),
        tester_(graph_),
        tree_(graph_),
        leads_to_boss_(graph_.size()),
        hidden_(graph_.size()) {
    for (int node = graph_.nearest_boss(tester_.rooms_away()); node >= 0; node = tree_.up[node].node) {
      leads_to_boss_[node] = 1;
    }
    for (const int node : tree_.order) {
      const RoomGraph::Link up = tree_.up[node];
      const bool secret_gate = tree_.gate[node] != 0 && up.kind == DoorKind::secret;
      hidden_[node] = up.node >= 0 && (hidden_[up.node] != 0 || secret_gate) ? 1 : 0;
    }
  }

  std::optional<Setback> run(int wanted) {
    for (int node = 0; node < graph_.size(); ++node) {
      const Rule* rule = rule_for(draft_.context().rules, plan().rooms[node].role);
      if (rule == nullptr || !rule->locked || lock_away(node) || !rule->required) continue;
      return Setback{Cause::no_door_for_lock,
                     fmt::format("room {} had no door that could be locked, as {} asks",
                                 draft_.number(plan().rooms[node].id), rule_key(*rule)),
                     rule->role};
    }
    for (auto have = std::ranges::count(plan().doors, DoorKind::locked, &Door::kind); have < wanted; ++have) {
      const int gate = best_gate();
      if (gate < 0) {
        return Setback{Cause::no_door_for_lock,
                       fmt::format("only {} of {} locks found a door with no way round", have, wanted)};
      }
      lock(gate);
    }
    return place_keys();
  }

 private:
  [[nodiscard]] const Plan& plan() const { return draft_.plan(); }
  [[nodiscard]] const Door& door_above(int node) const { return plan().doors[tree_.up[node].door]; }
  [[nodiscard]] bool locked(int node) const {
    return tree_.up[node].node >= 0 && door_above(node).kind == DoorKind::locked;
  }

  [[nodiscard]] bool lockable(int node) const {
    if (tree_.gate[node] == 0) return false;
    const Door& door = door_above(node);
    return (door.kind == DoorKind::door || door.kind == DoorKind::open) &&
           index_of(draft_.keep().doors, door.id) < 0;
  }

  void lock(int node) {
    Door door = door_above(node);
    door.kind = DoorKind::locked;
    door.key = draft_.new_marker_id();
    draft_.put(door);
    draft_.report([&] {
      return Step{.text = fmt::format("The door from {} to {} is locked",
                                      draft_.mention(plan().rooms[tree_.up[node].node].id),
                                      draft_.mention(plan().rooms[node].id)),
                  .area = {door_tiles(plan(), door)}};
    });
  }

  /// Locks the nearest gate above a room, unless a lock comes first.
  bool lock_away(int node) {
    while (node >= 0 && !locked(node) && !lockable(node)) node = tree_.up[node].node;
    if (node >= 0 && !locked(node)) lock(node);
    return node >= 0;
  }

  /// First the boss's door; then the gate that splits a zone most evenly, preferring the boss's path.
  int best_gate() {
    std::vector<int> below(graph_.size());  // rooms in the same zone, the node's own too
    for (const int node : std::views::reverse(tree_.order)) {
      below[node] += graph_.is_room(node) && hidden_[node] == 0 ? 1 : 0;
      if (tree_.up[node].node >= 0 && !locked(node)) below[tree_.up[node].node] += below[node];
    }
    std::vector<int> zone_size(graph_.size());
    int best = -1;
    int best_score = 0;
    for (const int node : tree_.order) {
      const int parent = tree_.up[node].node;
      zone_size[node] = parent < 0 || locked(node) ? below[node] : zone_size[parent];
      const int before = zone_size[node] - below[node];
      if (!lockable(node) || below[node] == 0 || before == 0) continue;
      if (plan().rooms[node].role == role::boss && before > 1) return node;
      // With one room before it, a lock's key would lie in plain sight of it.
      const int balance = before == 1 ? 1 : 4 * std::min(below[node], before);
      const int score = balance * (leads_to_boss_[node] != 0 ? 3 : 1) * (4 + random_.below(4));
      if (score > best_score) {
        best_score = score;
        best = node;
      }
    }
    return best;
  }

  /// Plays the level, and wherever a lock without a key bars the way, lays that key in what lies open.
  std::optional<Setback> place_keys() {
    graph_ = RoomGraph(plan());
    for (;;) {
      const std::vector<int> homes = marker_nodes(plan());
      const UnlockOrder unlocked = unlock_order(plan(), graph_, homes, {.keyless_locks_open = true});
      const auto shut = [&](int node) { return unlocked.wave[node] < 0; };
      if (std::ranges::none_of(tree_.order, shut)) return std::nullopt;
      // Side branches first, so that the boss's key is the last one found.
      std::optional<RoomGraph::Link> next;
      for (const int node : tree_.order) {
        for (const RoomGraph::Link link : graph_.links(node)) {
          if (shut(node) || !shut(link.node) || index_of(plan().markers, plan().doors[link.door].key) >= 0)
            continue;
          if (!next || leads_to_boss_[next->node] != 0) next = link;
        }
      }
      if (!next || !(tie_to_spare_key(*next, homes, unlocked) || lay_key(*next, homes, unlocked))) {
        return Setback{Cause::no_room_for_key, "a key could not be laid before its lock"};
      }
    }
  }

  /// A pinned room may hold a key whose lock went with the last reroll.
  bool tie_to_spare_key(RoomGraph::Link lock, const std::vector<int>& homes, const UnlockOrder& unlocked) {
    Door door = plan().doors[lock.door];
    if (index_of(draft_.keep().doors, door.id) >= 0) return false;
    for (std::size_t i = 0; i < homes.size(); ++i) {
      const Marker& key = plan().markers[i];
      if (key.kind != key_marker || homes[i] < 0 || unlocked.wave[homes[i]] < 0) continue;
      if (std::ranges::count(plan().doors, key.id, &Door::key) > 0) continue;
      door.key = key.id;
      draft_.put(door);
      draft_.report([&] {
        return Step{.text = fmt::format("The key that was kept in {} opens the way to {}",
                                        draft_.mention(plan().rooms[homes[i]].id),
                                        draft_.mention(plan().rooms[lock.node].id)),
                    .area = {tile_rect(key.at), door_tiles(plan(), door)}};
      });
      return true;
    }
    return false;
  }

  bool lay_key(RoomGraph::Link lock, const std::vector<int>& homes, const UnlockOrder& unlocked) {
    const std::vector<int> from_lock = graph_.rooms_away(lock.node);
    const std::set<int> stocked(homes.begin(), homes.end());
    int best = -1;
    std::array<int, 7> best_score{};
    const bool drawn_keys = value_of<bool>(draft_.params(), template_keys_key);
    for (const int node : tree_.order) {
      const Room& room = plan().rooms[node];
      if (unlocked.wave[node] < 0 || hidden_[node] != 0 || draft_.kept(room.id)) continue;
      const Stamp* stamp = drawn_keys ? draft_.stamp_of(room.id) : nullptr;
      const std::array<int, 7> score{
          stamp != nullptr && holds_key(*stamp->of) && !stocked.contains(node) ? 1 : 0,
          graph_.is_room(node) && room.role != role::boss && node != graph_.start() ? 1 : 0,
          stocked.contains(node) ? 0 : 1,
          tester_.on_boss_path(node) ? 0 : 1,
          unlocked.wave[node],
          (graph_.dead_end(node) ? 2 : 0) + (room.role.empty() ? 1 : 0),
          from_lock[node] + random_.below(3)};
      if (best < 0 || score > best_score) {
        best = node;
        best_score = score;
      }
    }
    if (best < 0) return false;
    const Door& door = plan().doors[lock.door];
    const Marker key{
        door.key, std::string(key_marker), free_tile(plan().rooms[best]), {.name = unused_name(door.key)}};
    draft_.put(key);
    draft_.report([&] {
      return Step{.text = fmt::format("{} lies in {}, and opens the way to {}", key.details.name,
                                      draft_.mention(plan().rooms[best].id),
                                      draft_.mention(plan().rooms[lock.node].id)),
                  .area = {tile_rect(key.at), door_tiles(plan(), door)}};
    });
    return true;
  }

  /// Near a corner, clear of the room's number, and of other markers where there is space.
  [[nodiscard]] Point free_tile(const Room& room) const {
    const Rect floor = largest_rect(room.rects);
    const Rect inner = std::min(floor.w, floor.h) > 4 ? inflated(floor, -1) : floor;
    for (int i = 0; i < inner.w * inner.h; ++i) {
      const Point at{inner.x + i % inner.w, inner.bottom() - 1 - i / inner.w};
      if (std::ranges::count(plan().markers, at, &Marker::at) == 0) return at;
    }
    return corner(inner);
  }

  [[nodiscard]] std::string unused_name(Id key) const {
    for (int serial = 1;; ++serial) {
      std::string name = fmt::format("{} key{}", key_materials[(key - 1) % key_materials.size()],
                                     serial == 1 ? "" : fmt::format(" {}", serial));
      if (std::ranges::none_of(plan().markers, [&](const Marker& m) { return m.details.name == name; }))
        return name;
    }
  }

  Draft& draft_;
  Random random_;
  RoomGraph graph_;
  RuleTester tester_;
  Tree tree_;
  std::vector<char> leads_to_boss_;
  std::vector<char> hidden_;  ///< behind a secret door
};

std::optional<Setback> place_locks(Draft& draft) {
  const int wanted = value_of<int>(draft.params(), "locks");
  const bool needed = wanted > 0 || std::ranges::any_of(draft.context().rules, &Rule::locked) ||
                      std::ranges::count(draft.keep().doors, DoorKind::locked, &Door::kind) > 0;
  return needed ? LockPlacer(draft).run(wanted) : std::nullopt;
}

}  // namespace

const Pass locks_pass{Stage::locks, place_locks};

}  // namespace warren
