#include "core/playtest/journey.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Breadth-first search over the tiles that have been seen and can be entered.
class Wayfinder {
 public:
  explicit Wayfinder(const Playthrough& play) : play_(play), visits_(play.level().tile_grid().box()) {}

  /// The way to the tile for which distance less worth is least. `worth` is negative for no goal, and at
  /// most `most`.
  template <class Worth>
  std::optional<std::vector<int>> find(Worth worth, int most) {
    struct Node {
      Point at;
      int from;
      int side;
      int distance;
      bool spends = false;  ///< a way may end at such a lock, but no key is spent in passing
    };
    std::vector<Node> nodes{{play_.position(), -1, 0, 0}};
    *visits_.row(play_.position()) = ++visit_;
    std::optional<std::pair<int, int>> best;  // its cost, and its node
    for (int i = 0; i < std::ssize(nodes) && (!best || nodes[i].distance - most < best->first); ++i) {
      const Node node = nodes[i];
      if (const int value = worth(node.at); value >= 0 && (!best || node.distance - value < best->first))
        best = {node.distance - value, i};
      if (node.spends) continue;
      // Straight on first, which makes for few turns.
      for (const int turn : {0, 1, 3, 2}) {
        const int side = (node.side + turn) % 4;
        if (!play_.seen(node.at + directions[side], play_.last())) continue;
        const Point next = play_.level().after(node.at, side);
        if (visits_[next] == visit_ || !play_.can_step(node.at, side)) continue;
        *visits_.row(next) = visit_;
        nodes.push_back({next, i, side, node.distance + 1, play_.would_spend(node.at + directions[side])});
      }
    }
    if (!best) return std::nullopt;
    std::vector<int> sides;
    for (int i = best->second; i > 0; i = nodes[i].from) sides.push_back(nodes[i].side);
    std::ranges::reverse(sides);
    return sides;
  }

 private:
  const Playthrough& play_;
  Grid visits_;
  int visit_ = 0;
};

class Explorer {
 public:
  /// Unless it `hurries`, it does not take the way down.
  Explorer(Playthrough& play, bool hurries)
      : play_(play),
        hurries_(hurries),
        level_(play.level()),
        wayfinder_(play),
        searched_(level_.tile_grid().box()) {}

  /// False if there is nothing left to try.
  bool advance() {
    if (!exhausted_) {
      if (const auto way = wayfinder_.find([&](Point p) { return interest(p); }, detour);
          way && !way->empty()) {
        Point goal = play_.position();
        for (const int side : *way) goal = level_.after(goal, side);
        for (std::size_t i = 0; i < way->size() && interest(goal) >= 0; ++i) play_.step((*way)[i]);
        return true;
      }
      exhausted_ = true;
    }
    return search_on();
  }

 private:
  /// Steps that a key or the goal in view is worth, over unknown ground.
  static constexpr int detour = 16;

  [[nodiscard]] int interest(Point p) const {
    const int now = play_.last();
    if (level_.leaves_floor(p)) return hurries_ && level_.is_goal(p) ? detour : -1;
    if (level_.is_goal(p) && level_.room(p) != level_.room(play_.route()[0].at)) return detour;
    if (play_.would_spend(p)) return leads_anywhere_new(level_.layout().doors[level_.door(p)]) ? 0 : -1;
    if (level_.has_key(p) && !play_.taken(level_.keys_on(p)[0], now)) return detour;
    return std::ranges::any_of(directions, [&](Point step) { return !play_.seen(p + step, now); }) ? 0 : -1;
  }

  [[nodiscard]] bool leads_anywhere_new(const Door& door) const {
    const Door* far = other_end(level_.layout(), door);
    return std::ranges::any_of(
        far != nullptr ? std::array{door.rooms[0], far->rooms[0]} : door.rooms, [&](Id room) {
          return room != 0 && !play_.entered(index_of(level_.layout().rooms, room), play_.last());
        });
  }

  bool search_on() {
    const auto unsearched = [&](Point p) {
      return play_.appearance(p, play_.last()) == Tile::wall && searched_[p] == 0;
    };
    const auto by_a_wall = [&](Point p) {
      return !level_.leaves_floor(p) && !play_.would_spend(p) &&
                     std::ranges::any_of(directions, [&](Point step) { return unsearched(p + step); })
                 ? 0
                 : -1;
    };
    // With no goal there is nothing to be stuck short of.
    const auto way = level_.has_goal() ? wayfinder_.find(by_a_wall, 0) : std::nullopt;
    if (!way) return false;
    for (const int side : *way) play_.step(side);
    std::vector<Point> walls = play_.view(play_.last());
    std::erase_if(walls, [&](Point p) {
      return !unsearched(p) || !inflated(tile_rect(play_.position()), Playthrough::search_range).contains(p);
    });
    play_.search();
    for (const Point p : walls) {
      *searched_.row(p) = 1;
      if (play_.appearance(p, play_.last()) != Tile::wall) exhausted_ = false;
    }
    return true;
  }

  Playthrough& play_;
  bool hurries_;
  const Level& level_;
  Wayfinder wayfinder_;
  Grid searched_;
  bool exhausted_ = false;  ///< all that is open has been seen
};

void explore_floor(Playthrough& play, bool hurries, Progress* progress) {
  Explorer explorer(play, hurries);
  const auto on_way_down = [&] {
    return play.level().leaves_floor(play.position()) && play.level().is_goal(play.position());
  };
  std::set<Id> entered;
  for (int counted = 0; !play.finished() && !on_way_down() && !cancelled(progress) && explorer.advance();) {
    if (progress == nullptr) continue;
    for (; counted <= play.last(); ++counted) {
      if (const Id room = play.level().room(play.route()[counted].at)) entered.insert(room);
    }
    progress->step.set("rooms entered", std::ssize(entered), std::ssize(play.level().layout().rooms));
  }
}

/// Walks onto the stairs to another floor that it can get to and has taken least often, if there are any.
void go_to_least_taken_stairs(Playthrough& play, const std::function<int(int door)>& times_taken) {
  const Layout& layout = play.level().layout();
  std::optional<std::pair<int, std::vector<int>>> best;
  for (int door = 0; door < std::ssize(layout.doors); ++door) {
    if (layout.doors[door].to.floor.empty() || (best && best->first <= times_taken(door))) continue;
    if (std::vector<int> way = way_to(play, layout.doors[door].at); !way.empty())
      best = {times_taken(door), std::move(way)};
  }
  for (const int side : best ? best->second : std::vector<int>()) play.step(side);
}

}  // namespace

std::vector<int> way_to(const Playthrough& play, Point goal) {
  goal = play.level().after(goal - directions[0], 0);
  return Wayfinder(play).find([&](Point p) { return p == goal ? 0 : -1; }, 0).value_or(std::vector<int>());
}

void explore(Playthrough& play, Progress* progress) {
  explore_floor(play, true, progress);
}

void explore(Journey& journey, Progress* progress) {
  std::set<int> explored;
  std::map<std::pair<int, int>, int> taken;  // how often, by floor and door
  std::size_t idle = 0;                      // stairs taken since anything was gained
  while (!cancelled(progress)) {
    const int floor = journey.at(journey.last()).floor;
    Playthrough& play = journey.playthrough();
    if (progress != nullptr) progress->part.set("floor", floor, journey.floors());
    const auto gains = [&] {
      return std::pair(play.held(play.last()), play.summary(play.last()).missed.size());
    };
    const auto before = gains();
    explore_floor(play, explored.insert(floor).second, progress);
    idle = gains() == before ? idle + 1 : 0;
    if (!play.finished() && !play.level().leaves_floor(play.position()) && idle <= 2 * taken.size() + 2)
      go_to_least_taken_stairs(play, [&](int door) { return taken[{floor, door}]; });
    ++taken[{floor, play.level().door(play.position())}];
    if (!journey.catch_up()) return;
  }
}

}  // namespace warren
