// A pinned room keeps its key through a reroll, but the key's lock goes with the old mission.
#include <algorithm>
#include <ranges>

#include "core/analyze/keys.hpp"
#include "core/analyze/level_puzzle.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/patterns.hpp"
#include "core/generate/generators/mission/grow_mission.hpp"
#include "core/generate/passes/gates.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/solver/solver.hpp"

namespace warren {
namespace {

class KeptThings {
 public:
  KeptThings(Draft& draft, const MissionWishes& wishes, Random& random)
      : draft_(draft), wishes_(wishes), random_(random) {}

  bool run() {
    for (const Marker& kept : draft_.pins().markers) {
      const unsigned obstacle = obstacle_of(kept);
      if (obstacle == 0) continue;
      LevelPuzzle puzzle = floor_puzzle(plan());
      const int thing = puzzle.thing(kept.gives);
      const int spare = spare_things(puzzle)[thing];
      if (spare <= 0) continue;
      const bool opens_nothing =
          obstacle == small_key_obstacle || std::ranges::none_of(plan().doors, [&](const Door& door) {
            return has_item(door.needs, kept.gives);
          });
      const bool may_lock = wishes_.parts.locks > 0 && (wishes_.obstacles & obstacle) != 0;
      if (!opens_nothing || !may_lock || !add_lock(kept, obstacle == small_key_obstacle ? 1 : spare))
        remove_copy(kept);
    }
    for (const Id id : half_locks_) {
      Door lock = *find_item(plan().doors, id);
      lock.needs = Things(2, lock.needs[0]);
      draft_.put(std::move(lock));
    }
    return !half_locks_.empty();
  }

 private:
  [[nodiscard]] const Plan& plan() const { return draft_.plan(); }

  /// 0 for a thing that no mission of this floor has laid. That may be meant for something else.
  [[nodiscard]] unsigned obstacle_of(const Marker& marker) const {
    if (marker.gives.empty() || !has_mark(marker.gives, wishes_.mark)) return 0;
    if (has_item(plan().used_up, marker.gives))
      return is_generated_name(marker.gives) ? small_key_obstacle : 0U;
    return obstacle_opened_by(marker.kind);
  }

  /// The places of the plain doors that have no way round, those with something worth having behind them
  /// first.
  std::vector<int> doors_to_lock() {
    const RoomGraph graph(plan());
    const GateTree tree(graph);
    std::vector<char> worth_it = transformed(plan().rooms, [](const Room& room) -> char {
      return room.role.empty() || room.role == role::exit ? 0 : 1;
    });
    for (const int node : std::views::reverse(tree.order)) {
      if (worth_it[node] != 0 && tree.up[node].node >= 0) worth_it[tree.up[node].node] = 1;
    }
    // No corridor gets a second lock.
    const auto is_locked_corridor = [&](int node) {
      return !graph.is_room(node) && has_item(graph.links(node), DoorKind::locked, &RoomGraph::Link::kind);
    };
    std::vector<int> nodes = filtered(tree.order, [&](int node) {
      if (tree.gate[node] == 0 || tree.hidden[node] != 0 || plan().rooms[node].role == role::exit)
        return false;
      const Door& door = plan().doors[tree.up[node].door];
      return door.kind == DoorKind::door && !door.one_way && index_of(draft_.pins().doors, door.id) < 0 &&
             !is_locked_corridor(node) && !is_locked_corridor(tree.up[node].node);
    });
    random_.shuffle(nodes);
    std::ranges::stable_partition(nodes, [&](int node) { return worth_it[node] != 0; });
    return transformed(nodes, [&](int node) { return tree.up[node].door; });
  }

  bool add_lock(const Marker& kept, int count) {
    Plan changed = plan();
    for (const int place : doors_to_lock()) {
      Door& door = changed.doors[place];
      door.kind = DoorKind::locked;
      door.needs = Things(count, kept.gives);
      if (!is_safe_and_whole(floor_puzzle(changed))) {
        door = plan().doors[place];
        continue;
      }
      if (count == 1 && lowercase(unmarked(kept.gives, wishes_.mark)).ends_with(lowercase(seal_half)))
        half_locks_.push_back(door.id);
      draft_.put(door);
      draft_.report([&] {
        return step_at({tile_rect(kept.at), door_tiles(changed, door)},
                       "The {} that was kept gets a new lock", kept.gives);
      });
      return true;
    }
    return false;
  }

  void remove_copy(const Marker& kept) {
    for (const Marker& copy : std::vector(plan().markers)) {
      if (copy.gives != kept.gives || index_of(draft_.pins().markers, copy.id) >= 0) continue;
      Plan changed = plan();
      changed.markers.erase(changed.markers.begin() + index_of(changed.markers, copy.id));
      if (!is_safe_and_whole(floor_puzzle(changed))) continue;
      draft_.adopt(changed);
      return draft_.report([&] {
        return step_at({tile_rect(kept.at), tile_rect(copy.at)},
                       "The {} that was kept takes the place of another", kept.gives);
      });
    }
  }

  Draft& draft_;
  const MissionWishes& wishes_;
  Random& random_;
  std::vector<Id> half_locks_;  ///< new locks for the half of a seal, whose other half is still to be laid
};

}  // namespace

unsigned obstacle_opened_by(std::string_view kind) {
  if (kind == item_marker) return item_obstacle;
  return kind == key_marker ? key_obstacle : kind == lever_marker ? lever_obstacle : 0U;
}

bool use_kept_things(Draft& draft, const MissionWishes& wishes, Random& random) {
  return KeptThings(draft, wishes, random).run();
}

}  // namespace warren
