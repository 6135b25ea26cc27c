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

/// How the search came to a place. An A* search runs over these.
struct Visit {
  Point at;  ///< the top left of a square as wide as the corridor
  int heading;
  int cost;
  int previous;      ///< -1 at the start
  Id left;           ///< the room that was left through the door just behind `at`, or 0
  Id entered;        ///< the room whose floor `at` is, at the end of the route; or 0
  int straight = 0;  ///< the length of a leg between those two that is too short to hold the square
  int steps = 0;     ///< taken through the earth since the last door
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
  [[nodiscard]] Rect square(Point p) const { return {p.x, p.y, request_.width, request_.width}; }
  [[nodiscard]] Point past(Rect door, int side) const { return corner(ahead(door, side, request_.width)); }
  [[nodiscard]] bool done(Point p, int heading) const { return (notes_[p] >> heading & 1) != 0; }

  [[nodiscard]] bool may_dig(Rect floor) const {
    return tiles_.vacant(inflated(floor, 1)) && (!request_.within || request_.within->contains(floor)) &&
           !overlap(plan_.no_build, floor);
  }

  bool may_dig(Point p) {
    if ((notes_[p] & examined) == 0) mark(p, examined | (may_dig(square(p)) ? diggable : 0));
    return (notes_[p] & diggable) != 0;
  }

  /// The room that has floor on all of some tiles, or 0.
  [[nodiscard]] Id owner(Rect r) const {
    const Id first = tiles_.room(corner(r));
    return first != 0 && all_tiles(r, [&](Point p) { return tiles_.room(p) == first; }) ? first : 0;
  }

  /// The far door of a route that goes through a near one and across a corridor, if there is one to cross.
  [[nodiscard]] std::optional<Rect> across_corridor(Rect door, int side) const {
    const Room* met = request_.may_cross ? find_item(plan_.rooms, owner(ahead(door, side))) : nullptr;
    if (met == nullptr || met->kind != RoomKind::corridor) return std::nullopt;
    int width = 1;
    while (width <= widest_crossing && owner(shifted(door, directions[side] * (width + 1))) == met->id)
      ++width;
    return shifted(door, directions[side] * (width + 1));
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
    const auto cross = [&](Rect door, int side) {
      if (const auto far = across_corridor(door, side)) reach(past(*far, side));
    };

    for (const Room& room : plan_.rooms) {
      if (!request_.ends_at(room.id)) continue;
      for_each_wall(room, [&](Rect door, int side) {
        reach(past(door, side));
        cross(door, side);
      });
      if (std::ssize(reached) > largest_pocket) return false;
    }
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const Point here = reached[i];
      if ((notes_[here] & begins_route) != 0 || std::ssize(reached) > largest_pocket) return false;
      for (int side = 0; side < 4; ++side) {
        reach(here + directions[side]);
        cross(ahead(square(here), side), side);
      }
    }
    return true;
  }

  template <class Visitor>
  void for_each_wall(const Room& room, Visitor visit) const {
    for (const Rect r : request_.width > 1 ? normalized(room.rects) : room.rects) {
      for (int side = 0; side < 4; ++side) {
        for_each_tile(edge(r, side), [&](Point floor) {
          const Rect door = wall_span(floor + directions[side], side, request_.width);
          if (owner(square(past(door, opposite(side)))) == room.id) visit(door, side);
        });
      }
    }
  }

  [[nodiscard]] bool may_open(Rect door, int side) const {
    return tiles_.vacant(with_side_walls(door, side));
  }

  [[nodiscard]] bool takes_door(Id room, Rect door) const {
    return !request_.takes_door || request_.takes_door(room, door);
  }

  [[nodiscard]] int placing_cost(Id id, Rect threshold, int side) const {
    const Room& room = *find_item(plan_.rooms, id);
    const Point floor = middle(threshold);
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

  /// Through a door, into a room that ends the route. False if there is none behind it.
  bool arrive(Rect door, int side, Visit visit) {
    visit.at = past(door, side);
    visit.entered = owner(square(visit.at));
    if (visit.entered == 0 || visit.entered == visit.left || !request_.ends_at(visit.entered) ||
        !takes_door(visit.entered, door))
      return false;
    visit.cost += placing_cost(visit.entered, ahead(door, side), side);
    push(visit);
    return true;
  }

  /// Through the wall at `door`, into a room that ends the route or into earth.
  void pass_door(Rect door, int side, Visit visit) {
    visit.heading = side;
    if (!may_open(door, side) || !takes_door(visit.left, door) || arrive(door, side, visit) ||
        visit.left == 0)
      return;
    visit.at = past(door, side);
    if (may_dig(visit.at)) return push(visit);
    for (visit.straight = 1; visit.straight < request_.width && may_dig(ahead(door, side, visit.straight));
         ++visit.straight) {
      visit.cost += step_cost;
      if (arrive(shifted(door, directions[side] * (visit.straight + 1)), side, visit)) return;
    }
  }

  /// The part of a door that has a room's floor behind it. Empty if that part is in pieces.
  [[nodiscard]] Rect backed_part(Rect door, int side, Id room) const {
    Rect part;
    for_each_tile(door, [&](Point p) {
      if (tiles_.room(p - directions[side]) == room) part = enclosing(part, tile_rect(p));
    });
    return !part.empty() && owner(ahead(part, opposite(side))) == room ? part : Rect{};
  }

  void leave(const Room& room) {
    if (request_.from_narrow) return leave_narrow(room);
    for_each_wall(room, [&](Rect door, int side) {
      pass_door(door, side,
                {{}, side, placing_cost(room.id, ahead(door, opposite(side)), side), -1, room.id, 0});
    });
  }

  /// The ends of a narrow corridor are its best places for a door, and the doors there are the narrowest.
  void leave_narrow(const Room& room) {
    for (const Rect r : normalized(room.rects)) {
      for (int side = 0; side < 4; ++side) {
        for_each_tile(edge(r, side), [&](Point floor) {
          const Rect door = wall_span(floor + directions[side], side, request_.width);
          if (const Rect part = backed_part(door, side, room.id); !part.empty())
            pass_door(door, side, {{}, side, turn_cost * part.w * part.h, -1, room.id, 0});
        });
      }
    }
  }

  void go_on(int index, int side, int cost) {
    const Point here = visits_[index].at;
    if (const Point next = here + directions[side]; may_dig(next)) {
      const int steps = visits_[index].steps + 1;
      const int to_go = gap_between(inflated(square(next), 1), request_.goal) - 1;
      if (!request_.longest || request_.width + steps + std::max(0, to_go) <= *request_.longest)
        push({next, side, cost + step_cost, index, 0, 0, 0, steps});
      return;
    }
    const Rect door = ahead(square(here), side);
    const Id met = owner(ahead(door, side));
    if (met == 0) return;
    pass_door(door, side, {{}, side, cost, index, 0, 0});
    const auto far = across_corridor(door, side);
    if (!far || !may_open(door, side) || !takes_door(met, door)) return;
    const int length = manhattan(corner(*far), corner(door)) + 1;
    pass_door(*far, side, {{}, side, cost + crossing_cost + step_cost * length, index, met, 0});
  }

  [[nodiscard]] std::vector<Leg> legs_to(int last) const {
    std::vector<Visit> path;
    for (int index = last; index >= 0; index = visits_[index].previous) path.push_back(visits_[index]);
    std::ranges::reverse(path);
    std::vector<Leg> legs;
    Point before;
    for (const Visit& visit : path) {
      const int back = opposite(visit.heading);
      const Rect door = ahead(square(visit.at), back);
      if (visit.left != 0) {
        if (!legs.empty()) {
          legs.back().to = visit.left;
          legs.back().last_door = ahead(square(before), visit.heading);
        }
        const bool straight = visit.entered != 0 && visit.straight > 0;
        legs.push_back({.from = visit.left,
                        .first_door = shifted(door, directions[back] * (straight ? visit.straight + 1 : 0))});
        if (straight) legs.back().floor = {ahead(door, back, visit.straight)};
      }
      if (visit.entered != 0) {
        legs.back().to = visit.entered;
        legs.back().last_door = door;
      } else {
        legs.back().floor.push_back(square(visit.at));
      }

      before = visit.at;
    }
    for (Leg& leg : legs) leg.floor = normalized(leg.floor);
    if (request_.from_narrow) {
      legs[0].first_door = backed_part(legs[0].first_door, path[0].heading, legs[0].from);
      if (legs[0].floor.empty()) legs[0].last_door = legs[0].first_door;
    }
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
      other.insert(other.end(), {legs[j].first_door, legs[j].last_door});
      if (std::ranges::any_of(legs[i].floor, [&](Rect r) { return overlap(other, inflated(r, 1)); }))
        return false;
      for (const Rect door : {legs[i].first_door, legs[i].last_door}) {
        if (overlap(other, with_side_walls(door, 0)) || overlap(other, with_side_walls(door, 1)))
          return false;
      }
    }
  }
  return true;
}

}  // namespace

bool is_short_corridor(const Shape& floor, int width) {
  constexpr std::int64_t longest = 4;
  return area(floor) <= longest * width;
}

Leg straight_leg(Id from, Id to, Rect way, int side) {
  const Rect floor = between_doors(way, side);
  return {from, to, edge(way, opposite(side)), edge(way, side), floor.empty() ? Shape{} : Shape{floor}};
}

std::vector<Leg> find_route(const Plan& plan, const OwnerGrid& tiles, const RouteRequest& request) {
  Router router(plan, tiles, request);
  std::vector<Leg> legs = router.run();
  if (request.spent != nullptr) *request.spent += router.spent();
  if (!legs_keep_apart(legs)) legs.clear();
  return legs;
}

}  // namespace warren
