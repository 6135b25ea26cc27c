// Keys for the locks that lack one.
#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "core/analyze/keys.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/generate/passes/gates.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/key_names.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {
namespace {

class KeyPlacer {
 public:
  KeyPlacer(Draft& draft, const GateTree& tree, Random& random)
      : draft_(draft),
        tree_(tree),
        random_(random),
        graph_(draft.plan()),
        homes_(marker_nodes(draft.plan())),
        stocked_(homes_.begin(), homes_.end()) {
    for (const Marker& marker : plan().markers) names_.insert(marker.details.name);
  }

  std::optional<Setback> run() {
    play_from_start();
    while (shut_ > 0) {
      // Side branches first, so that the boss's key is the last one found.
      const auto side_branch = std::ranges::find_if(
          frontier_, [&](const auto& each) { return tree_.leads_to_boss[each.second.node] == 0; });
      if (frontier_.empty()) return no_room();
      const auto next = side_branch != frontier_.end() ? side_branch : std::prev(frontier_.end());
      const RoomGraph::Link lock = next->second;
      frontier_.erase(next);
      const bool had_spare = tie_to_spare_key(lock);
      const int home = had_spare ? -1 : lay_key(lock);
      if (!had_spare && home < 0) return no_room();
      // A key in the part that was opened last changes nothing before it. Pins may hold other keys and locks.
      const bool goes_on =
          home >= 0 && !draft_.keeps_rooms() && draft_.in_hand() == nullptr && wave_[home] == last_wave_;
      goes_on ? play_on(lock) : play_from_start();
    }
    return std::nullopt;
  }

 private:
  /// How well a room suits a key, before its distance from the lock is looked at.
  using Merit = std::array<int, 6>;

  [[nodiscard]] const Plan& plan() const { return draft_.plan(); }
  [[nodiscard]] std::string mention(int node) const { return draft_.mention(plan().rooms[node].id); }
  static Setback no_room() { return {Cause::no_room_for_key, "a key could not be laid before its lock"}; }

  void play_from_start() {
    const UnlockOrder unlocked = unlock_order(plan(), graph_, homes_, {.keyless_locks_open = true});
    wave_ = unlocked.wave;
    last_wave_ = static_cast<int>(unlocked.opened.size());
    shut_ = static_cast<int>(tree_.order.size());
    frontier_.clear();
    suited_.clear();
    for (const int node : tree_.order) {
      if (wave_[node] >= 0) take_in(node);
    }
  }

  void play_on(RoomGraph::Link lock) {
    std::vector<int> opened{lock.node};
    wave_[lock.node] = ++last_wave_;
    for (std::size_t i = 0; i < opened.size(); ++i) {
      for (const RoomGraph::Link link : graph_.links(opened[i])) {
        if (wave_[link.node] >= 0 || link.only_in || link.kind == DoorKind::locked) continue;
        wave_[link.node] = last_wave_;
        opened.push_back(link.node);
      }
    }
    for (const int node : opened) take_in(node);
  }

  /// Notes the locks and the space for a key in a node that the player has just reached.
  void take_in(int node) {
    --shut_;
    int place = 0;
    for (const RoomGraph::Link link : graph_.links(node)) {
      if (wave_[link.node] < 0 && index_of(plan().markers, plan().doors[link.door].key) < 0)
        frontier_[{tree_.rank[node], place++}] = link;
    }
    if (tree_.hidden[node] == 0 && !draft_.kept(plan().rooms[node].id)) offer(node);
  }

  void offer(int node) {
    const Room& room = plan().rooms[node];
    const Laid* laid = draft_.stamp_of(room.id);
    const bool empty = !stocked_.contains(node);
    suited_.emplace_back(
        Merit{laid != nullptr && holds_key(*laid->stamp->of) && empty ? 1 : 0,
              graph_.is_room(node) && room.role != role::boss && node != graph_.start() ? 1 : 0,
              empty ? 1 : 0, tester_.on_boss_path(node) ? 0 : 1, wave_[node],
              (graph_.dead_end(node) ? 2 : 0) + (room.role.empty() ? 1 : 0)},
        -tree_.rank[node]);
    std::ranges::push_heap(suited_);
  }

  /// Picks a room far from the lock among those with the most merit. Returns -1 if no room can take a key.
  int choose_home(RoomGraph::Link lock) {
    std::vector<int> ranks;
    for (const Merit most = suited_.empty() ? Merit{} : suited_[0].first;
         !suited_.empty() && suited_[0].first == most; suited_.pop_back()) {
      ranks.push_back(-suited_[0].second);
      std::ranges::pop_heap(suited_);
    }
    const std::vector<int> from_lock = ranks.size() > 1 ? graph_.rooms_away(lock.node) : std::vector<int>();
    std::pair<int, int> best{-2, -1};
    for (const int rank : ranks) {
      const int node = tree_.order[rank];
      const int score = (from_lock.empty() ? 0 : from_lock[node]) + random_.below(3);
      if (score > best.first) best = {score, node};
    }
    stocked_.insert(best.second);
    for (const int rank : ranks) offer(tree_.order[rank]);
    return best.second;
  }

  /// A pinned room may hold a key whose lock went with the last reroll.
  bool tie_to_spare_key(RoomGraph::Link lock) {
    Door door = plan().doors[lock.door];
    if (index_of(draft_.pins().doors, door.id) >= 0) return false;
    for (const Marker& key : draft_.pins().markers) {
      const int home = homes_[index_of(plan().markers, key.id)];
      if (key.kind != key_marker || home < 0 || wave_[home] < 0) continue;
      if (has_item(plan().doors, key.id, &Door::key)) continue;
      door.key = key.id;
      draft_.put(door);
      draft_.report([&] {
        return step_at({tile_rect(key.at), door_tiles(plan(), door)},
                       "The key that was kept in {} opens the way to {}", mention(home), mention(lock.node));
      });
      return true;
    }
    return false;
  }

  /// Returns the node that gets the key, or -1.
  int lay_key(RoomGraph::Link lock) {
    const int home = choose_home(lock);
    if (home < 0) return home;
    const Door& door = plan().doors[lock.door];
    Interior room{plan().rooms[home].rects};
    for (std::size_t i = 0; i < homes_.size(); ++i) {
      if (homes_[i] == home) room.fixtures.push_back(fixture_of(plan().markers[i]));
    }
    const Marker key{door.key, std::string(key_marker), key_tile(room), {.name = new_name(door.key)}};
    draft_.put(key);
    homes_.insert(homes_.begin() + (std::ranges::lower_bound(plan().markers, key.id, {}, &Marker::id) -
                                    plan().markers.begin()),
                  home);
    draft_.report([&] {
      return step_at({tile_rect(key.at), door_tiles(plan(), door)}, "{} lies in {}, and opens the way to {}",
                     key.details.name, mention(home), mention(lock.node));
    });
    return home;
  }

  std::string new_name(Id key) {
    const std::size_t material = (key - 1) % key_materials.size();
    for (;;) {
      const int serial = ++serials_[material];
      std::string name =
          fmt::format("{} key{}", key_materials[material], serial == 1 ? "" : fmt::format(" {}", serial));
      if (!names_.contains(name)) return name;
    }
  }

  Draft& draft_;
  const GateTree& tree_;
  Random& random_;
  RoomGraph graph_;
  RuleTester tester_{graph_};
  std::vector<int> homes_;       ///< the node of each marker
  std::set<int> stocked_;        ///< nodes that hold a marker
  std::set<std::string> names_;  ///< of the kept markers
  std::array<int, key_materials.size()> serials_{};

  std::vector<int> wave_;  ///< as in `UnlockOrder`
  int last_wave_ = 0;
  int shut_ = 0;  ///< nodes that are still to be reached
  std::map<std::pair<int, int>, RoomGraph::Link>
      frontier_;                               ///< ways that are barred and have no key, in the tree's order
  std::vector<std::pair<Merit, int>> suited_;  ///< a heap of the rooms that can take a key; ranks are negated
};

}  // namespace

bool is_generated_key(const Marker& marker) {
  return marker.kind == key_marker && marker.details == Details{marker.details.name} &&
         is_generated_key_name(marker.details.name);
}

std::optional<Setback> place_keys(Draft& draft, const GateTree& tree, Random& random) {
  return KeyPlacer(draft, tree, random).run();
}

}  // namespace warren
