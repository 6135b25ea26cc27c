// Keys for the locks that lack one.
#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "core/analyze/graph.hpp"
#include "core/analyze/level_puzzle.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/generate/passes/gates.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/things.hpp"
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
        stocked_(homes_.begin(), homes_.end()),
        lacking_(things_lacking(plan().doors, plan())) {
    for (const std::string& thing : draft.pins().brought) remove_thing(lacking_, thing);
  }

  std::optional<Setback> run() {
    play_from_start();
    // What is used up may be spent on any of its locks, so it is laid before them all.
    for (const std::string& thing : Things(lacking_)) {
      if (has_item(plan().used_up, thing) && lay_key(thing, graph_.start()) < 0) return no_room();
    }
    if (!plan().used_up.empty()) play_from_start();
    while (shut_ > 0) {
      // Side branches first, so that the boss's key is the last one found.
      const auto side_branch = std::ranges::find_if(
          frontier_, [&](const auto& each) { return tree_.leads_to_boss[each.second.node] == 0; });
      // What is still shut lies behind locks that the designer has made, and has nothing to do with this
      // pass.
      if (frontier_.empty())
        return lacking_.empty() && draft_.in_hand() != nullptr ? std::nullopt : std::optional(no_room());
      const auto next = side_branch != frontier_.end() ? side_branch : std::prev(frontier_.end());
      const RoomGraph::Link lock = next->second;
      frontier_.erase(next);
      tie_to_spare_key(lock);
      int home = -1;
      while (const std::string* thing = lack_of(lock)) {
        home = lay_key(*thing, lock.node);
        if (home < 0) return no_room();
      }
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

  /// A thing that a lock needs, and that is still to be laid; null if there is none.
  [[nodiscard]] const std::string* lack_of(RoomGraph::Link lock) const {
    return first_where(plan().doors[lock.door].needs,
                       [&](const std::string& thing) { return std::ranges::binary_search(lacking_, thing); });
  }

  void play_from_start() {
    LevelPuzzle puzzle = puzzle_of({{&plan()}}, false);
    // A lock that names no key is the designer's to finish.
    puzzle.brought.push_back(puzzle.thing(""));
    for (const std::string& thing : draft_.pins().brought) puzzle.brought.push_back(puzzle.thing(thing));
    const UnlockOrder unlocked = unlock_order(puzzle);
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
      if (wave_[link.node] < 0 && lack_of(link) != nullptr) frontier_[{tree_.rank[node], place++}] = link;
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
  int choose_home(int behind_lock) {
    std::vector<int> ranks;
    for (const Merit most = suited_.empty() ? Merit{} : suited_[0].first;
         !suited_.empty() && suited_[0].first == most; suited_.pop_back()) {
      ranks.push_back(-suited_[0].second);
      std::ranges::pop_heap(suited_);
    }
    const std::vector<int> from_lock = ranks.size() > 1 ? graph_.rooms_away(behind_lock) : std::vector<int>();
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
  void tie_to_spare_key(RoomGraph::Link lock) {
    Door door = plan().doors[lock.door];
    const auto needed = [&](const std::string& thing) {
      return std::ranges::count_if(plan().doors,
                                   [&](const Door& each) { return has_item(each.needs, thing); });
    };
    if (draft_.pins().markers.empty() || index_of(draft_.pins().doors, door.id) >= 0 ||
        needed(door.needs[0]) > 1)
      return;
    for (const Marker& key : draft_.pins().markers) {
      const int home = homes_[index_of(plan().markers, key.id)];
      if (!is_generated_key(key) || key.gives.empty() || home < 0 || wave_[home] < 0) continue;
      // A key that was carried here from another floor is for that floor's lock.
      if (!has_mark(key.gives, draft_.context().recipe.place.mark)) continue;
      if (has_item(plan().used_up, key.gives) || needed(key.gives) > 0) continue;
      remove_thing(lacking_, door.needs[0]);
      door.needs = {key.gives};
      draft_.put(door);
      return draft_.report([&] {
        return step_at({tile_rect(key.at), door_tiles(plan(), door)},
                       "The key that was kept in {} opens the way to {}", mention(home), mention(lock.node));
      });
    }
  }

  /// Returns the node that gets the key, or -1.
  int lay_key(const std::string& thing, int behind_lock) {
    const int home = choose_home(behind_lock);
    if (home < 0) return home;
    const Marker key = new_key(draft_, plan().rooms[home], thing);
    draft_.put(key);
    homes_.insert(homes_.begin() + index_of(plan().markers, key.id), home);
    remove_thing(lacking_, key.gives);
    draft_.report([&] {
      Step step = step_at({tile_rect(key.at)}, "{} lies in {}", key.gives, mention(home));
      if (behind_lock != graph_.start()) step.text += ", and opens the way to " + mention(behind_lock);
      for (const Door& door : plan().doors) {
        if (has_item(door.needs, key.gives)) step.area.push_back(door_tiles(plan(), door));
      }
      return step;
    });
    return home;
  }

  Draft& draft_;
  const GateTree& tree_;
  Random& random_;
  RoomGraph graph_;
  RuleTester tester_{graph_};
  std::vector<int> homes_;  ///< the node of each marker
  std::set<int> stocked_;   ///< nodes that hold a marker
  Things lacking_;          ///< the keys that are still to be laid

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
         is_generated_name(marker.details.name);
}

Marker new_key(Draft& draft, const Room& home, const std::string& name) {
  Interior room{home.rects, {}, thresholds_of(draft.plan(), home.id)};
  const Rect box = bounds(home.rects);
  for (const Marker& marker : draft.plan().markers) {
    if (box.contains(marker.at) && contains(home.rects, marker.at)) add_fixtures(room.fixtures, marker);
  }
  return {.id = draft.new_marker_id(),
          .kind = std::string(key_marker),
          .at = key_tile(room),
          .details = {name},
          .gives = name};
}

std::optional<Setback> place_keys(Draft& draft, const GateTree& tree, Random& random) {
  return KeyPlacer(draft, tree, random).run();
}

}  // namespace warren
