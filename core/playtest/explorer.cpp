#include "core/playtest/journey.hpp"

#include <algorithm>
#include <set>

#include "core/geometry/shape.hpp"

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
    };
    std::vector<Node> nodes{{play_.position(), -1, 0, 0}};
    *visits_.row(play_.position()) = ++visit_;
    std::optional<std::pair<int, int>> best;  // its cost, and its node
    for (int i = 0; i < std::ssize(nodes) && (!best || nodes[i].distance - most < best->first); ++i) {
      const Node node = nodes[i];
      if (const int value = worth(node.at); value >= 0 && (!best || node.distance - value < best->first))
        best = {node.distance - value, i};
      // Straight on first, which makes for few turns.
      for (const int turn : {0, 1, 3, 2}) {
        const int side = (node.side + turn) % 4;
        if (!play_.seen(node.at + directions[side], play_.last())) continue;
        const Point next = play_.level().after(node.at, side);
        if (visits_[next] == visit_ || !play_.can_enter(next) || play_.level().against_one_way(node.at, next))
          continue;
        *visits_.row(next) = visit_;
        nodes.push_back({next, i, side, node.distance + 1});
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
  explicit Explorer(Playthrough& play)
      : play_(play), level_(play.level()), wayfinder_(play), searched_(level_.tile_grid().box()) {}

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
    if (level_.is_goal(p) && level_.room(p) != level_.room(play_.route()[0].at)) return detour;
    if (level_.leaves_floor(p)) return -1;
    if (level_.has_key(p) && !play_.taken(level_.keys_on(p)[0], now)) return detour;
    return std::ranges::any_of(directions, [&](Point step) { return !play_.seen(p + step, now); }) ? 0 : -1;
  }

  bool search_on() {
    const auto unsearched = [&](Point p) {
      return play_.appearance(p, play_.last()) == Tile::wall && searched_[p] == 0;
    };
    const auto by_a_wall = [&](Point p) {
      return !level_.leaves_floor(p) &&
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
  const Level& level_;
  Wayfinder wayfinder_;
  Grid searched_;
  bool exhausted_ = false;  ///< all that is open has been seen
};

}  // namespace

std::vector<int> way_to(const Playthrough& play, Point goal) {
  goal = play.level().after(goal - directions[0], 0);
  return Wayfinder(play).find([&](Point p) { return p == goal ? 0 : -1; }, 0).value_or(std::vector<int>());
}

void explore(Playthrough& play, Progress* progress) {
  Explorer explorer(play);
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

void explore(Journey& journey, Progress* progress) {
  do {
    if (progress != nullptr) progress->part.set("floor", journey.at(journey.last()).floor, journey.floors());
    explore(journey.playthrough(), progress);
  } while (journey.catch_up() && !cancelled(progress));
}

}  // namespace warren
