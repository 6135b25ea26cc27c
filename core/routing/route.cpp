#include "core/routing/route.hpp"

#include <algorithm>
#include <cstdint>
#include <queue>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr int step_cost = 4;
constexpr int turn_cost = 12;
constexpr int off_centre_cost = 5;  // a tile; above step_cost, or doors would creep into corners
constexpr int crossing_cost = 40;
constexpr int widest_crossing = 8;
constexpr int budget = 120'000;  // tiles looked at
constexpr int before_looking_back = 200;
constexpr int largest_pocket = 4000;  // tiles

/// How the search came to a tile. An A* search runs over these.
struct Visit {
  Point at;
  int heading;
  int cost;
  int previous;  ///< -1 at the start
  Id left;       ///< the room that was left through the door just behind `at`, or 0
  Id entered;    ///< the room whose floor `at` is, at the end of the route; or 0
};

class Router {
 public:
  Router(const Plan& plan, const OwnerGrid& tiles, const RouteRequest& request)
      : plan_(plan), tiles_(tiles), request_(request) {}

  std::vector<Leg> run() {
    for (const Id id : request_.from) leave(*find_item(plan_.rooms, id));
    while (spent_ < budget && !open_.empty()) {
      const auto index = static_cast<int>(open_.top() % (1U << visit_bits));
      open_.pop();
      const Visit visit = visits_[index];
      if (visit.entered != 0) return legs_to(index);
      if (done(visit.at, visit.heading)) continue;
      mark(visit.at, 1 << visit.heading);
      if (++spent_ == before_looking_back && !arrived_ && goals_are_shut_in()) break;
      for (int side = 0; side < 4; ++side) {
        if (side != opposite(visit.heading))
          go_on(index, side, visit.cost + (side == visit.heading ? 0 : turn_cost));
      }
    }
    return {};
  }

  [[nodiscard]] int spent() const { return spent_; }

 private:
  // What `notes_` holds of a tile, above a bit for each heading in which the search is done with it.
  static constexpr int examined = 16;
  static constexpr int diggable = 32;
  static constexpr int begins_route = 64;
  static constexpr int flooded = 128;

  void mark(Point p, int bits) { notes_.set(p, notes_[p] | bits); }
  [[nodiscard]] bool done(Point p, int heading) const { return (notes_[p] >> heading & 1) != 0; }

  bool may_dig(Point p) {
    if ((notes_[p] & examined) == 0) {
      const bool free = tiles_.vacant(inflated(tile_rect(p), 1)) &&
                        (!request_.within || request_.within->contains(p)) && !contains(plan_.no_build, p);
      mark(p, examined | (free ? diggable : 0));
    }
    return (notes_[p] & diggable) != 0;
  }

  /// Where a route lands that leaves a tile across a corridor, if there is one to cross.
  [[nodiscard]] std::optional<Point> across_corridor(Point from, Point step) const {
    const Room* met = request_.may_cross ? find_item(plan_.rooms, tiles_.room(from + step * 2)) : nullptr;
    if (met == nullptr || met->kind != RoomKind::corridor) return std::nullopt;
    int width = 1;
    while (width <= widest_crossing && tiles_.room(from + step * (width + 2)) == met->id) ++width;
    return from + step * (width + 3);
  }

  /// Floods the earth outward from the rooms that end a route. True if that is over soon and has met no tile
  /// where a route begins. The search from the other side would use up its whole budget to learn this.
  bool goals_are_shut_in() {
    std::vector<Point> reached;
    const auto reach = [&](Point p) {
      if ((notes_[p] & flooded) != 0 || !may_dig(p)) return;
      mark(p, flooded);
      reached.push_back(p);
    };
    const auto cross = [&](Point from, Point step) {
      if (const auto landing = across_corridor(from, step)) reach(*landing);
    };
    for (const Room& room : plan_.rooms) {
      if (!request_.ends_at(room.id)) continue;
      for_each_wall(room, [&](Point floor, int side) {
        reach(floor + directions[side] * 2);
        cross(floor, directions[side]);
      });
      if (std::ssize(reached) > largest_pocket) return false;
    }
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const Point here = reached[i];
      if ((notes_[here] & begins_route) != 0 || std::ssize(reached) > largest_pocket) return false;
      for (const Point step : directions) {
        reach(here + step);
        cross(here, step);
      }
    }
    return true;
  }

  template <class Visitor>
  void for_each_wall(const Room& room, Visitor visit) const {
    for (const Rect r : room.rects) {
      for (int side = 0; side < 4; ++side) {
        for_each_tile(edge(r, side), [&](Point floor) {
          if (tiles_.room(floor) == room.id) visit(floor, side);
        });
      }
    }
  }

  [[nodiscard]] bool may_open(Point door, Point heading) const {
    return tiles_.vacant(door) && tiles_.vacant(door + turned(heading)) &&
           tiles_.vacant(door - turned(heading));
  }

  [[nodiscard]] bool takes_door(Id room, Point door) const {
    return !request_.takes_door || request_.takes_door(room, door);
  }

  [[nodiscard]] int placing_cost(Id id, Point floor, int side) const {
    const Room& room = *find_item(plan_.rooms, id);
    if (room.kind == RoomKind::corridor) return turn_cost;
    const Point off =
        floor - middle(*std::ranges::find_if(room.rects, [&](Rect r) { return r.contains(floor); }));
    return off_centre_cost * std::min(8, std::abs(side % 2 == 0 ? off.x : off.y));
  }

  void push(const Visit& visit) {
    if (visit.entered == 0) {
      // Of two visits to one tile with one heading, the search takes only the cheaper, or else the earlier.
      const Point state{4 * visit.at.x + visit.heading, visit.at.y};
      if (done(visit.at, visit.heading) || (least_cost_[state] != 0 && least_cost_[state] <= visit.cost + 1))
        return;
      least_cost_.set(state, visit.cost + 1);
    }
    if (visit.previous < 0) mark(visit.at, begins_route);
    arrived_ = arrived_ || visit.entered != 0;
    const Point left = clamped(visit.at, inflated(request_.goal, 2)) - visit.at;
    const int estimate = step_cost * manhattan(left, {}) + (left.x != 0 && left.y != 0 ? turn_cost : 0);
    open_.push(rank(visit.cost + estimate, estimate, visits_.size()));
    visits_.push_back(visit);
  }

  /// Through the wall at `door`, into a room that ends the route or into earth.
  void pass_door(Point door, int side, Visit visit) {
    if (!may_open(door, directions[side]) || !takes_door(visit.left, door)) return;
    visit.at = door + directions[side];
    visit.heading = side;
    const Id room = tiles_.room(visit.at);
    if (room != 0 && room != visit.left && request_.ends_at(room) && takes_door(room, door)) {
      visit.entered = room;
      visit.cost += placing_cost(room, visit.at, side);
      push(visit);
    } else if (visit.left != 0 && may_dig(visit.at)) {
      push(visit);
    }
  }

  void leave(const Room& room) {
    for_each_wall(room, [&](Point floor, int side) {
      pass_door(floor + directions[side], side,
                {{}, side, placing_cost(room.id, floor, side), -1, room.id, 0});
    });
  }

  void go_on(int index, int side, int cost) {
    const Point step = directions[side];
    const Point next = visits_[index].at + step;
    if (may_dig(next)) {
      push({next, side, cost + step_cost, index, 0, 0});
      return;
    }
    const Room* met = find_item(plan_.rooms, tiles_.room(next + step));
    if (met == nullptr) return;
    pass_door(next, side, {{}, side, cost, index, 0, 0});
    const auto landing = across_corridor(visits_[index].at, step);
    if (!landing || !may_open(next, step) || !takes_door(met->id, next)) return;
    pass_door(*landing - step, side,
              {{}, side, cost + crossing_cost + step_cost * manhattan(*landing, next), index, met->id, 0});
  }

  [[nodiscard]] std::vector<Leg> legs_to(int last) const {
    std::vector<Visit> path;
    for (int index = last; index >= 0; index = visits_[index].previous) path.push_back(visits_[index]);
    std::ranges::reverse(path);
    std::vector<Leg> legs;
    Point before;
    for (const Visit& visit : path) {
      const Point step = directions[visit.heading];
      if (visit.left != 0) {
        if (!legs.empty()) {
          legs.back().to = visit.left;
          legs.back().last_door = before + step;
        }
        legs.push_back({.from = visit.left, .first_door = visit.at - step});
      }
      if (visit.entered != 0) {
        legs.back().to = visit.entered;
        legs.back().last_door = visit.at - step;
      } else {
        legs.back().floor.push_back(tile_rect(visit.at));
      }
      before = visit.at;
    }
    for (Leg& leg : legs) leg.floor = normalized(leg.floor);
    return legs;
  }

  /// A total order: by the estimated total cost, the estimated rest, and the visit.
  using Ranked = std::uint64_t;
  static constexpr unsigned visit_bits = 24;
  static Ranked rank(int total, int rest, std::size_t visit) {
    return (static_cast<Ranked>(total) << 18U | static_cast<Ranked>(rest)) << visit_bits | visit;
  }

  const Plan& plan_;
  const OwnerGrid& tiles_;
  const RouteRequest& request_;
  std::vector<Visit> visits_;
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> open_;
  Grid notes_;
  Grid least_cost_;  ///< plus 1; four columns a tile, one for each heading
  int spent_ = 0;
  bool arrived_ = false;  ///< some visit ends the route
};

/// The search checks each tile against the map, but not against the route's own other legs.
bool legs_keep_apart(const std::vector<Leg>& legs) {
  for (std::size_t i = 0; i < legs.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      Shape other = legs[j].floor;
      other.insert(other.end(), {tile_rect(legs[j].first_door), tile_rect(legs[j].last_door)});
      if (std::ranges::any_of(legs[i].floor, [&](Rect r) { return overlap(other, inflated(r, 1)); }))
        return false;
      for (const Point door : {legs[i].first_door, legs[i].last_door}) {
        if (manhattan(nearest_tile(other, door), door) <= 1) return false;
      }
    }
  }
  return true;
}

}  // namespace

std::vector<Leg> find_route(const Plan& plan, const OwnerGrid& tiles, const RouteRequest& request) {
  Router router(plan, tiles, request);
  std::vector<Leg> legs = router.run();
  if (request.spent != nullptr) *request.spent += router.spent();
  if (!legs_keep_apart(legs)) legs.clear();
  return legs;
}

}  // namespace warren
