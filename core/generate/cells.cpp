#include "core/generate/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/limits.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {

std::vector<Param> lattice_params(int cell_width, int cell_height) {
  const auto size = [](const char* key, const char* label, int tiles) {
    return Param{.key = key,
                 .label = label,
                 .group = "Cells",
                 .help = "The floor of one cell, in tiles.",
                 .limits = {1, 256},
                 .slider_max = 24,
                 .floor_size = true,
                 .initial = tiles,
                 .omitted = tiles};
  };
  const auto gap = [](const char* key, const char* label) {
    return Param{
        .key = key,
        .label = label,
        .group = "Cells",
        .help = "Tiles of earth between cells, bridged by short corridors. With 0, cells share a wall.",
        .limits = {0, 256},
        .slider_max = 12,
        .initial = 0,
        .omitted = 0};
  };
  return {size("cell_width", "Width", cell_width), size("cell_height", "Height", cell_height),
          gap("gap_x", "Gap across"), gap("gap_y", "Gap down")};
}

Lattice lattice_of(const Params& params) {
  return {value_of<int>(params, "cell_width"), value_of<int>(params, "cell_height"),
          value_of<int>(params, "gap_x"), value_of<int>(params, "gap_y")};
}

Rect walled_extent(const Lattice& lattice, Rect cells) {
  return inflated(cells_floor(lattice, cells), 1);
}

Rect reachable_cells(const Lattice& lattice, const Plan& kept) {
  const Rect pins = floor_bounds(kept);
  const auto axis = [](int pins_from, int pins_size, int step, int cell) {
    const int room_to_move = std::max(0, limits::side - pins_size);
    const int from = std::clamp((cell - limits::side) / 2, pins_from - room_to_move, pins_from);
    return Range{-floor_div(-from, step), floor_div(from + limits::side - cell, step)};
  };
  const Range x = axis(pins.x, pins.w, pitch(lattice).x, lattice.cell_width);
  const Range y = axis(pins.y, pins.h, pitch(lattice).y, lattice.cell_height);
  return spanning({x.min, y.min}, {x.max, y.max});
}

Setback no_cell_for_start() {
  return {Cause::no_space_for_start, "there is no free cell for the start room"};
}

Cells::Cells(Draft& draft, Rect range)
    : draft_(draft),
      lattice_(lattice_of(draft.params())),
      range_(range),
      irregular_(!draft.plan().rooms.empty() || !draft.plan().no_build.empty()) {
  const Plan& plan = draft.plan();
  for (const Rect r : plan.no_build) take(intersection(r, walled_extent(lattice_, range)), -1);
  for (const Door& door : plan.doors) {
    if (door.rooms[1] == 0) take(inflated(door_tiles(plan, door), 1), -1);
    if (is_passage(door)) joined_.insert(std::minmax(door.rooms[0], door.rooms[1]));
  }
  // Where one room's wall reaches into a cell that another has floor in, the floor counts.
  for (const int margin : {1, 0}) {
    for (const Room& room : plan.rooms) {
      for (const Rect r : room.rects) take(inflated(r, margin), room.id);
    }
  }
  if (std::ranges::count(draft.keep().doors, DoorKind::locked, &Door::kind) == 0) return;
  const std::size_t rooms = plan.rooms.size() + 1;
  auto& [parts, zones] = parts_and_zones_.emplace(DisjointSets(rooms), DisjointSets(rooms));
  for (const Door& door : plan.doors) {
    if (!is_passage(door)) continue;
    make_slots(door.rooms[0], door.rooms[1]);
    parts.join(slot(door.rooms[0]), slot(door.rooms[1]));
    if (door.kind != DoorKind::locked) zones.join(slot(door.rooms[0]), slot(door.rooms[1]));
  }
}

void Cells::take(Rect tiles, int by) {
  if (tiles.empty()) return;
  for_each_tile(cells_under(lattice_, tiles), [&](Point cell) {
    if (overlap(floor(cell), tiles)) taken_.fill(tile_rect(cell), by);
  });
}

bool Cells::free(Point cell) const {
  const auto& patch = draft_.keep().patch;
  return taken_[cell] == 0 && range_.contains(cell) && (!patch || patch->area.contains(floor(cell)));
}

int Cells::neighbours(Point cell) const {
  return static_cast<int>(
      std::ranges::count_if(directions, [&](Point step) { return room(cell + step) != 0; }));
}

Rect Cells::floor(Point cell) const {
  return cell_floor(lattice_, cell);
}

bool Cells::can_merge(const std::vector<Point>& cells) {
  if (!std::ranges::all_of(cells, [&](Point cell) { return free(cell); })) return false;
  return !irregular_ || std::ranges::all_of(merged_floor(lattice_, cells), [&](Rect r) {
    return draft_.permits(r) && draft_.tiles().vacant(inflated(r, 1));
  });
}

Id Cells::add_room(const std::vector<Point>& cells, std::string_view role) {
  const Id id = draft_.add_room(RoomKind::room, merged_floor(lattice_, cells), role);
  for (const Point cell : cells) taken_.fill(tile_rect(cell), id);
  return id;
}

std::optional<Point> Cells::nearest_free(int most_neighbours) {
  const int farthest = std::max(-range_.x, range_.right()) + std::max(-range_.y, range_.bottom());
  // Cells are only ever taken, so a ring that had none that suits never will.
  for (int& ring = rings_searched_[most_neighbours]; ring <= farthest; ++ring) {
    for (int y = std::max(-ring, range_.y); y <= std::min(ring, range_.bottom() - 1); ++y) {
      for (const Point cell : {Point{std::abs(y) - ring, y}, Point{ring - std::abs(y), y}}) {
        if (free(cell) && neighbours(cell) <= most_neighbours) return cell;
      }
    }
  }
  return std::nullopt;
}

std::optional<Point> Cells::begin() {
  if (const Room* start = room_with_role(draft_.plan(), role::start)) {
    return cell_at(lattice_, middle(largest_rect(start->rects)));
  }
  const auto nearest = nearest_free();
  if (!nearest) return std::nullopt;
  const Id id = add_room({*nearest}, role::start);
  const Rect area = floor(*nearest);
  draft_.report(
      [&] { return Step{.text = fmt::format("Room {} is the start", draft_.number(id)), .area = {area}}; });
  return nearest;
}

Rect Cells::between(Point cell, int side) const {
  const Rect first = floor(side == 1 || side == 2 ? cell : cell + directions[side]);
  const Point step = pitch(lattice_);
  if (side % 2 == 1) return {first.right(), middle(first).y, step.x - first.w, 1};
  return {middle(first).x, first.bottom(), 1, step.y - first.h};
}

bool Cells::can_connect(Point cell, int side) {
  const Id here = room(cell);
  const Id there = room(cell + directions[side]);
  if (there == 0 || there == here) return false;
  if (!irregular_) return true;
  if (draft_.reserved(here) || draft_.reserved(there)) return false;
  const OwnerGrid& tiles = draft_.tiles();
  const Rect way = between(cell, side);
  if (!draft_.takes_door(here, edge(way, opposite(side))) || !draft_.takes_door(there, edge(way, side)))
    return false;
  const Point out = directions[side];
  const Point aside = turned(out);
  const Rect walled = enclosing(shifted(way, aside), shifted(way, aside * -1));
  const bool direct = way.w * way.h == 1;
  return tiles.room(corner(edge(way, side)) + out) == there &&
         tiles.room(corner(edge(way, opposite(side))) - out) == here && tiles.vacant(walled) &&
         (direct || !overlap(draft_.plan().no_build, way));
}

int Cells::slot(Id room) const {
  const int place = index_of(draft_.keep().rooms, room);
  const auto kept = std::ssize(draft_.keep().rooms);
  const auto kept_below =
      std::ranges::lower_bound(draft_.keep().rooms, room, {}, &Room::id) - draft_.keep().rooms.begin();
  return place >= 0 ? place : static_cast<int>(kept + room - kept_below);
}

void Cells::make_slots(Id a, Id b) {
  const int last = std::max(slot(a), slot(b));
  parts_and_zones_->first.include(last);
  parts_and_zones_->second.include(last);
}

bool Cells::keeps_locks(Id a, Id b) {
  if (!parts_and_zones_) return true;
  make_slots(a, b);
  auto& [parts, zones] = *parts_and_zones_;
  if (!parts.join(slot(a), slot(b)) && zones.of(slot(a)) != zones.of(slot(b))) return false;
  zones.join(slot(a), slot(b));
  return true;
}

bool Cells::connect(Point cell, int side, DoorKind kind) {
  const Id here = room(cell);
  const Id there = room(cell + directions[side]);
  if (!can_connect(cell, side) || joined_.contains(std::minmax(here, there))) return false;
  if (kind != DoorKind::secret && !keeps_locks(here, there)) return false;
  joined_.insert(std::minmax(here, there));
  if (const Rect way = between(cell, side); way.w * way.h == 1) {
    draft_.add_door(kind, way, there, here);
  } else {
    bridges_.push_back({cell, side, kind});
  }
  return true;
}

void Cells::bridge_gaps() {
  for (const auto& [cell, side, kind] : std::exchange(bridges_, {})) {
    const Id here = room(cell);
    const Id there = room(cell + directions[side]);
    const Rect way = between(cell, side);
    const Rect floor = intersection(shifted(way, directions[side]), shifted(way, directions[opposite(side)]));
    const Id id = draft_.add_room(RoomKind::corridor, {floor});
    draft_.add_door(kind, edge(way, side), there, id);
    draft_.add_door(kind == DoorKind::secret ? DoorKind::open : kind, edge(way, opposite(side)), id, here);
    draft_.report([&] {
      return Step{.text = fmt::format("Corridor {} bridges the gap between rooms {} and {}", id,
                                      draft_.number(there), draft_.number(here)),
                  .area = {floor}};
    });
  }
}

}  // namespace warren
