// Keys for the locks that lack one.
#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "core/analyze/keys.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/generate/passes/gates.hpp"
#include "core/geometry/shape.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// By marker id, in step with the colours in which the editor draws keys.
constexpr std::array<std::string_view, 7> key_materials{"Gold",     "Sapphire", "Rose",  "Jade",
                                                        "Amethyst", "Moss",     "Copper"};

class KeyPlacer {
 public:
  KeyPlacer(Draft& draft, const Gates& gates, Random& random)
      : draft_(draft),
        gates_(gates),
        tree_(gates.tree),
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
          frontier_, [&](const auto& each) { return gates_.leads_to_boss[each.second.node] == 0; });
      if (frontier_.empty()) return no_room();
      const auto next = side_branch != frontier_.end() ? side_branch : std::prev(frontier_.end());
      const RoomGraph::Link lock = next->second;
      frontier_.erase(next);
      const bool had_spare = tie_to_spare_key(lock);
      const int home = had_spare ? -1 : lay_key(lock);
      if (!had_spare && home < 0) return no_room();
      // A key in the part that was opened last changes nothing before it. Pins may hold other keys and locks.
      home >= 0 && wave_[home] == last_wave_ && !draft_.keeps_rooms() ? play_on(lock) : play_from_start();
    }
    return std::nullopt;
  }

 private:
  /// How well a room suits a key, before its distance from the lock is looked at.
  using Merit = std::array<int, 6>;

  [[nodiscard]] const Plan& plan() const { return draft_.plan(); }
  static Setback no_room() { return {Cause::no_room_for_key, "a key could not be laid before its lock"}; }

  void play_from_start() {
    const UnlockOrder unlocked = unlock_order(plan(), graph_, homes_, {.keyless_locks_open = true});
    wave_ = unlocked.wave;
    last_wave_ = static_cast<int>(unlocked.opened.size());
    shut_ = static_cast<int>(tree_.order.size());
    frontier_.clear();
    suited_.clear();
    takes_key_.assign(tree_.order.size(), 0);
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

  /// For a node that has been reached.
  void take_in(int node) {
    --shut_;
    int place = 0;
    for (const RoomGraph::Link link : graph_.links(node)) {
      if (wave_[link.node] < 0 && index_of(plan().markers, plan().doors[link.door].key) < 0)
        frontier_[{tree_.rank[node], place++}] = link;
    }
    if (gates_.hidden[node] != 0 || draft_.kept(plan().rooms[node].id)) return;
    takes_key_[tree_.rank[node]] = 1;
    offer(node);
  }

  void offer(int node) {
    const Room& room = plan().rooms[node];
    const Laid* laid = drawn_keys_ ? draft_.stamp_of(room.id) : nullptr;
    const bool empty = !stocked_.contains(node);
    suited_.emplace_back(
        Merit{laid != nullptr && holds_key(*laid->stamp->of) && empty ? 1 : 0,
              graph_.is_room(node) && room.role != role::boss && node != graph_.start() ? 1 : 0,
              empty ? 1 : 0, tester_.on_boss_path(node) ? 0 : 1, wave_[node],
              (graph_.dead_end(node) ? 2 : 0) + (room.role.empty() ? 1 : 0)},
        -tree_.rank[node]);
    std::ranges::push_heap(suited_);
  }

  /// Of the rooms with the most merit, one far from the lock; -1 if there is none. Every room that could take
  /// the key has a draw of its own, in the tree's order, though few are looked at.
  int choose_home(RoomGraph::Link lock) {
    std::vector<int> ranks;
    for (const Merit most = suited_.empty() ? Merit{} : suited_[0].first;
         !suited_.empty() && suited_[0].first == most; suited_.pop_back()) {
      ranks.push_back(-suited_[0].second);
      std::ranges::pop_heap(suited_);
    }
    const std::vector<int> from_lock = ranks.size() > 1 ? graph_.rooms_away(lock.node) : std::vector<int>();
    auto passed = takes_key_.begin();
    std::pair<int, int> best{-2, -1};
    for (const int rank : ranks) {
      const int node = tree_.order[rank];
      random_.skip(
          std::count(std::exchange(passed, takes_key_.begin() + rank + 1), takes_key_.begin() + rank, 1));
      const int score = (from_lock.empty() ? 0 : from_lock[node]) + random_.below(3);
      if (score > best.first) best = {score, node};
    }
    random_.skip(std::count(passed, takes_key_.end(), 1));
    stocked_.insert(best.second);
    for (const int rank : ranks) offer(tree_.order[rank]);
    return best.second;
  }

  /// A pinned room may hold a key whose lock went with the last reroll.
  bool tie_to_spare_key(RoomGraph::Link lock) {
    Door door = plan().doors[lock.door];
    if (index_of(draft_.keep().doors, door.id) >= 0) return false;
    for (const Marker& key : draft_.keep().markers) {
      const int home = homes_[index_of(plan().markers, key.id)];
      if (key.kind != key_marker || home < 0 || wave_[home] < 0) continue;
      if (std::ranges::count(plan().doors, key.id, &Door::key) > 0) continue;
      door.key = key.id;
      draft_.put(door);
      draft_.report([&] {
        return Step{.text = fmt::format("The key that was kept in {} opens the way to {}",
                                        draft_.mention(plan().rooms[home].id),
                                        draft_.mention(plan().rooms[lock.node].id)),
                    .area = {tile_rect(key.at), door_tiles(plan(), door)}};
      });
      return true;
    }
    return false;
  }

  /// Gives the node that it lies in, or -1.
  int lay_key(RoomGraph::Link lock) {
    const int home = choose_home(lock);
    if (home < 0) return home;
    const Door& door = plan().doors[lock.door];
    const Marker key{
        door.key, std::string(key_marker), free_tile(plan().rooms[home]), {.name = new_name(door.key)}};
    draft_.put(key);
    homes_.insert(homes_.begin() + (std::ranges::lower_bound(plan().markers, key.id, {}, &Marker::id) -
                                    plan().markers.begin()),
                  home);
    draft_.report([&] {
      return Step{.text = fmt::format("{} lies in {}, and opens the way to {}", key.details.name,
                                      draft_.mention(plan().rooms[home].id),
                                      draft_.mention(plan().rooms[lock.node].id)),
                  .area = {tile_rect(key.at), door_tiles(plan(), door)}};
    });
    return home;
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
  const Gates& gates_;
  const GateTree& tree_;
  Random& random_;
  RoomGraph graph_;
  RuleTester tester_{graph_};
  bool drawn_keys_ = value_of<bool>(draft_.params(), template_keys_key);
  std::vector<int> homes_;       ///< of each marker
  std::set<int> stocked_;        ///< nodes that hold one
  std::set<std::string> names_;  ///< of those that were kept
  std::array<int, key_materials.size()> serials_{};

  std::vector<int> wave_;  ///< as in `UnlockOrder`
  int last_wave_ = 0;
  int shut_ = 0;  ///< nodes that are still to be reached
  std::map<std::pair<int, int>, RoomGraph::Link>
      frontier_;                               ///< ways that are barred and have no key, in the tree's order
  std::vector<char> takes_key_;                ///< by rank
  std::vector<std::pair<Merit, int>> suited_;  ///< a heap of those, each with its rank negated
};

}  // namespace

std::optional<Setback> place_keys(Draft& draft, const Gates& gates, Random& random) {
  return KeyPlacer(draft, gates, random).run();
}

}  // namespace warren
