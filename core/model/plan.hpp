#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/door_kinds.hpp"
#include "core/params/roles.hpp"
#include "warren/layout.hpp"

namespace warren {

inline constexpr std::string_view key_marker = "key";
inline constexpr std::string_view item_marker = "item";
inline constexpr std::string_view lever_marker = "lever";
inline constexpr std::string_view water_marker = "water";

/// Whether every marker of a kind gives something.
inline bool gives_by_kind(std::string_view kind) {
  return kind == key_marker || kind == item_marker || kind == lever_marker;
}

/// A marker's kind as it is stored: trimmed, and in lower case if it is a built-in one.
std::string canonical_marker_kind(std::string_view text);

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 2> room_kind_names{"room", "corridor"};
inline constexpr std::array<std::string_view, 3> room_shape_names{"plain", "round", "cave"};
inline constexpr std::array<std::string_view, 3> flight_names{"none", "up", "down"};

constexpr std::string_view name_of(RoomKind kind) {
  return room_kind_names[static_cast<std::size_t>(kind)];
}
/// Whether a property of that name is true.
bool has_flag(const Details& details, std::string_view name);

constexpr std::string_view name_of(RoomShape shape) {
  return room_shape_names[static_cast<std::size_t>(shape)];
}
/// Whether a player can walk through a door from one room to another.
inline bool is_passage(const Door& door) {
  return door.rooms[1] != 0 && passable(door.kind);
}
// These take a door or a flow's edge.
bool is_lock(const auto& door) {
  return needs_key(door.kind) || !door.needs.empty();
}
bool is_secret(const auto& door) {
  return hides(door.kind) || door.secret;
}
/// Whether it leads one way for good, which a shortcut does not.
bool is_one_way(const auto& door) {
  return door.one_way && !door.shortcut;
}

inline bool touches(const Door& door, Id room) {
  return door.rooms[0] == room || door.rooms[1] == room;
}
inline Id beyond(const Door& door, Id room) {
  return door.rooms[0] == room ? door.rooms[1] : door.rooms[0];
}

/// A binary search with no branch for the processor to guess. The list is not empty.
template <class Item>
int search_for(const std::vector<Item>& items, Id id) {
  const Item* first = items.data();
  for (std::size_t left = items.size(); left > 1; left -= left / 2) {
    const Item* const halfway = first + left / 2;
    first = halfway[-1].id < id ? halfway : first;
  }
  return first->id == id ? static_cast<int>(first - items.data()) : -1;
}

/// The place of an item in a list ordered by id, or -1.
template <class Item>
inline int index_of(const std::vector<Item>& items, Id id) {
  if (id <= 0 || items.empty()) return -1;
  const auto guess = static_cast<std::size_t>(id) - 1;
  return guess < items.size() && items[guess].id == id ? id - 1 : search_for(items, id);
}

template <class Items>
auto* find_item(Items& items, Id id) {
  const int index = index_of(items, id);
  return index < 0 ? nullptr : &items[index];
}

/// Adds an item to a list ordered by id, or replaces the one with its id.
template <class Item>
Item& put_item(std::vector<Item>& items, Item item) {
  if (items.empty() || items.back().id < item.id) return items.emplace_back(std::move(item));
  const auto place = std::ranges::lower_bound(items, item.id, {}, &Item::id);
  if (place->id != item.id) return *items.insert(place, std::move(item));
  *place = std::move(item);
  return *place;
}

template <class Item>
Id next_id(const std::vector<Item>& items) {
  return items.empty() ? 1 : items.back().id + 1;
}

/// `index_of` for a caller that looks up every room of a plan whose ids may have gaps. Rooms may be added at
/// the end.
class RoomPlaces {
 public:
  explicit RoomPlaces(const std::vector<Room>& rooms) : rooms_(&rooms) {
    if (rooms.empty()) return;
    places_.resize(std::min<std::size_t>(std::max(0, rooms.back().id) + 1, 8 * rooms.size()), -1);
    for (int place = 0; const Room& room : rooms) {
      if (in_table(room.id)) places_[room.id] = place;
      ++place;
    }
  }

  [[nodiscard, gnu::always_inline]] int operator[](Id id) const {
    return in_table(id) ? places_[id] : index_of(*rooms_, id);
  }

 private:
  [[nodiscard]] bool in_table(Id id) const { return static_cast<std::size_t>(id) < places_.size(); }

  const std::vector<Room>* rooms_;
  std::vector<int> places_;
};

/// The first room with a role, or null.
const Room* room_with_role(const Plan& plan, std::string_view role);
const Room* room_at(const Plan& plan, Point tile);

std::vector<Id> all_rooms(const Plan& plan);
/// Null if the level says nothing of that kind of marker.
const MarkerKind* find_kind(const Layout& layout, std::string_view name);
/// Rooms, corridors left out.
int count_rooms(const Plan& plan);
int count_locks(const Plan& plan);

Rect floor_bounds(const Plan& plan);

/// Throws Error if the plan is larger, or lies farther out, than a file may hold.
void require_within_limits(const Plan& plan);

/// Null if growth may come to that kept room in any way.
const PinAccess* access_to(const Pins& keep, Id room);
/// Whether a generation may give a room only a secret way in: by its role, or because it was hidden when it
/// was kept.
bool stays_hidden(const Pins& keep, const Room& room);

/// The other end of stairs that are linked within the plan; null for any other door.
const Door* other_end(const Plan& plan, const Door& door);
/// The two rooms that a door lets a player pass between. Of linked stairs, only the end with the lower id
/// counts.
inline std::optional<std::array<Id, 2>> joined_rooms(const Plan& plan, const Door& door) {
  if (is_passage(door)) return door.rooms;
  const Door* other = door.to.door > door.id ? other_end(plan, door) : nullptr;
  return other != nullptr ? std::optional(std::array{door.rooms[0], other->rooms[0]}) : std::nullopt;
}
/// Where a door, or either end of stairs, leads from a room.
Id room_beyond(const Plan& plan, const Door& door, Id room);
/// Takes the link off stairs whose other end is gone, and tells each end whether the other is one-way.
void unlink_loose_stairs(Plan& plan);

/// The stairs by which a player arrives, or those to the next floor; null if the plan lacks them.
const Door* flight_of(const Plan& plan, Flight flight);

/// Whether a door sits in a wall that runs from north to south.
bool runs_down(const Plan& plan, const Door& door);
/// The side of its first room that a door lies on.
int side_of(const Plan& plan, const Door& door);
Rect door_tiles(const Plan& plan, const Door& door);

/// Some rooms with their markers and the doors among them. `rooms` is in order.
Plan excerpt(const Plan& plan, const std::vector<Id>& rooms);

/// From one cell's floor to the next one's.
Point pitch(const Lattice& lattice);
Rect cell_floor(const Lattice& lattice, Point cell);

/// The cell whose floor holds a tile, or whose east or south wall and gap do.
Point cell_at(const Lattice& lattice, Point tile);

/// The block of cells that `cell_at` gives for the tiles of a rect.
Rect cells_under(const Lattice& lattice, Rect tiles);
/// From the first cell's floor to the last one's.
Rect cells_floor(const Lattice& lattice, Rect cells);

/// The floor of one room that takes some cells: theirs, and what lies between neighbours.
Shape merged_floor(const Lattice& lattice, const std::vector<Point>& cells);

/// Whether a room's outline runs along the edges of cells.
bool on_lattice(const Lattice& lattice, const Room& room);

}  // namespace warren
