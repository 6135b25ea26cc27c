#include "core/generate/passes/flights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// Where stairs could go. The lower its cost, the better they look there.
struct StairsSite {
  Door door;
  Rect notch;  ///< floor that becomes wall for them
  int cost = 0;
};

bool is_loose_exit(const Door& door, Id room) {
  return door.kind == DoorKind::exit && door.rooms == std::array{room, 0} && door.to.door == 0 &&
         door.flight == Flight::none;
}

Id room_for_way_down(const Plan& plan, bool at_exit) {
  if (const Room* exit = room_with_role(plan, role::exit);
      exit != nullptr && (at_exit || exit_lies_beyond_boss(plan)))
    return exit->id;
  const RoomGraph graph(plan);
  const std::vector<int> away = graph.rooms_away(graph.start());
  int best = -1;
  const auto rank = [&](int node) {
    const std::string& role = plan.rooms[node].role;
    return std::tuple(role == role::boss, role != role::secret, graph.is_room(node), away[node]);
  };
  for (int node = 0; node < graph.size(); ++node) best = best < 0 || rank(node) > rank(best) ? node : best;
  return best < 0 ? 0 : plan.rooms[best].id;
}

class SiteFinder {
 public:
  SiteFinder(const Plan& plan, const OwnerGrid& tiles, const Room& room, const FlightRules& rules)
      : plan_(plan),
        tiles_(tiles),
        room_(room),
        rules_(rules),
        spots_(rules.spots(room)),
        inside_{normalized(room.rects)} {
    for (const Marker& marker : plan.markers) {
      if (tiles.room(marker.at) == room.id) add_fixtures(inside_.fixtures, marker);
    }
    for (const Door& door : plan.doors) {
      if (!touches(door, room.id)) continue;
      const Threshold threshold = threshold_of(plan, door, room.id);
      doorways_.push_back(threshold.tiles);
      if (passable(door.kind)) inside_.thresholds.push_back(threshold);
    }
  }

  /// Best first: in the walls, or failing that in notches.
  [[nodiscard]] std::vector<StairsSite> sites() const {
    std::vector<StairsSite> found = search(false);
    if (std::ranges::none_of(found, [&](const StairsSite& site) { return can_be_walked_to(site); }))
      found = rules_.may_change(room_) ? search(true) : std::vector<StairsSite>();
    std::ranges::stable_sort(found, {}, &StairsSite::cost);
    return found;
  }

  [[nodiscard]] bool can_be_walked_to(const StairsSite& site) const {
    Interior with = inside_;
    if (!site.notch.empty()) with.floor = subtracted(with.floor, {site.notch});
    const int side =
        place_with(directions, true, [&](Point out) { return contains(with.floor, site.door.at - out); });
    if (side < 0 || pieces(with.floor).size() != 1) return false;
    with.thresholds.push_back({ahead(wall_span(site.door.at, side, rules_.width), opposite(side)), side});
    return is_open(with) || !is_open(inside_);
  }

 private:
  [[nodiscard]] bool is_open(const Interior& interior) const {
    return WalkableFloor(interior).unblocked() &&
           (rules_.width == 1 || Clearance(interior, rules_.width).passable());
  }

  [[nodiscard]] bool is_floor(Rect area) const {
    return all_tiles(area, [&](Point p) { return tiles_.room(p) == room_.id; });
  }
  [[nodiscard]] bool is_bare_floor(Rect area) const {
    return is_floor(area) &&
           std::ranges::none_of(inside_.fixtures, [&](Fixture fixture) { return area.contains(fixture.at); });
  }

  /// The floor that stairs on these tiles take, with a wall at each end; empty if they cannot be there.
  [[nodiscard]] Rect notch_for(Rect steps, int side) const {
    const Rect notch = intersection(with_side_walls(steps, side), bounds(room_.rects));
    const bool clear =
        is_bare_floor(notch) && tiles_.vacant(with_side_walls(ahead(steps, side), side)) &&
        std::ranges::none_of(doorways_, [&](Rect doorway) { return overlap(inflated(notch, 1), doorway); });
    return clear ? notch : Rect{};
  }

  [[nodiscard]] int cost_of(const StairsSite& site, Rect wall, int side) const {
    constexpr int far_enough = 12;
    const Rect steps = wall_span(site.door.at, side, rules_.width);
    int nearest_door = far_enough;
    for (const Rect doorway : doorways_) nearest_door = std::min(nearest_door, gap_between(doorway, steps));
    // A notch is smallest in a corner.
    if (!site.notch.empty()) return far_enough * site.notch.w * site.notch.h - nearest_door;
    const bool on_spots = spots_.empty() || all_tiles(steps, [&](Point p) { return has_item(spots_, p); });
    const bool in_corner = !is_floor(with_side_walls(ahead(steps, opposite(side)), side));
    // The far wall of the boss's hall is for a throne or an altar.
    const bool takes_far_wall = room_.role == role::boss && inside_.thresholds.size() == 1 &&
                                side == opposite(inside_.thresholds[0].side);
    return 2 * manhattan(middle(steps), middle(wall)) - nearest_door + (takes_far_wall ? 25 : 0) +
           (in_corner ? 20 : 0) + (tiles_.vacant(with_side_walls(ahead(steps, side, 2), side)) ? 0 : 30) +
           (on_spots ? 0 : 200);
  }

  [[nodiscard]] std::vector<StairsSite> search(bool notches) const {
    std::vector<StairsSite> found;
    for (const Rect r : inside_.floor) {
      for (int side = 0; side < 4; ++side) {
        const Rect wall = notches ? edge(r, side) : ahead(r, side);
        for_each_tile(wall, [&](Point at) {
          const Rect steps = wall_span(at, side, rules_.width);
          StairsSite site{{next_id(plan_.doors), DoorKind::exit, at, rules_.width, {room_.id, 0}},
                          notches ? notch_for(steps, side) : Rect{}};
          const bool fits = notches ? site.notch.contains(steps) : !door_fault(plan_, tiles_, site.door);
          if (!fits || !is_bare_floor(ahead(steps, opposite(side), rules_.width))) return;
          site.cost = cost_of(site, wall, side);
          found.push_back(site);
        });
      }
    }
    return found;
  }

  const Plan& plan_;
  const OwnerGrid& tiles_;
  const Room& room_;
  const FlightRules& rules_;
  std::vector<Point> spots_;
  Interior inside_;
  Shape doorways_;  ///< the floor just inside each door
};

class FlightBuilder {
 public:
  FlightBuilder(Plan& plan, const FloorPlace& place, const FlightRules& rules)
      : plan_(plan), place_(place), rules_(rules) {
    const Room* start = room_with_role(plan, role::start);
    if (place.up && flight_of(plan, Flight::up) == nullptr && start != nullptr) rooms_[0] = start->id;
    if (place.down && flight_of(plan, Flight::down) == nullptr)
      rooms_[1] = room_for_way_down(plan, place.down_at_exit);
  }

  void run() {
    const auto exit =
        std::ranges::find_if(plan_.doors, [&](const Door& door) { return is_loose_exit(door, rooms_[1]); });
    if (exit != plan_.doors.end() && place_.down_from_up && exit->details == Details{} &&
        rules_.may_change(*find_item(plan_.rooms, rooms_[1]))) {
      lifted_ = *exit;
      plan_.doors.erase(exit);
    } else if (exit != plan_.doors.end()) {
      exit->flight = Flight::down;
      rooms_[1] = 0;
    }
    const auto entrance = std::ranges::find_if(plan_.doors, [&](const Door& door) {
      return is_loose_exit(door, rooms_[0]) && door.details != Details{};
    });
    if (entrance != plan_.doors.end()) {
      entrance->flight = Flight::up;
      rooms_[0] = 0;
    }
    const std::optional<Point> up = place_.down_from_up ? up_that_meets() : std::nullopt;
    build(Flight::up, rooms_[0], up);
    build(Flight::down, rooms_[1],
          up ? std::optional(*up + place_.down_from_up.value_or(Point{})) : std::nullopt);
  }

 private:
  /// The costs of the tiles where a flight could be, or is.
  [[nodiscard]] std::map<std::pair<int, int>, int> choices(Flight flight, Id room,
                                                           const OwnerGrid& tiles) const {
    if (const Door* built = flight_of(plan_, flight)) return {{{built->at.x, built->at.y}, 0}};
    std::map<std::pair<int, int>, int> costs;
    if (room == 0) return costs;
    for (const StairsSite& site : SiteFinder(plan_, tiles, *find_item(plan_.rooms, room), rules_).sites())
      costs.try_emplace({site.door.at.x, site.door.at.y}, site.cost);
    return costs;
  }

  /// Where the way up can be so that the way down lies from it as it was asked to.
  [[nodiscard]] std::optional<Point> up_that_meets() const {
    constexpr int worst = 150;  // so that neither leaves its room's door spots
    const OwnerGrid tiles(plan_);
    const Point apart = place_.down_from_up.value_or(Point{});
    const auto downs = choices(Flight::down, rooms_[1], tiles);
    std::optional<Point> best;
    int least = worst;
    for (const auto& [at, cost] : choices(Flight::up, rooms_[0], tiles)) {
      const auto down = downs.find({at.first + apart.x, at.second + apart.y});
      if (down == downs.end() || cost + down->second >= least) continue;
      least = cost + down->second;
      best = Point{at.first, at.second};
    }
    return best;
  }

  void build(Flight flight, Id id, std::optional<Point> wish) {
    if (id == 0) return;
    Room& room = *find_item(plan_.rooms, id);
    const OwnerGrid tiles(plan_);
    const SiteFinder finder(plan_, tiles, room, rules_);
    std::vector<StairsSite> sites = finder.sites();
    std::ranges::stable_partition(sites, [&](const StairsSite& site) { return site.door.at == wish; });
    const auto site =
        std::ranges::find_if(sites, [&](const StairsSite& each) { return finder.can_be_walked_to(each); });
    if (site == sites.end()) return;
    if (!site->notch.empty()) room.rects = subtracted(room.rects, {site->notch});
    Door door = site->door;
    door.id =
        flight == Flight::down && lifted_ ? lifted_->id : std::max(door.id, lifted_ ? lifted_->id + 1 : 0);
    door.flight = flight;
    put_item(plan_.doors, std::move(door));
  }

  Plan& plan_;
  const FloorPlace& place_;
  const FlightRules& rules_;
  std::array<Id, 2> rooms_{};   ///< that are to get the way up and the way down
  std::optional<Door> lifted_;  ///< the exit's stairs, while a better wall is sought for them
};

std::optional<Setback> build_flights(Draft& draft) {
  const FloorPlace& place = draft.context().recipe.place;
  if (!place.up && !place.down) return std::nullopt;
  const auto spots = [&](const Room& room) {
    std::vector<Point> tiles;
    const Laid* stamp = draft.stamp_of(room.id);
    const PinAccess* access = access_to(draft.pins(), room.id);
    for (const Doorway spot : stamp != nullptr ? stamp->spots : std::vector<Doorway>())
      tiles.push_back(spot.at);
    return access != nullptr ? access->spots : tiles;
  };
  Plan plan = draft.plan();
  if (!add_flights(plan, place,
                   {draft.passage(), spots, [&](const Room& room) { return !draft.kept(room.id); }}))
    return Setback{Cause::growth_stopped, "there was no wall for the stairs between floors"};
  for (const Flight flight : {Flight::up, Flight::down}) {
    const Door* door = flight_of(plan, flight);
    if (door == nullptr) continue;
    draft.put_all({*find_item(plan.rooms, door->rooms[0])}, {*door});
    draft.report([&] {
      return step_at({door_tiles(plan, *door)}, "The stairs {} go in {}",
                     flight_names[static_cast<std::size_t>(flight)], draft.mention(door->rooms[0]));
    });
  }
  return std::nullopt;
}

}  // namespace

bool is_described(const Door& stairs) {
  return stairs.details != Details{} || !stairs.needs.empty() || stairs.secret || stairs.one_way;
}

void remove_flight(Plan& plan, Flight flight) {
  for (Door& door : plan.doors) {
    if (door.flight != flight) continue;
    if (find_item(plan.rooms, door.rooms[0])->role != role::exit && !is_described(door)) continue;
    door.flight = Flight::none;
    door.to = {};
  }
  std::erase_if(plan.doors, [&](const Door& door) { return door.flight == flight; });
}

bool exit_lies_beyond_boss(const Plan& plan) {
  if (room_with_role(plan, role::exit) == nullptr) return false;
  Plan short_of_boss{plan.rooms, plan.doors};
  std::erase_if(short_of_boss.doors, [&](const Door& door) {
    return std::ranges::any_of(
        door.rooms, [&](Id id) { return id != 0 && find_item(plan.rooms, id)->role == role::boss; });
  });
  const RoomGraph graph(short_of_boss);
  const std::vector<int> away = graph.doors_away(graph.start());
  for (int node = 0; node < graph.size() && !graph.bosses().empty(); ++node) {
    if (away[node] >= 0 && plan.rooms[node].role == role::exit) return false;
  }
  return true;
}

void drop_needless_exit(std::vector<Rule>& rules, const FloorPlace& place) {
  if (place.down && !place.down_at_exit && rule_for(rules, role::boss) != nullptr)
    std::erase_if(rules, [](const Rule& rule) { return rule.role == role::exit; });
}

bool add_flights(Plan& plan, const FloorPlace& place, const FlightRules& rules) {
  FlightBuilder(plan, place, rules).run();
  for (Door& door : plan.doors) {
    if (door.flight != Flight::none)
      door.to = (door.flight == Flight::up ? place.up : place.down).value_or(StairsEnd{});
  }
  return (!place.up || flight_of(plan, Flight::up) != nullptr) &&
         (!place.down || flight_of(plan, Flight::down) != nullptr);
}

Pass stairs_pass() {
  return {Stage::contents, build_flights};
}

}  // namespace warren
