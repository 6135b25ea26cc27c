#include "core/generate/route.hpp"

#include <algorithm>
#include <cstdint>
#include <queue>
#include <tuple>
#include <unordered_set>

#include "core/model/plan.hpp"
#include "core/model/shape.hpp"

namespace warren {
namespace {

constexpr int step_cost = 4;
constexpr int turn_cost = 12;
constexpr int off_centre_cost = 5;  // a tile; above step_cost, or doors would creep into corners
constexpr int crossing_cost = 40;
constexpr int widest_crossing = 8;
constexpr int budget = 120'000;  // tiles looked at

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
  Router(const Plan& plan, const TileMap& tiles, const RouteRequest& request)
      : plan_(plan), tiles_(tiles), request_(request) {}

  std::vector<Leg> run() {
    for (const Id id : request_.from) leave(*find_item(plan_.rooms, id));
    for (int spent = 0; spent < budget && !open_.empty();) {
      const int index = std::get<2>(open_.top());
      open_.pop();
      const Visit visit = visits_[index];
      if (visit.entered != 0) return legs_to(index);
      if (!done_.insert(state(visit.at, visit.heading)).second) continue;
      ++spent;
      for (int side = 0; side < 4; ++side) {
        if (side != opposite(visit.heading))
          go_on(index, side, visit.cost + (side == visit.heading ? 0 : turn_cost));
      }
    }
    return {};
  }

 private:
  static std::uint64_t state(Point at, int heading) {
    return std::uint64_t{static_cast<std::uint32_t>(at.x)} << 32U |
           static_cast<std::uint32_t>(at.y * 4 + heading);
  }

  [[nodiscard]] bool may_dig(Point p) const {
    return tiles_.vacant(inflated(tile_rect(p), 1)) && (!request_.within || request_.within->contains(p)) &&
           !contains(plan_.no_build, p);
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
    if (visit.entered == 0 && done_.contains(state(visit.at, visit.heading))) return;
    const Point left = clamped(visit.at, inflated(request_.goal, 2)) - visit.at;
    const int estimate = step_cost * manhattan(left, {}) + (left.x != 0 && left.y != 0 ? turn_cost : 0);
    open_.emplace(visit.cost + estimate, estimate, static_cast<int>(visits_.size()));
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
    for (const Rect r : room.rects) {
      for (int side = 0; side < 4; ++side) {
        for_each_tile(edge(r, side), [&](Point floor) {
          if (tiles_.room(floor) != room.id) return;
          pass_door(floor + directions[side], side,
                    {{}, side, placing_cost(room.id, floor, side), -1, room.id, 0});
        });
      }
    }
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
    if (!request_.may_cross || met->kind != RoomKind::corridor || !may_open(next, step) ||
        !takes_door(met->id, next))
      return;
    int width = 1;
    while (width <= widest_crossing && tiles_.room(next + step * (width + 1)) == met->id) ++width;
    pass_door(next + step * (width + 1), side,
              {{}, side, cost + crossing_cost + step_cost * (width + 2), index, met->id, 0});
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

  using Ranked = std::tuple<int, int, int>;  // estimated total, estimated rest, visit: a total order

  const Plan& plan_;
  const TileMap& tiles_;
  const RouteRequest& request_;
  std::vector<Visit> visits_;
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> open_;
  std::unordered_set<std::uint64_t> done_;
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

std::vector<Leg> find_route(const Plan& plan, const TileMap& tiles, const RouteRequest& request) {
  std::vector<Leg> legs = Router(plan, tiles, request).run();
  if (!legs_keep_apart(legs)) legs.clear();
  return legs;
}

}  // namespace warren
