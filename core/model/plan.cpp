#include "core/model/plan.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/details.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/owner_grid.hpp"

namespace warren {

std::string canonical_marker_kind(std::string_view text) {
  const std::string lower = lowercase(trimmed(text));
  return marker_facts(lower).offer == MarkerFacts::basic ? lower : std::string(trimmed(text));
}

const Room* room_with_role(const Plan& plan, std::string_view role) {
  return first_where(plan.rooms, [&](const Room& room) { return same_word(room.role, role); });
}

const Room* room_at(const Plan& plan, Point tile) {
  return first_where(plan.rooms, [tile](const Room& r) { return contains(r.rects, tile); });
}

std::vector<Id> all_rooms(const Plan& plan) {
  return transformed(plan.rooms, &Room::id);
}

int count_rooms(const Plan& plan) {
  return static_cast<int>(std::ranges::count(plan.rooms, RoomKind::room, &Room::kind));
}

int count_locks(const Plan& plan) {
  return static_cast<int>(std::ranges::count_if(plan.doors, is_lock<Door>));
}

Rect floor_bounds(const Plan& plan) {
  Rect box;
  for (const Room& room : plan.rooms) box = enclosing(box, bounds(room.rects));
  return box;
}

void require_within_limits(const Plan& plan) {
  const Rect floor = floor_bounds(plan);
  Rect all = inflated(floor, floor.empty() ? 0 : 1);
  for (const Door& door : plan.doors) all = enclosing(all, tile_rect(door.at));
  for (const Marker& marker : plan.markers) all = enclosing(all, tile_rect(marker.at));
  if (std::max(all.w, all.h) > limits::side + 2) {
    fail("The layout spans {} by {} tiles; the limit is {} a side.", std::max(1, all.w - 2),
         std::max(1, all.h - 2), limits::side);
  }
  if (!inflated(tile_rect({}), limits::coordinate).contains(enclosing(all, bounds(plan.no_build)))) {
    fail("The layout lies more than {} tiles from (0, 0), which is the limit.", limits::coordinate);
  }
  if (std::max({next_id(plan.rooms), next_id(plan.doors), next_id(plan.markers)}) - 1 > limits::id) {
    fail("The layout has an id above {}, which is the limit.", limits::id);
  }
}

bool has_flag(const Details& details, std::string_view name) {
  return std::ranges::any_of(details.properties,
                             [&](const Field& field) { return field.name == name && field.json == "true"; });
}

bool stays_hidden(const Pins& keep, const Room& room) {
  const PinAccess* access = access_to(keep, room.id);
  return room.role == role::secret || (access != nullptr && access->hidden);
}

const PinAccess* access_to(const Pins& keep, Id room) {
  const auto found = std::ranges::lower_bound(keep.reach, room, {}, &PinAccess::room);
  return found != keep.reach.end() && found->room == room ? &*found : nullptr;
}

const Door* other_end(const Plan& plan, const Door& door) {
  const auto is_stairs = [](const Door& end) {
    return end.kind == DoorKind::exit && end.rooms[1] == 0 && end.to.floor.empty();
  };
  const Door* other = is_stairs(door) ? find_item(plan.doors, door.to.door) : nullptr;
  return other != nullptr && other != &door && is_stairs(*other) && other->to.door == door.id ? other
                                                                                              : nullptr;
}

Id room_beyond(const Plan& plan, const Door& door, Id room) {
  const Door* other = other_end(plan, door);
  return other == nullptr ? beyond(door, room) : door.rooms[0] + other->rooms[0] - room;
}

void unlink_loose_stairs(Plan& plan) {
  for (Door& door : plan.doors) {
    if (door.kind != DoorKind::exit || door.rooms[1] != 0 || !door.to.floor.empty()) continue;
    const Door* other = other_end(plan, door);
    if (other == nullptr) std::tie(door.to, door.one_way) = std::pair(StairsEnd{}, false);
    door.arrival_only = other != nullptr && other->one_way && !door.one_way;
  }
}

const Door* flight_of(const Plan& plan, Flight flight) {
  const auto found = std::ranges::find(plan.doors, flight, &Door::flight);
  return found == plan.doors.end() ? nullptr : &*found;
}

bool runs_down(const Plan& plan, const Door& door) {
  return side_of(plan, door) % 2 == 1;
}

int side_of(const Plan& plan, const Door& door) {
  const Room* room = find_item(plan.rooms, door.rooms[0]);
  // A door in a corner counts as east or west.
  for (const int side : {1, 3, 2}) {
    if (room != nullptr && contains(room->rects, door.at - directions[side])) return side;
  }
  return 0;
}

Rect door_tiles(const Plan& plan, const Door& door) {
  if (door.span > 1 && runs_down(plan, door)) return {door.at.x, door.at.y, 1, door.span};
  return {door.at.x, door.at.y, door.span, 1};
}

Plan excerpt(const Plan& plan, const std::vector<Id>& rooms) {
  const auto chosen = [&](Id id) { return std::ranges::binary_search(rooms, id); };
  Plan part;
  for (const Id id : rooms) {
    if (const Room* room = find_item(plan.rooms, id)) part.rooms.push_back(*room);
  }
  for (const Door& door : plan.doors) {
    const Id far = room_beyond(plan, door, door.rooms[0]);
    if (chosen(door.rooms[0]) && (far == 0 || chosen(far))) part.doors.push_back(door);
  }
  constexpr std::size_t few = 16;  // below this, a search costs less than a map of all tiles
  const bool search = std::min(part.rooms.size(), plan.markers.size()) < few;
  const OwnerGrid tiles = search ? OwnerGrid() : OwnerGrid(Plan{part.rooms});
  for (const Marker& marker : plan.markers) {
    if (search ? room_at(part, marker.at) != nullptr : tiles.room(marker.at) != 0)
      part.markers.push_back(marker);
  }
  return part;
}

Point pitch(const Lattice& lattice) {
  const auto between = [](int gap) { return gap == 0 ? 1 : gap + 2; };
  return {lattice.cell_width + between(lattice.gap_x), lattice.cell_height + between(lattice.gap_y)};
}

Rect cell_floor(const Lattice& lattice, Point cell) {
  const Point step = pitch(lattice);
  return {lattice.origin.x + cell.x * step.x, lattice.origin.y + cell.y * step.y, lattice.cell_width,
          lattice.cell_height};
}

Point cell_at(const Lattice& lattice, Point tile) {
  const Point step = pitch(lattice);
  return {floor_div(tile.x - lattice.origin.x, step.x), floor_div(tile.y - lattice.origin.y, step.y)};
}

Rect cells_under(const Lattice& lattice, Rect tiles) {
  return spanning(cell_at(lattice, corner(tiles)), cell_at(lattice, far_corner(tiles)));
}

Rect cells_floor(const Lattice& lattice, Rect cells) {
  return enclosing(cell_floor(lattice, corner(cells)), cell_floor(lattice, far_corner(cells)));
}

Shape merged_floor(const Lattice& lattice, const std::vector<Point>& cells) {
  const auto floor = [&](Point cell) { return cell_floor(lattice, cell); };
  if (cells.size() == 1) return {floor(cells[0])};
  const auto has = [&](Point cell) { return has_item(cells, cell); };
  Shape shape;
  for (const Point cell : cells) {
    const bool east = has(cell + Point{1, 0});
    const bool south = has(cell + Point{0, 1});
    shape.push_back(floor(cell));
    if (east) shape.push_back(enclosing(floor(cell), floor(cell + Point{1, 0})));
    if (south) shape.push_back(enclosing(floor(cell), floor(cell + Point{0, 1})));
    if (east && south && has(cell + Point{1, 1}))
      shape.push_back(enclosing(floor(cell), floor(cell + Point{1, 1})));
  }
  return normalized(shape);
}

bool on_lattice(const Lattice& lattice, const Room& room) {
  const Rect box = bounds(room.rects);
  return box == cells_floor(lattice, cells_under(lattice, box));
}

const MarkerKind* find_kind(const Layout& layout, std::string_view name) {
  return first_where(layout.marker_kinds, [&](const MarkerKind& kind) { return same_word(kind.name, name); });
}

Fields properties_of(const Layout& layout, const Marker& marker) {
  Fields all = marker.details.properties;
  if (const MarkerKind* kind = find_kind(layout, marker.kind)) add_missing(all, kind->properties);
  return all;
}

}  // namespace warren
