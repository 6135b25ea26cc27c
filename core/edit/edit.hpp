#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "warren/layout.hpp"

// Edits by hand. Each takes a layout and gives a new one, or throws Error with the reason why it cannot
// be done. Each pins the rooms that it changes.

namespace warren {

/// Ids, each list in order.
struct Selection {
  std::vector<Id> rooms;
  std::vector<Id> doors;
  std::vector<Id> markers;

  friend bool operator==(const Selection&, const Selection&) = default;
  [[nodiscard]] std::size_t size() const { return rooms.size() + doors.size() + markers.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
};

struct Edit {
  Layout layout;
  std::optional<Selection> selection;  ///< what the edit made, to be selected
  std::string caveat;                  ///< what had to give way, as sentences
};

/// The part of a selection that a layout has.
Selection existing(const Plan& plan, Selection selection);
Rect selection_bounds(const Plan& plan, const Selection& selection);

// rooms.cpp

/// The first room of an empty map becomes its start.
Edit add_room(Layout layout, Rect floor, RoomKind kind);
/// A round room that fills a box.
Edit add_round_room(Layout layout, Rect box, RoomKind kind);
/// A box that is made round becomes the ellipse within it. Any other floor stays as it is.
Edit set_room_shape(Layout layout, Id room, RoomShape shape);
/// As `paint_floor`, and the room becomes a cave.
Edit paint_cave(Layout layout, Id room, const Shape& tiles);
/// Moves the edges of the box around a room: floor on an edge stretches with it, and floor outside is cut
/// off.
Edit resize_room(Layout layout, Id room, Rect box);
/// Adds floor to a room; for room 0, makes a new room of it.
Edit paint_floor(Layout layout, Id room, const Shape& tiles);
/// A room that falls apart becomes several, and one with no floor left goes.
Edit erase_floor(Layout layout, const Shape& tiles);
/// Builds a wall with a door in it through a tile of a room.
Edit split_room(Layout layout, Point tile, bool wall_runs_down);
/// Takes out the walls between rooms.
Edit merge_rooms(Layout layout, const std::vector<Id>& rooms);

// arrange.cpp

/// A mirroring from left to right, if any, and then quarter turns clockwise.
struct Turn {
  int quarters = 0;  ///< 0 to 3
  bool mirrored = false;

  static const Turn none, rotate, mirror_x, mirror_y;
  friend bool operator==(Turn, Turn) = default;
  [[nodiscard]] constexpr Turn then(Turn next) const {
    return {(next.quarters + (next.mirrored ? 4 - quarters : quarters)) % 4, mirrored != next.mirrored};
  }
  /// Where a direction points after the turn.
  [[nodiscard]] constexpr Point of(Point direction) const {
    if (mirrored) direction.x = -direction.x;
    for (int i = 0; i < quarters; ++i) direction = {-direction.y, direction.x};
    return direction;
  }
};
inline constexpr Turn Turn::none{};
inline constexpr Turn Turn::rotate{1, false};
inline constexpr Turn Turn::mirror_x{0, true};
inline constexpr Turn Turn::mirror_y{2, true};

/// Rooms take their markers and the doors and corridors among them along. Rooms, or else markers, turn
/// about their common centre.
Edit move_items(Layout layout, const Selection& items, Point by, Turn turn = Turn::none);
Edit remove_items(Layout layout, const Selection& items);
/// The selected rooms and what they hold, or else the selected markers, as a layout of its own.
Layout copy_items(const Layout& layout, const Selection& items);
/// Lays a copy with new ids at the free place nearest to a tile, going in steps of `grid` from where it was.
Edit paste_items(Layout layout, const Plan& copied, Point near, Point grid = {1, 1});

// turn.cpp

/// Turns a rect within a box, keeping the box's centre as nearly as whole tiles allow.
Rect turned_within(Rect r, Rect box, Turn turn);
/// Turns the selected rooms, which step aside if they must; or else the markers; or else reverses the one-way
/// doors. A turn that would change nothing is refused.
Edit turn_items(Layout layout, const Selection& items, Turn turn);

// doors.cpp

Edit add_door(Layout layout, Point wall, DoorKind kind);
/// Moves a door to the place nearest to a tile where the door can be, between the same rooms.
Edit move_door(Layout layout, Id door, Point toward);
Edit set_door_span(Layout layout, Id door, int span);
/// A new lock needs the thing that opens nothing yet, if there is exactly one.
Edit set_door_kind(Layout layout, Id door, DoorKind kind);
/// Makes a door or stairs a lock that needs those things, and pins the rooms of the markers that give them.
Edit set_needs(Layout layout, Id door, Things needs);
/// The door can then be passed only from the room `from`; with 0, from both rooms. Of linked stairs, `from`
/// is the room of either end.
Edit set_one_way(Layout layout, Id door, Id from);
/// The door then opens from the room `from`, and stays open.
Edit set_shortcut(Layout layout, Id door, Id from);
Edit set_secret_stairs(Layout layout, Id stairs, bool secret);
/// Makes each of two stairs lead to the other. With 0 for the other, they lead nowhere.
Edit link_stairs(Layout layout, Id stairs, Id other);
/// New stairs in two walls, linked.
Edit add_stairs(Layout layout, Point wall, Point other_wall);
/// Joins rooms by a door if they share a wall, else by a corridor with doors where it crosses others.
/// Neither a corridor nor a new door is narrower than the recipe's passages.
Edit connect_rooms(Layout layout, Id from, Id to, int width = 1);

// contents.cpp

/// Puts a marker on each of the tiles that is floor and has no marker yet. A key, item or lever gives a new
/// thing, which goes to a lock that needs nothing yet.
Edit paint_markers(Layout layout, const std::vector<Point>& tiles, std::string_view kind, bool blocks);
/// A lock that needs nothing yet takes it.
Edit place_small_key(Layout layout, Point tile);
Edit set_marker_blocks(Layout layout, Id marker, bool blocks);
Edit set_marker_visible(Layout layout, Id marker, bool visible);
Edit set_marker_kind(Layout layout, Id marker, std::string_view kind);
/// If no other marker gave the old thing, its locks follow. A thing that is new and called a small key is
/// used up.
Edit set_gives(Layout layout, Id marker, std::string_view thing);
/// There is one start: giving that role takes it from the room that had it.
Edit set_role(Layout layout, const std::vector<Id>& rooms, std::string_view role);
Edit set_room_kind(Layout layout, Id room, RoomKind kind);
/// A note with a digit in it fixes the rooms' numbers.
Edit set_details(Layout layout, const Selection& items, const Details& details);
/// A room that is pinned on purpose keeps its contents too.
Edit set_pinned(Layout layout, const std::vector<Id>& rooms, bool pinned);
Edit set_keeps_contents(Layout layout, Id room, bool keeps);
Edit set_intensity(Layout layout, Id room, int intensity);
/// The properties of all selected items. A property that differs among them has no value.
Fields shared_properties(const Plan& plan, const Selection& items);
/// Repeats on each item's properties the change that turned `from` into `to`.
Edit change_properties(Layout layout, const Selection& items, const Fields& from, const Fields& to);
/// Replaces what the level says of a kind of marker. It pins nothing.
Edit describe_kind(Layout layout, const MarkerKind& kind);
Edit paint_no_build(Layout layout, Rect area, bool forbidden);
/// Fixes the rooms' numbers, by distance from the start. Secret rooms come last, so that the players' map has
/// no telling gap. These two pin nothing.
/// It has a caveat if a `cited` number changes.
Edit number_outward(Layout layout, const std::set<std::int64_t>& cited = {});
/// The room that had the number gets this room's old number.
Edit set_number(Layout layout, Id room, int number);

// templates.cpp

/// A new room, as the template was drawn or turned from that, with the corner of its floor at a tile.
Edit stamp_template(Layout layout, const Template& original, Point corner, Turn turn = Turn::none);

/// Adds door spots on those of some tiles that are in a room's straight wall, or takes them away.
Edit paint_spots(Layout layout, const std::vector<Point>& tiles, bool add);
/// Puts a new version of a template, which may have another name, into the recipe if that uses the template,
/// and into the rooms made from it where it fits. No other room moves, and none is pinned.
Edit update_template(Layout layout, const Template& old, const Template& changed);

// pasted_notes.cpp

enum class NotesColumn { name, note };

/// Gives each row of tab-separated text to a room. A row that begins with a room's number goes to that room;
/// without numbers, the rows go to `rooms` in order. A header may name the columns. Otherwise they are the
/// name and the note, and a single one is `column`. Further cells are added to the note, and an empty cell
/// changes nothing.
/// `floor` counts from 1. Rows for other floors, like all that find no room, are counted in the caveat.
Edit paste_notes(Layout layout, std::string_view text, const std::vector<Id>& rooms, NotesColumn column,
                 int floor);

}  // namespace warren
