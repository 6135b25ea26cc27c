#pragma once

#include <functional>
#include <vector>

#include "core/base/fail.hpp"
#include "core/edit/edit.hpp"
#include "core/model/plan.hpp"
#include "core/model/removal.hpp"
#include "core/routing/route.hpp"

// Small changes that edits are made of.

namespace warren {

/// Values of `Error::code` that only edits give.
namespace code {
inline constexpr std::string_view room_in_the_way = "room_in_the_way";
inline constexpr std::string_view looks_the_same = "looks_the_same";
inline constexpr std::string_view not_one_piece = "not_one_piece";
inline constexpr std::string_view nothing_to_split = "nothing_to_split";
inline constexpr std::string_view not_a_wall = "not_a_wall";
inline constexpr std::string_view no_room_behind = "no_room_behind";
inline constexpr std::string_view no_space_for_door = "no_space_for_door";
}  // namespace code

template <class Item>
Item& item_or_fail(std::vector<Item>& items, Id id) {
  Item* item = find_item(items, id);
  if (item == nullptr) fail("That is no longer on the map.");
  return *item;
}

void pin(Plan& plan, Id room);
void pin_rooms_of(Plan& plan, const Door& door);
/// For a marker that is edited, moved or deleted by hand: pins its room, and keeps the contents table from
/// undoing the edit.
void protect_marker(Plan& plan, const Marker& marker);

/// The same for a marker that stays. If a purpose placed it, it becomes the designer's own, and the rest of
/// its room is still furnished and stocked.
void adopt_marker(Plan& plan, Marker& marker);
/// Whether all of a marker's footprint is floor of one room.
bool is_on_floor(const Plan& plan, const Marker& marker);
/// A marker whose footprint has changed, where it is or else moved back as little as leaves it on free floor.
std::optional<Marker> with_space(const Plan& plan, Marker marker);

/// `adopt_marker` for each marker that gives one of those things.
void protect_givers(Plan& plan, const Things& things);

/// The place nearest to a tile where a door could be, between the same rooms. `tiles` may hold the door.
std::optional<Door> nearest_place(const Plan& plan, const OwnerGrid& tiles, Door door, Point toward);

/// Adds a leg's corridor and doors to the plan and the tiles. `corridor`, `first` and `last` give all but the
/// places. Where the leg is a door alone, `first` is that door.
void lay_leg(Plan& plan, OwnerGrid& tiles, const Leg& leg, Room corridor, Door first, Door last);

/// A room with door spots is left or entered only at those.
std::vector<Leg> route_between(const Layout& layout, const OwnerGrid& tiles, std::array<Id, 2> ends,
                               int width, bool may_cross);

/// Finishes an edit that gave some rooms (in order of id) a new floor. It refuses a floor that leaves no
/// wall to another room, makes doors and corridors follow where it can, keeps markers on the floor,
/// and pins those rooms. `carry` says where a room took what hung on it; without it, nothing moved.
Edit refit(const Plan& before, Layout after, const std::vector<Id>& changed,
           const std::function<Rect(Rect)>& carry = {});

}  // namespace warren
