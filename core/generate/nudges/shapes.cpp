// Rooms that become round, caves or shaped, and plain again.
#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/flow/flow.hpp"
#include "core/generate/carving/built_shapes.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {
namespace {

/// The box that a floor was carved from. A cave spreads past the walls that its doors are in.
Rect built_box(const Room& room, const std::vector<Threshold>& thresholds) {
  Rect box = bounds(room.rects);
  Rect doors;
  for (const Threshold& each : thresholds) doors = enclosing(doors, each.tiles);
  if (room.kind == RoomKind::corridor) {
    const bool straight = thresholds.size() == 2 && thresholds[0].side == opposite(thresholds[1].side) &&
                          edge(doors, thresholds[0].side) == thresholds[0].tiles;
    return straight ? doors : Rect{};
  }
  Point first = corner(box);
  Point last = far_corner(box);
  for (const auto& [tiles, side] : thresholds) {
    if (!edge(doors, side).contains(tiles)) continue;
    if (side == 0) first.y = tiles.y;
    if (side == 1) last.x = tiles.x;
    if (side == 2) last.y = tiles.y;
    if (side == 3) first.x = tiles.x;
  }
  return spanning(first, last);
}

/// The floor that fills a room's box, but for where others are too near. Empty if no such floor joins its
/// doors.
Shape squared_floor(const Plan& plan, const OwnerGrid& tiles, const Room& room) {
  const std::vector<Threshold> thresholds = thresholds_of(plan, room.id);
  const Rect box = built_box(room, thresholds);
  if (box.empty()) return {};
  Shape bites = plan.no_build;
  for_each_tile(inflated(box, 1), [&](Point p) {
    const Door* door = find_item(plan.doors, tiles.door(p));
    const bool in_own_wall = door != nullptr && touches(*door, room.id) && !box.contains(p);
    if (!tiles.vacant(p) && tiles.room(p) != room.id && !in_own_wall)
      bites.push_back(inflated(tile_rect(p), 1));
  });
  for (Shape& piece : pieces(subtracted({box}, subtracted(bites, room.rects)))) {
    if (std::ranges::all_of(thresholds,
                            [&](const Threshold& in) { return subtracted({in.tiles}, piece).empty(); }))
      return normalized(piece);
  }
  return {};
}

/// Gives rooms plain floors that fill their boxes, as far as there is space.
void square_rooms(Nudge& nudge, const std::vector<Id>& rooms) {
  if (rooms.empty()) return;
  Plan plan = nudge.map();
  OwnerGrid tiles(plan);
  for (const Id id : rooms) {
    Room& room = *find_item(plan.rooms, id);
    room.shape = RoomShape::plain;
    Shape floor = squared_floor(plan, tiles, room);
    if (floor.empty()) continue;
    for (const Rect r : std::exchange(room.rects, std::move(floor))) tiles.clear(r);
    tiles.put_room(room);
  }
  // The openings between caves become doors again.
  for (Door& door : plan.doors) {
    const Door& old = *find_item(nudge.map().doors, door.id);
    if (door.kind == DoorKind::open && plain_kind(nudge.map(), old) == DoorKind::open)
      door.kind = plain_kind(plan, door);
  }
  set_reshaped_map(nudge, std::move(plan));
}

/// Rooms that gain and lose a trait, such as being round.
struct ShareChange {
  std::vector<Id> gain;  ///< in order, as is the next
  std::vector<Id> lose;
};

/// For a share of all rooms that may be reshaped, which goes from `had` to `wanted`. Those first in `without`
/// gain first, and those last in `with` lose first.
ShareChange change_share(const Layout& map, std::vector<Id> with, std::vector<Id> without, Chance had,
                         Chance wanted) {
  const std::int64_t rooms = std::ranges::count_if(
      map.rooms, [&](const Room& room) { return room.kind == RoomKind::room && may_reshape(map, room); });
  const std::int64_t lacking =
      (rooms * wanted.millionths + Chance::certain / 2) / Chance::certain - std::ssize(with);
  const bool rises = wanted.millionths > had.millionths;
  without.resize(
      static_cast<std::size_t>(rises ? std::clamp<std::int64_t>(lacking, 0, std::ssize(without)) : 0));
  with.erase(with.begin(), with.end() - (rises ? 0 : std::max<std::int64_t>(0, -lacking)));
  std::ranges::sort(without);
  std::ranges::sort(with);
  return {std::move(without), std::move(with)};
}

/// The rooms that may be reshaped and have one shape, nearest to some room first.
std::vector<Id> rooms_of_shape(const Layout& map, RoomShape shape, const std::vector<int>& away) {
  std::vector<int> nodes;
  for (int node = 0; node < std::ssize(map.rooms); ++node) {
    const Room& room = map.rooms[node];
    if (room.kind == RoomKind::room && room.shape == shape && may_reshape(map, room)) nodes.push_back(node);
  }
  std::ranges::stable_sort(nodes, {}, [&](int node) { return static_cast<unsigned>(away[node]); });
  return transformed(nodes, [&](int node) { return map.rooms[node].id; });
}

/// Carves plain rooms (in order), and with caves the corridors between them.
void carve_rooms(Nudge& nudge, std::vector<Id> rooms, RoomShape shape) {
  constexpr int attempts = 4;
  if (rooms.empty()) return;
  const Plan plain = nudge.map();
  Plan marked = plain;
  for (const Id room : rooms) find_item(marked.rooms, room)->shape = shape;
  for (const Room& room : plain.rooms) {
    if (room.kind == RoomKind::corridor && room.shape == RoomShape::plain && may_reshape(nudge.map(), room))
      rooms.push_back(room.id);
  }
  std::ranges::sort(rooms);
  nudge.set_map(std::move(marked));
  nudge.hold_all_but(rooms);
  std::optional<Plan> carved;
  for (int attempt = 1; !carved && attempt <= attempts; ++attempt)
    carved = nudge.run(shapes_pass({}), 0, attempt);
  if (!carved) nudge.remark("The rooms keep their shapes, since the new ones would be too narrow.");
  nudge.set_map(std::move(carved).value_or(plain));
}

/// Caves lie together, so they spread from one that is there, or else from the farthest room.
void change_caves(Nudge& nudge, Chance had, Chance wanted) {
  const Layout& map = nudge.map();
  const RoomGraph graph(map);
  std::vector<int> away = graph.doors_away(graph.start());
  const std::vector<Id> caves = rooms_of_shape(map, RoomShape::cave, away);
  away = graph.doors_away(caves.empty() ? static_cast<int>(std::ranges::max_element(away) - away.begin())
                                        : index_of(map.rooms, caves.back()));
  ShareChange change = change_share(map, rooms_of_shape(map, RoomShape::cave, away),
                                    rooms_of_shape(map, RoomShape::plain, away), had, wanted);
  for (const Id room : std::vector(change.lose)) {
    for (const RoomGraph::Link link : graph.links(index_of(map.rooms, room))) {
      const Room& tunnel = map.rooms[link.node];
      if (!graph.is_room(link.node) && tunnel.shape == RoomShape::cave && may_reshape(map, tunnel))
        change.lose.push_back(tunnel.id);
    }
  }
  square_rooms(nudge, change.lose);
  carve_rooms(nudge, change.gain, RoomShape::cave);
}

bool fills_its_box(const Plan& plan, Id room) {
  return is_one_rect(find_item(plan.rooms, room)->rects);
}

/// A random number for each room.
std::vector<int> lots_for(const Nudge& nudge, std::string_view use) {
  std::vector<int> lots(nudge.map().rooms.size());
  Random random(nudge.seed(), use, 0);
  for (int& lot : lots) lot = random.below(Chance::certain);
  return lots;
}

/// Boxes become round first, and then shaped rooms.
void change_round_rooms(Nudge& nudge, Chance had, Chance wanted) {
  const Layout& map = nudge.map();
  const std::vector<int> lots = lots_for(nudge, "round rooms");
  const std::vector<Interior> insides = interiors(map);
  const auto is_box = [&](Id room) { return fills_its_box(nudge.map(), room); };
  std::vector<Id> plain = filtered(rooms_of_shape(map, RoomShape::plain, lots), [&](Id room) {
    const Interior& inside = insides[index_of(map.rooms, room)];
    return can_be_round(bounds(inside.floor), inside.thresholds, nudge.context().passage);
  });
  std::ranges::stable_partition(plain, is_box);
  const ShareChange change =
      change_share(map, rooms_of_shape(map, RoomShape::round, lots), plain, had, wanted);
  square_rooms(nudge, change.lose);
  square_rooms(nudge, filtered(change.gain, [&](Id room) { return !is_box(room); }));
  carve_rooms(nudge, filtered(change.gain, is_box), RoomShape::round);
}

void change_shaped_rooms(Nudge& nudge, Chance had, Chance wanted) {
  Plan plan = nudge.map();
  const std::vector<Interior> insides = interiors(plan);
  const auto shape_for = [&](Id room) {
    const Interior& inside = insides[index_of(plan.rooms, room)];
    return built_shape(bounds(inside.floor), inside.thresholds, nudge.context().passage,
                       {nudge.seed(), "outline", room});
  };
  std::vector<Id> shaped;
  std::vector<Id> boxes;
  for (const Id room : rooms_of_shape(nudge.map(), RoomShape::plain, lots_for(nudge, "shaped rooms"))) {
    if (!fills_its_box(plan, room)) {
      shaped.push_back(room);
    } else if (!shape_for(room).empty()) {
      boxes.push_back(room);
    }
  }
  const ShareChange change = change_share(nudge.map(), shaped, boxes, had, wanted);
  for (const Id room : change.gain) find_item(plan.rooms, room)->rects = shape_for(room);
  set_reshaped_map(nudge, std::move(plan));
  square_rooms(nudge, change.lose);
}

}  // namespace

bool may_reshape(const Layout& map, const Room& room) {
  const Flow& flow = map.recipe->flow;
  const int node = room.node.empty() ? -1 : node_index(flow, room.node);
  return !room.pinned && room.made_from.empty() && (node < 0 || flow.nodes[node].shape == RoomShape::plain);
}

void set_reshaped_map(Nudge& nudge, Plan plan) {
  const std::vector<int> homes = marker_nodes(nudge.map());
  const std::vector<int> now = marker_nodes(plan);
  std::vector<Marker> markers;
  for (std::size_t i = 0; i < homes.size(); ++i) {
    Marker marker = plan.markers[i];
    if (homes[i] >= 0 && now[i] != homes[i]) {
      if (marker.rule == stock_rule) continue;
      if (marker.details == Details{} && (marker.kind == water_marker || !marker.rule.empty())) continue;
      marker.at = nearest_tile(plan.rooms[homes[i]].rects, marker.at);
    }
    markers.push_back(std::move(marker));
  }
  plan.markers = std::move(markers);
  nudge.set_map(std::move(plan));
}

bool nudge_shapes(Nudge& nudge) {
  const ShapeSettings wanted = shape_settings(nudge.wanted());
  const ShapeSettings had = shape_settings(nudge.had());
  if (had.caves != wanted.caves) change_caves(nudge, had.caves, wanted.caves);
  if (had.round != wanted.round) change_round_rooms(nudge, had.round, wanted.round);
  if (had.shaped != wanted.shaped) change_shaped_rooms(nudge, had.shaped, wanted.shaped);
  return true;
}

}  // namespace warren
