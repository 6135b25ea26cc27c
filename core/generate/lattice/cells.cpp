#include "core/generate/lattice/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/generate/pins/trails.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// Whether anything but plain rooms of whole cells may stand in the way of a door.
bool is_irregular(const Draft& draft) {
  const Plan& plan = draft.plan();
  if (plan.rooms.empty()) return !plan.no_build.empty();
  return !draft.starts_empty() || !draft.context().stamps.empty() ||
         !std::ranges::all_of(plan.doors, is_passage);
}

/// The higher id comes first, so that a new room's pairs go at the end of an ordered list.
std::pair<Id, Id> higher_first(Id a, Id b) {
  return {std::max(a, b), std::min(a, b)};
}

}  // namespace

std::vector<Param> lattice_params(int cell_width, int cell_height) {
  const auto size = [](const char* key, const char* label, int tiles) {
    return number_param(key, label, "The floor of one cell, in tiles.", tiles,
                        {.limits = {1, 256}, .slider_max = 24, .floor_size = true});
  };
  const auto gap = [](const char* key, const char* label) {
    return number_param(
        key, label, "Tiles of earth between cells, bridged by short corridors. With 0, cells share a wall.",
        0, {.limits = {0, 256}, .slider_max = 12});
  };
  return {size("cell_width", "Room width", cell_width), size("cell_height", "Room height", cell_height),
          gap("gap_x", "Gap across"), gap("gap_y", "Gap down")};
}

Lattice lattice_of(const Params& params) {
  return {value_of<int>(params, "cell_width"), value_of<int>(params, "cell_height"),
          value_of<int>(params, "gap_x"), value_of<int>(params, "gap_y")};
}

Lattice checked_lattice(const Context& context) {
  for (const char* key : {"cell_width", "cell_height"}) {
    if (const int size = value_of<int>(context.params, key); size < context.passage) {
      fail_with(code::impossible_recipe, "{} is {}, but {} is only {}. Lower the one or raise the other.",
                key_of(passage_key), context.passage, key_of(key), size);
    }
  }
  return lattice_of(context.params);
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
      lattice_(draft.context().lattice.value_or(Lattice{})),
      range_(range),
      irregular_(is_irregular(draft)) {
  const Plan& plan = draft.plan();
  joined_.reserve(plan.doors.size());
  for (const Rect r : plan.no_build) take(intersection(r, walled_extent(lattice_, range)), -1);
  for (const Door& door : plan.doors) {
    if (door.rooms[1] == 0) take(inflated(door_tiles(plan, door), 1), -1);
    if (is_passage(door)) joined_.push_back(higher_first(door.rooms[0], door.rooms[1]));
  }
  std::ranges::sort(joined_);
  // Where one room's wall reaches into a cell that another has floor in, the floor counts.
  for (int margin = irregular_ ? 1 : 0; margin >= 0; --margin) {
    for (const Room& room : plan.rooms) {
      for (const Rect r : room.rects) take(inflated(r, margin), room.id);
    }
  }
  if (std::ranges::none_of(draft.pins().doors, needs_key, &Door::kind)) return;
  for (const Door& door : plan.doors) {
    if (!is_passage(door)) continue;
    const auto [a, b] = std::array{slot(door.rooms[0]), slot(door.rooms[1])};
    parts_.join(a, b);
    if (!needs_key(door.kind)) zones_.join(a, b);
  }
}

void Cells::take(Rect tiles, int by) {
  if (tiles.empty()) return;
  for_each_tile(cells_under(lattice_, tiles), [&](Point cell) {
    if (overlap(floor(cell), tiles)) taken_.fill(tile_rect(cell), by);
  });
}

bool Cells::free(Point cell) const {
  const auto& patch = draft_.pins().patch;
  return taken_[cell] == 0 && range_.contains(cell) && (!patch || patch->area.contains(floor(cell)));
}

int Cells::neighbours(Point cell) const {
  int count = 0;
  for (const Point step : directions) count += static_cast<int>(taken_[cell + step] > 0);
  return count;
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
  const Rect range = shifted(range_, middle_ * -1);
  const int farthest = std::max(-range.x, range.right()) + std::max(-range.y, range.bottom());
  // Cells are only ever taken, so a ring that had none that suits never will.
  for (int& ring = rings_searched_[most_neighbours]; ring <= farthest; ++ring) {
    for (int y = std::max(-ring, range.y); y <= std::min(ring, range.bottom() - 1); ++y) {
      for (const Point cell :
           {middle_ + Point{std::abs(y) - ring, y}, middle_ + Point{ring - std::abs(y), y}}) {
        if (free(cell) && neighbours(cell) <= most_neighbours) return cell;
      }
    }
  }
  return std::nullopt;
}

std::optional<Point> Cells::begin(int rooms, int depth_percent, const std::function<bool(Point)>& suits) {
  if (const Room* start = room_with_role(draft_.plan(), role::start)) {
    const Point cell = cell_at(lattice_, middle(largest_rect(start->rects)));
    if (draft_.keeps_rooms()) middle_ = cell;
    return cell;
  }
  if (draft_.keeps_rooms()) {
    const auto tile = start_near_pins(
        draft_, {pitch(lattice_), rooms - count_rooms(draft_.pins()) - 1, depth_percent}, [&](Point p) {
          const Point cell = cell_at(lattice_, p);
          return free(cell) && (!suits || suits(cell));
        });
    const auto& patch = draft_.pins().patch;
    if (tile || patch || !suits)
      middle_ = cell_at(lattice_, tile.value_or(middle(patch ? patch->area : floor_bounds(draft_.pins()))));
  }

  const auto nearest = nearest_free();
  if (!nearest) return std::nullopt;
  const Id id = add_room({*nearest}, role::start);
  const Rect area = floor(*nearest);
  draft_.report([&] { return step_at({area}, "Room {} is the start", draft_.label(id)); });
  return nearest;
}

Rect Cells::between(Point cell, int side) const {
  const int along = side % 2 == 1 ? 1 : 2;
  const Rect door =
      middle_door(floor(side == along ? cell : cell + directions[side]), along, draft_.passage());
  const Point gap = pitch(lattice_) - Point{lattice_.cell_width, lattice_.cell_height};
  return enclosing(door, shifted(door, directions[along] * ((along == 1 ? gap.x : gap.y) - 1)));
}

bool Cells::aligned(Id room) const {
  return on_lattice(lattice_, *find_item(draft_.plan().rooms, room));
}

bool Cells::wall_allows(Point cell, int side) {
  const Id here = room(cell);
  const Id there = room(cell + directions[side]);
  if (there == 0 || there == here) return false;
  if (!irregular_) return true;
  const OwnerGrid& tiles = draft_.tiles();
  const Rect way = between(cell, side);
  const auto meets = [&](Id id, int end) {
    return draft_.takes_door(id, edge(way, end)) &&
           all_tiles(ahead(way, end), [&](Point p) { return tiles.room(p) == id; });
  };
  return meets(there, side) && meets(here, opposite(side)) && tiles.vacant(with_side_walls(way, side)) &&
         (way == edge(way, side) || !overlap(draft_.plan().no_build, way));
}

bool Cells::can_connect(Point cell, int side) {
  return (!irregular_ || (!draft_.reserved(room(cell)) && !draft_.reserved(room(cell + directions[side])))) &&
         wall_allows(cell, side);
}

bool Cells::may_grow(Point cell, int side) {
  const Id from = room(cell + directions[side]);
  return !draft_.keeps_rooms() || can_connect(cell, side) ||
         (from != 0 && !draft_.reserved(from) && !aligned(from));
}

int Cells::slot(Id room) {
  const int place = slots_.try_emplace(room, static_cast<int>(slots_.size())).first->second;
  parts_.include(place);
  zones_.include(place);
  return place;
}

bool Cells::keeps_locks(Id a, Id b) {
  if (slots_.empty()) return true;
  const auto [one, other] = std::array{slot(a), slot(b)};
  if (!parts_.join(one, other) && zones_.of(one) != zones_.of(other)) return false;
  zones_.join(one, other);
  return true;
}

bool Cells::join(Point cell, int side, DoorKind kind) {
  const Id here = room(cell);
  const Id there = room(cell + directions[side]);
  const auto pair = higher_first(here, there);
  const auto place = std::ranges::lower_bound(joined_, pair);
  if ((place != joined_.end() && *place == pair) || !keeps_locks(here, there)) return false;
  joined_.insert(place, pair);
  if (const Rect way = between(cell, side); way == edge(way, side)) {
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
    const Rect floor = between_doors(way, side);
    const Id id = draft_.add_room(RoomKind::corridor, {floor});
    draft_.add_door(kind, edge(way, side), there, id);
    draft_.add_door(kind == DoorKind::secret ? DoorKind::open : kind, edge(way, opposite(side)), id, here);
    draft_.report([&] {
      return step_at({floor}, "Corridor {} bridges the gap between rooms {} and {}", id, draft_.label(there),
                     draft_.label(here));
    });
  }
}

}  // namespace warren
