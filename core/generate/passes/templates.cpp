#include "core/generate/passes/templates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/details.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {
namespace {

using Stamps = std::vector<Stamp>;

int appeal(const Draft& draft, const Stamp& candidate, std::string_view role, int difficulty) {
  const Template& its = *candidate.of;
  return !serves(candidate, role) || (its.most > 0 && draft.uses(its) >= its.most)
             ? 0
             : weight_at(its, difficulty);
}

std::vector<int> appeals(const Draft& draft, std::string_view role, int difficulty) {
  return transformed(draft.context().stamps,
                     [&](const Stamps& stamps) { return appeal(draft, stamps[0], role, difficulty); });
}

/// The rooms beyond a room's doors, and beyond the corridors at them.
std::vector<int> neighbours_of(const RoomGraph& graph, int node) {
  std::vector<int> rooms;
  for (const RoomGraph::Link link : graph.links(node)) {
    if (graph.is_room(link.node)) rooms.push_back(link.node);
    for (const RoomGraph::Link far :
         graph.is_room(link.node) ? std::span<const RoomGraph::Link>() : graph.links(link.node)) {
      if (far.node != node) rooms.push_back(far.node);
    }
  }
  return rooms;
}

/// What is around a room that is to take a template.
struct Surroundings {
  std::vector<Point> doors;    ///< their tiles
  std::vector<Point> ways_in;  ///< those of them by which a player comes from the start
  std::vector<const Template*> neighbours;
};

/// `away` has each room's distance from the start.
Surroundings surroundings_of(const Draft& draft, const RoomGraph& graph, const std::vector<int>& away,
                             int node, std::vector<Point> doors) {
  const Plan& plan = draft.plan();
  Surroundings around{std::move(doors)};
  for (const RoomGraph::Link link : graph.links(node)) {
    if (std::pair(away[link.node], link.node) < std::pair(away[node], node) &&
        touches(plan.doors[link.door], plan.rooms[node].id))
      for_each_tile(door_tiles(plan, plan.doors[link.door]), [&](Point p) { around.ways_in.push_back(p); });
  }
  for (const int next : neighbours_of(graph, node)) {
    if (const Laid* laid = draft.stamp_of(plan.rooms[next].id)) around.neighbours.push_back(laid->stamp->of);
  }
  return around;
}

/// The tiles of each room's doors.
std::vector<std::vector<Point>> doors_by_room(const Plan& plan) {
  std::vector<std::vector<Point>> doors(plan.rooms.size());
  for (const Door& door : plan.doors) {
    for (const Id room : door.rooms) {
      if (room != 0)
        for_each_tile(door_tiles(plan, door),
                      [&](Point p) { doors[index_of(plan.rooms, room)].push_back(p); });
    }
  }
  return doors;
}

/// Every way of laying a template with a spot on each doorway that `suits` accepts.
template <class Suits>
std::vector<Laid> placements(const Stamps& stamps, const std::vector<Doorway>& doorways,
                             const std::vector<Point>& ways_in, Point corner_if_doorless, Suits suits) {
  std::vector<Laid> found;
  for (const Stamp& stamp : stamps) {
    for (const Doorway spot : stamp.spots) {
      if (!doorways.empty() && spot.side != doorways[0].side) continue;
      const Point by = doorways.empty() ? corner_if_doorless : doorways[0].at - spot.at;
      const auto has_spot = [&](Doorway door) {
        if (!has_item(stamp.spots, Doorway{door.at - by, door.side})) return false;
        const SpotRule rule = rule_at(stamp, door.at - by);
        return rule.type.empty() && rule.way != (has_item(ways_in, door.at) ? SpotWay::out : SpotWay::in);
      };
      if (std::ranges::all_of(doorways, has_spot) && suits(stamp.floor, by)) found.push_back({&stamp, by});
    }
  }
  return found;
}

/// With `for_key`, templates that hold a key are tried before the others.
template <class Suits>
bool lay_template(Draft& draft, Id id, const Surroundings& around, std::string_view role, int difficulty,
                  Suits suits, bool for_key) {
  const Room& room = *find_item(draft.plan().rooms, id);
  const std::vector<Doorway> doorways = doorways_at(room.rects, around.doors);
  Random random = draft.stream("template " + std::to_string(id));
  std::vector<int> weights = appeals(draft, role, difficulty);
  for (std::size_t i = 0; for_key && i < weights.size(); ++i) {
    if (!holds_key(*draft.context().stamps[i][0].of)) weights[i] = 0;
  }
  // A neighbour's template comes last.
  const auto draw = [&] {
    std::vector<int> others = weights;
    for (std::size_t i = 0; i < others.size(); ++i)
      others[i] *= has_item(around.neighbours, draft.context().stamps[i][0].of) ? 0 : 1;
    const int other = random.weighted(others);
    return other >= 0 ? other : random.weighted(weights);
  };
  for (int chosen = draw(); chosen >= 0; chosen = draw()) {
    const std::vector<Laid> ways = placements(draft.context().stamps[chosen], doorways, around.ways_in,
                                              corner(bounds(room.rects)), suits);
    if (!ways.empty()) {
      const Laid& way = random.pick(ways);
      draft.stamp(id, *way.stamp, way.by);
      return true;
    }
    weights[chosen] = 0;
  }
  return for_key && lay_template(draft, id, around, role, difficulty, suits, false);
}

/// Lays a template's markers. The room's `keys` take the places of the template's keys, or else move to a
/// free tile. A template's key that stands for none of them is left out.
void lay_markers(Draft& draft, const Laid& laid, std::vector<Marker> keys) {
  for (Marker marker : laid.stamp->markers) {
    marker.at = marker.at + laid.by;
    if (marker.kind != key_marker) {
      marker.id = draft.new_marker_id();
    } else if (keys.empty()) {
      continue;
    } else {
      std::tie(marker.id, marker.kind, marker.gives) =
          std::tie(keys.back().id, keys.back().kind, keys.back().gives);
      if (marker.details.name.empty()) marker.details.name = keys.back().details.name;
      keys.pop_back();
    }
    draft.put(std::move(marker));
  }
  if (keys.empty()) return;
  Interior interior = interior_of(shifted(*laid.stamp, laid.by));
  for (Marker& key : keys) {
    key.at = key_tile(interior, key.at);
    interior.fixtures.push_back(fixture_of(key));
    draft.put(std::move(key));
  }
}

/// Adds a template's name, note and properties to a room's, where the room has none of its own.
void fill_in(Details& own, const Details& details) {
  if (own.name.empty()) own.name = details.name;
  if (own.note.empty()) own.note = details.note;
  add_missing(own.properties, details.properties);
}

std::optional<Setback> lay_templates(Draft& draft) {
  if (draft.context().stamps.empty()) return std::nullopt;
  const Plan& plan = draft.plan();
  const RoomGraph graph(plan);
  const std::vector<int> away = graph.rooms_away(graph.start());
  const std::vector<int> doors_away = graph.doors_away(graph.start());
  const int farthest = std::max(1, std::ranges::max(away));
  const auto doors = draft.context().lattice ? doors_by_room(plan) : std::vector<std::vector<Point>>();
  const std::vector<int> homes = marker_nodes(plan);
  std::map<int, std::vector<Marker>> keys;
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (!plan.markers[i].gives.empty()) keys[homes[i]].push_back(plan.markers[i]);
  }
  constexpr std::size_t usual_markers = 10;
  draft.expect_markers(usual_markers * count_rooms(plan));
  for (int node = 0; node < graph.size(); ++node) {
    const Room& room = plan.rooms[node];
    if (!graph.is_room(node) || draft.kept(room.id)) continue;
    const auto fills_cell = [&](const Shape& floor, Point by) {
      return shifted(bounds(floor), by) == bounds(room.rects) &&
             (room.rects.size() == 1 || subtracted(shifted(floor, by), room.rects).empty());
    };

    if (draft.context().lattice && draft.stamp_of(room.id) == nullptr) {
      const int difficulty = wanted_difficulty(draft.context().recipe, away[node], farthest);
      const std::string role = has_templates_for(draft, room.role) ? room.role : "";
      lay_template(draft, room.id, surroundings_of(draft, graph, doors_away, node, doors[node]), role,
                   difficulty, fills_cell, keys.contains(node));
    }
    const Laid* laid = draft.stamp_of(room.id);
    if (laid == nullptr) continue;
    const Stamp* stamp = laid->stamp;
    lay_markers(draft, *laid, keys[node]);
    if (stamp->of->room != Details{})
      draft.change_room(room.id, [&](Room& own) { fill_in(own.details, stamp->of->room); });
    draft.report([&] {
      return step_at(room.rects, "Room {} is made from {}", draft.label(room.id), stamp->of->name);
    });
  }
  return std::nullopt;
}

}  // namespace

StampLot::StampLot(const Draft& draft, std::string_view role, int depth)
    : stamps_(draft.context().stamps),
      weights_(appeals(draft, role,
                       wanted_difficulty(draft.context().recipe, depth - 1,
                                         template_difficulties.max - template_difficulties.min))) {}

const Stamp* StampLot::pick(Random& random) const {
  const int chosen = random.weighted(weights_);
  return chosen < 0 ? nullptr : &random.pick(stamps_[chosen]);
}

bool has_templates_for(const Draft& draft, std::string_view role) {
  const auto& lattice = draft.context().lattice;
  const auto fits = [&](const Stamp& stamp) { return on_lattice(*lattice, {.rects = stamp.floor}); };
  return std::ranges::any_of(draft.context().stamps, [&](const Stamps& stamps) {
    return appeal(draft, stamps[0], role, stamps[0].of->difficulty) > 0 &&
           (!lattice || std::ranges::any_of(stamps, fits));
  });
}

bool reshape_for_role(Draft& draft, Id room, std::string_view role) {
  const Plan& plan = draft.plan();
  const Context& context = draft.context();
  const OwnerGrid& tiles = draft.tiles();
  const auto is_free = [&](Point p) {
    if (tiles.vacant(p) || tiles.room(p) == room) return true;
    const Door* door = find_item(plan.doors, tiles.door(p));
    return door != nullptr && touches(*door, room);
  };
  const auto has_space = [&](const Shape& floor, Point by) {
    if (context.lattice && !on_lattice(*context.lattice, {.rects = shifted(floor, by)})) return false;
    return std::ranges::all_of(floor, [&](Rect r) {
      r = shifted(r, by);
      return draft.permits(r) && (!context.bounds || context.bounds->contains(inflated(r, 1))) &&
             all_tiles(inflated(r, 1), is_free);
    });
  };

  std::vector<Point> doors;
  for (const Door& door : plan.doors) {
    if (touches(door, room)) for_each_tile(door_tiles(plan, door), [&](Point p) { doors.push_back(p); });
  }
  const RoomGraph graph(plan);
  const Surroundings around = surroundings_of(draft, graph, graph.doors_away(graph.start()),
                                              index_of(plan.rooms, room), std::move(doors));
  return lay_template(draft, room, around, role, wanted_difficulty(context.recipe, 1, 2), has_space, true);
}

Pass templates_pass() {
  return {Stage::contents, lay_templates};
}

}  // namespace warren
