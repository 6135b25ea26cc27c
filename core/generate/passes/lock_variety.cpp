// Locks on loops, and small keys. Both begin with a level in which each lock has a key of its own.
#include <algorithm>
#include <map>
#include <utility>

#include "core/analyze/keys.hpp"
#include "core/analyze/level_puzzle.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/generate/passes/gates.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/bins.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"
#include "core/solver/solver.hpp"

namespace warren {
namespace {

/// The way between the middles of two neighbouring cells' walls.
std::optional<Leg> leg_on_lattice(Draft& draft, const Room& from, const Room& to) {
  const Lattice& lattice = *draft.context().lattice;
  std::optional<Leg> leg;
  for_each_tile(cells_under(lattice, bounds(from.rects)), [&](Point cell) {
    for (int side = 0; side < 4 && !leg; ++side) {
      const Rect first = middle_door(cell_floor(lattice, cell), side, draft.passage());
      const Rect last =
          middle_door(cell_floor(lattice, cell + directions[side]), opposite(side), draft.passage());
      const Rect way = enclosing(first, last);
      const auto is_floor_of = [&](const Room& room, Rect tiles) {
        return all_tiles(tiles, [&](Point p) { return draft.tiles().room(p) == room.id; });
      };
      if (is_floor_of(from, ahead(first, opposite(side))) && is_floor_of(to, ahead(last, side)) &&
          draft.takes_door(from.id, first) && draft.takes_door(to.id, last) &&
          draft.tiles().vacant(with_side_walls(way, side)) && (first == last || draft.permits(way)))
        leg = straight_leg(from.id, to.id, way, side);
    }
  });
  return leg;
}

/// Counts the rooms entered on open ways from one node, up to a limit, and looks no farther than that.
class NearRooms {
 public:
  NearRooms(const RoomGraph& graph, int limit) : graph_(graph), limit_(limit), away_(graph.size(), limit) {}

  int between(int from, int to) {
    if (found_.empty() || found_[0] != from) search(from);
    return away_[to];
  }

 private:
  void search(int from) {
    for (const int node : found_) away_[node] = limit_;
    found_ = {from};
    away_[from] = 0;
    for (std::size_t next = 0; next < found_.size(); ++next) {
      const int node = found_[next];
      for (const RoomGraph::Link link : graph_.links(node)) {
        const int away = away_[node] + (graph_.is_room(link.node) ? 1 : 0);
        if (link.only_in || hides(link.kind) || away >= away_[link.node]) continue;
        away_[link.node] = away;
        found_.push_back(link.node);
      }
    }
  }

  const RoomGraph& graph_;
  int limit_;
  std::vector<int> away_;
  std::vector<int> found_;  ///< by the last search, which began at the first
};

class LockedLoopDigger {
 public:
  LockedLoopDigger(Draft& draft, Range lengths) : draft_(draft), lengths_(lengths) {}

  /// False if no lock can get a second way.
  bool dig_one() {
    constexpr std::size_t most_tried = 60;
    const RoomGraph graph(plan());
    const int broken = count_broken_rules(plan(), RuleTester(graph), draft_.context().rules);
    std::vector<Pair> pairs = pairs_across_locks(graph);
    pairs.resize(std::min(pairs.size(), most_tried));
    return std::ranges::any_of(pairs, [&](const Pair& pair) {
      const Room& from = plan().rooms[pair.before];
      const Room& to = plan().rooms[pair.behind];
      const std::optional<Leg> leg = draft_.context().lattice ? leg_on_lattice(draft_, from, to)
                                                              : short_route(draft_, from.id, to.id, lengths_);
      if (!leg) return false;
      const RoomGraph tried(plan(), std::pair(pair.before, pair.behind));
      if (count_broken_rules(plan(), RuleTester(tried), draft_.context().rules) > broken) return false;
      dig(*leg, plan().doors[pair.lock].needs);
      return true;
    });
  }

 private:
  struct Pair {
    int cost;
    int before;  ///< nodes
    int behind;
    int lock;  ///< its place among the doors
  };

  [[nodiscard]] const Plan& plan() const { return draft_.plan(); }

  [[nodiscard]] bool takes_loop(const Room& room) const {
    const Rule* rule = rule_for(draft_.context().rules, room.role);
    return room.role != role::boss && !stays_hidden(draft_.pins(), room) && !draft_.reserved(room.id) &&
           (rule == nullptr || !rule->dead_end);
  }

  /// Near rooms on the two sides of a lock that has no second way yet. The longest ways round come first.
  [[nodiscard]] std::vector<Pair> pairs_across_locks(const RoomGraph& graph) const {
    constexpr int longest_counted = 6;
    const std::vector<int> zone = draft_.zones(true);
    const std::vector<int> wave = unlock_order(floor_puzzle(plan())).wave;
    std::multimap<std::pair<int, int>, int> locks;
    for (int place = 0; place < std::ssize(plan().doors); ++place) {
      const Door& door = plan().doors[place];
      if (!is_passage(door) || !is_lock(door)) continue;
      auto [before, behind] =
          std::pair(index_of(plan().rooms, door.rooms[0]), index_of(plan().rooms, door.rooms[1]));
      if (wave[before] > wave[behind]) std::swap(before, behind);
      locks.emplace(std::pair(zone[before], zone[behind]), place);
    }
    const Shape boxes = transformed(plan().rooms, [](const Room& room) { return bounds(room.rects); });
    const Bins bins(boxes);
    const std::optional<Lattice>& lattice = draft_.context().lattice;
    const int reach = 3 + (lattice ? std::max(lattice->gap_x, lattice->gap_y) : lengths_.max);
    NearRooms nearby(graph, longest_counted);
    std::vector<Pair> pairs;
    for (int a = 0; a < graph.size(); ++a) {
      for (const int b :
           takes_loop(plan().rooms[a]) ? bins.overlapping(inflated(boxes[a], reach)) : std::vector<int>()) {
        if (locks.count({zone[a], zone[b]}) != 1 || !takes_loop(plan().rooms[b])) continue;
        const int lock = locks.find({zone[a], zone[b]})->second;
        const int away = nearby.between(a, b);
        if (away >= 2 && !plan().doors[lock].one_way && !plan().doors[lock].needs.empty())
          pairs.push_back({gap_between(boxes[a], boxes[b]) - 2 * away, a, b, lock});
      }
    }
    std::ranges::stable_sort(pairs, {}, &Pair::cost);
    return pairs;
  }

  void dig(const Leg& leg, Things needs) {
    draft_.add_leg(leg, DoorKind::locked);
    Door lock =
        *first_where(plan().doors, [&](const Door& door) { return door.at == corner(leg.first_door); });
    lock.needs = std::move(needs);
    draft_.put(lock);
    draft_.report([&] {
      return step_at(united(leg.floor, {leg.first_door, leg.last_door}),
                     "A second way from {} to {} also needs {}", draft_.mention(leg.from),
                     draft_.mention(leg.to), things_text(lock.needs));
    });
  }

  Draft& draft_;
  Range lengths_;
};

/// Lets the locks of one key after another take small keys, as long as the solver proves the level safe.
class SmallKeyMaker {
 public:
  explicit SmallKeyMaker(Draft& draft)
      : draft_(draft),
        random_(draft.stream("small keys")),
        name_(marked(small_key, draft.context().recipe.place.mark)) {
    const RoomGraph graph(plan());
    from_bosses_ = transformed(graph.bosses(), [&](int boss) { return graph.rooms_away(boss); });
  }

  void run(int wanted) {
    std::vector<Marker> keys = filtered(plan().markers, [&](const Marker& key) { return may_change(key); });
    random_.shuffle(keys);
    for (const Marker& key : keys) {
      const std::vector<Door> locks = locks_needing(key.gives);
      if (std::ssize(locks_needing(name_)) + std::ssize(locks) > wanted) continue;
      if (!try_small_keys(key, locks, true)) try_small_keys(key, locks, false);
    }
  }

 private:
  [[nodiscard]] const Plan& plan() const { return draft_.plan(); }

  [[nodiscard]] std::vector<Door> locks_needing(const std::string& thing) const {
    return filtered(plan().doors, [&](const Door& door) { return has_item(door.needs, thing); });
  }

  [[nodiscard]] bool may_change(const Marker& key) const {
    if (!is_generated_key(key) || key_number(key.gives) < 0 || index_of(draft_.pins().markers, key.id) >= 0)
      return false;
    const std::vector<Door> locks = locks_needing(key.gives);
    return !locks.empty() && std::ranges::none_of(locks, [&](const Door& lock) {
      return index_of(draft_.pins().doors, lock.id) >= 0 || !is_passage(lock) || guards_boss(lock);
    });
  }

  /// Whether no other room lies between a lock and the boss.
  [[nodiscard]] bool guards_boss(const Door& lock) const {
    return std::ranges::any_of(from_bosses_, [&](const std::vector<int>& away) {
      return std::ranges::any_of(lock.rooms,
                                 [&](Id room) { return away[index_of(plan().rooms, room)] == 0; });
    });
  }

  /// A room in the zone before a lock, as far from it as can be. Null if all are pinned or hidden.
  const Room* home_before(const Door& lock) {
    const RoomGraph graph(plan());
    const std::vector<int> wave = unlock_order(floor_puzzle(plan())).wave;
    const std::vector<int> zone = draft_.zones(true);
    const auto node_of = [&](Id room) { return index_of(plan().rooms, room); };
    const int before = std::ranges::min({node_of(lock.rooms[0]), node_of(lock.rooms[1])}, {},
                                        [&](int node) { return wave[node]; });
    const std::vector<int> away = graph.rooms_away(before);
    std::vector<int> homes = marker_nodes(plan());
    std::ranges::sort(homes);
    std::pair<int, const Room*> best{-1, nullptr};
    for (int node = 0; node < graph.size(); ++node) {
      const Room& room = plan().rooms[node];
      if (zone[node] != zone[before] || !graph.is_room(node) || room.role == role::boss ||
          draft_.kept(room.id))
        continue;
      const int chance = random_.below(3);
      const int score = (std::ranges::binary_search(homes, node) ? 0 : 20) +
                        (node == graph.start() ? 0 : 10) + (graph.dead_end(node) ? 4 : 0) + away[node] +
                        chance;
      if (score > best.first) best = {score, &room};
    }
    return best.second;
  }

  /// Each lock gets a small key. With `key_stays`, the first lies where the old key lay.
  bool try_small_keys(const Marker& key, const std::vector<Door>& locks, bool key_stays) {
    Plan changed = plan();
    rename_thing(changed, key.gives, name_);
    std::vector<Id> made{key.id};
    for (std::size_t i = key_stays ? 1 : 0; i < locks.size(); ++i) {
      const Room* home = home_before(locks[i]);
      if (home == nullptr) return false;
      Marker more = new_key(draft_, *home, name_);
      if (i == 0) more.id = key.id;
      if (has_item(changed.markers, more.at, &Marker::at)) return false;
      made.push_back(put_item(changed.markers, std::move(more)).id);
    }
    if (!is_sound(changed)) return false;
    for (const Id id : made) draft_.put(*find_item(changed.markers, id));
    for (const Door& lock : locks) draft_.put(*find_item(changed.doors, lock.id));
    draft_.report([&] {
      Step step =
          step_at({}, "{} gives way to a small key, which fits other locks too and is used up", key.gives);
      for (const Id id : made) step.area.push_back(tile_rect(find_item(changed.markers, id)->at));
      for (const Door& lock : locks) step.area.push_back(door_tiles(changed, lock));
      return step;
    });
    return true;
  }

  /// Whether a player can always get to each lock's far side in the end, however they spend their keys. That
  /// is more than winning asks, and it holds wherever the stairs are going to be. So the goal is a place of
  /// its own, which needs a token from behind every lock.
  [[nodiscard]] static bool is_sound(const Plan& changed) {
    LevelPuzzle puzzle = floor_puzzle(changed);
    const UnlockOrder order = unlock_order(puzzle);
    const int token = puzzle.thing("\n");  // no designer can type this name
    for (const int lock : order.opened) {
      const Puzzle::Way& way = puzzle.ways[lock];
      puzzle.gifts.push_back({order.wave[way.from] > order.wave[way.to] ? way.from : way.to, token});
    }
    puzzle.goals = {puzzle.places++};
    puzzle.goal_ends_play = true;
    const std::vector<Puzzle::Need> all_tokens{{token, static_cast<int>(order.opened.size())}};
    for (const Puzzle::Gift gift : puzzle.gifts) {
      if (gift.thing == token) puzzle.ways.push_back({gift.place, puzzle.goals[0], all_tokens});
    }
    return judge(puzzle) == Verdict::safe;
  }

  Draft& draft_;
  Random random_;
  std::string name_;
  std::vector<std::vector<int>> from_bosses_;  ///< how many rooms each node is from each boss
};

}  // namespace

Pass lock_variety_pass(Range corridor_lengths) {
  return {Stage::small_keys, [=](Draft& draft) {
            const bool may_dig = draft.in_hand() == nullptr || draft.in_hand()->more > 0;
            if (const int loops = value_or(draft.params(), "locked_loops", 0); loops > 0 && may_dig) {
              LockedLoopDigger digger(draft, corridor_lengths);
              for (auto have = std::ssize(twin_locks(draft.plan())); have < loops && digger.dig_one();)
                ++have;
            }
            if (const int keys = value_of<int>(draft.params(), "small_keys"); keys > 0)
              SmallKeyMaker(draft).run(keys);
            return std::nullopt;
          }};
}

}  // namespace warren
