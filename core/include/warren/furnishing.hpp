// How rooms are furnished: purposes, and the themes that choose among them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "warren/geometry.hpp"
#include "warren/params.hpp"
#include "warren/stock.hpp"
#include "warren/tileset.hpp"

namespace warren {

/// Where in a room a rule puts its things. The far wall is the one that a player faces on coming in.
enum class Anchor {
  centre,
  far_wall,
  corners,
  walls,
  side_walls,
  doors,   ///< on both sides of each door
  aisle,   ///< two lines down the length of the room
  rows,    ///< across the room, on both sides of a way down its middle
  ring,    ///< about the centre
  beside,  ///< left and right of other things
  around,  ///< along the sides of other things, facing them
  before,  ///< in front of other things
  heaps,   ///< by chance, in clumps against the walls
  anywhere,
};

/// One row of a purpose.
struct FurnitureRule {
  std::vector<std::string> things;  ///< kinds of marker. A room takes one of them, but litter mixes them
  Anchor anchor = Anchor::centre;
  std::string by;   ///< the kind that they stand beside, around or before
  int least = 0;    ///< a room with space for fewer does not get the purpose
  int most = 0;     ///< 0 is as many as suit the room
  Range gap{1, 1};  ///< tiles between two of them. Each room draws a number
  Point size;       ///< width and depth; 0 leaves either to the kind and the room
  Chance chance{Chance::certain};
  bool mirrored = true;  ///< the left of the room answers the right
  int wave = 0;          ///< of its slots; 0 for none

  friend bool operator==(const FurnitureRule&, const FurnitureRule&) = default;
};

/// How many ways into a room a purpose wants.
enum class Ways { any, dead_end, passage };
enum class Ground { any, built, cave };

/// What a room is for, as rules that furnish a room of any size and shape.
struct Purpose {
  std::string name;
  std::vector<FurnitureRule> rules;  ///< earlier rules have the first choice of the floor
  std::vector<std::string> roles;    ///< that it serves; "plain" stands for rooms that have none
  Ways ways = Ways::any;
  Ground ground = Ground::any;
  Range area;    ///< tiles of floor; a maximum of 0 is no limit
  int most = 0;  ///< on one floor; 0 is no limit

  friend bool operator==(const Purpose&, const Purpose&) = default;
};

struct ThemePart {
  std::string purpose;  ///< empty for rooms that stay bare
  int weight = 10;      ///< 0 to 100
  friend bool operator==(const ThemePart&, const ThemePart&) = default;
};

/// The purposes of a floor's rooms, and the tiles that the floor has unless it is given others.
struct Theme {
  std::string name;
  std::vector<ThemePart> parts;
  std::optional<Tileset> tileset;
  friend bool operator==(const Theme&, const Theme&) = default;
};

/// A designer's own purposes and themes. Each takes the place of a built-in one of the same name.
/// With any stock table here, rooms are stocked from these tables and not from the theme's.
struct Furnishing {
  std::vector<Purpose> purposes;
  std::vector<Theme> themes;
  std::vector<StockTable> stock;
  friend bool operator==(const Furnishing&, const Furnishing&) = default;
};

}  // namespace warren
