#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/gates.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

class LockPlacer {
 public:
  explicit LockPlacer(Draft& draft)
      : draft_(draft), random_(draft.stream("locks")), graph_(draft.plan()), tree_(graph_) {}

  std::optional<Setback> run(int wanted) {
    for (int node = 0; node < graph_.size(); ++node) {
      const Rule* rule = rule_for(draft_.context().rules, plan().rooms[node].role);
      if (rule == nullptr || !rule->locked || lock_away(node) || !rule->required ||
          draft_.outranks_rules(plan().rooms[node].id) || draft_.in_hand() != nullptr)
        continue;
      return Setback{Cause::no_door_for_lock,
                     fmt::format("room {} had no door that could be locked, as {} asks",
                                 draft_.label(plan().rooms[node].id), rule_key(*rule)),
                     rule->role};
    }
    for (int have = count_locks(plan()); have < wanted; ++have) {
      const int gate = best_gate();
      if (gate < 0 && draft_.in_hand() != nullptr) break;
      if (gate < 0) {
        return Setback{Cause::no_door_for_lock,
                       fmt::format("only {} of {} locks found a door with no way round", have, wanted)};
      }
      lock(gate);
    }
    return place_keys(draft_, tree_, random_);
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
           index_of(draft_.pins().doors, door.id) < 0 && !has_its_door_above(node);
  }

  /// Whether a room lies open to a corridor that leads only there. That corridor's door is the one to lock.
  [[nodiscard]] bool has_its_door_above(int node) const {
    const int corridor = tree_.up[node].node;
    return corridor >= 0 && graph_.is_room(node) && door_above(node).kind == DoorKind::open &&
           !graph_.is_room(corridor) && graph_.links(corridor).size() == 2 &&
           has_leaf(door_above(corridor).kind) && index_of(draft_.pins().doors, door_above(corridor).id) < 0;
  }

  [[nodiscard]] bool is_boss_door(int node) const {
    const auto is_boss = [&](int room) { return plan().rooms[room].role == role::boss; };
    return is_boss(node) || std::ranges::any_of(graph_.links(node), [&](RoomGraph::Link link) {
             return is_boss(link.node) && tree_.up[link.node].node == node && has_its_door_above(link.node);
           });
  }

  void lock(int node) {
    Door door = door_above(node);
    door.kind = DoorKind::locked;
    door.needs = {names_.next()};
    draft_.put(door);
    draft_.report([&] {
      return step_at({door_tiles(plan(), door)}, "The door from {} to {} is locked",
                     draft_.mention(plan().rooms[tree_.up[node].node].id),
                     draft_.mention(plan().rooms[node].id));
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
      below[node] += graph_.is_room(node) && tree_.hidden[node] == 0 ? 1 : 0;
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
      if (is_boss_door(node) && before > 1) return node;
      // With one room before it, a lock's key would lie in plain sight of it.
      const int balance = before == 1 ? 1 : 4 * std::min(below[node], before);
      const int score = balance * (tree_.leads_to_boss[node] != 0 ? 3 : 1) * (4 + random_.below(4));
      if (score > best_score) {
        best_score = score;
        best = node;
      }
    }
    return best;
  }

  Draft& draft_;
  Random random_;
  RoomGraph graph_;
  GateTree tree_;
  KeyNames names_{draft_.plan(), draft_.context().recipe.place.mark};
};

std::optional<Setback> place_locks(Draft& draft) {
  if (const InHand* in_hand = draft.in_hand())
    return LockPlacer(draft).run(count_locks(draft.plan()) + in_hand->more);
  const int wanted = value_of<int>(draft.params(), "locks");
  const bool needed = wanted > 0 || std::ranges::any_of(draft.context().rules, &Rule::locked) ||
                      std::ranges::any_of(draft.pins().doors, is_lock<Door>);
  return needed ? LockPlacer(draft).run(wanted) : std::nullopt;
}

}  // namespace

Pass locks_pass() {
  return {Stage::locks, place_locks};
}

}  // namespace warren
