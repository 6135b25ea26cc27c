// The kinds of marker that Warren knows. `marker_looks.cpp` and `furniture_drawings.cpp` in `core/looks` have
// how each looks.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "warren/geometry.hpp"

namespace warren {

struct MarkerFacts {
  /// The editor's menu lists `menu` and `basic` kinds. A basic kind can also be chosen in the contents table,
  /// and is recognised in any letter case.
  enum Offer { unlisted, menu, basic };
  /// The marker tool turns on Blocks for a kind that `usually` does.
  enum Blocks { if_told, usually, always };

  std::string_view name;
  Offer offer = unlisted;
  Blocks blocks = if_told;
  bool goal = false;        ///< a player has to be able to get to it
  bool terrain = false;     ///< part of the ground, and not a thing that stands on it
  bool visible = false;     ///< on the players' pictures, unless the marker says otherwise
  bool needs_piece = true;  ///< a tileset without its piece gets a warning
  int own_tile = 0;         ///< in the first rows of Warren's own sheet; 0 for none
  Point size{1, 1};         ///< its usual width along its front, and its depth
  bool stretches = false;   ///< it looks right at any width, as a bench does
  bool furniture = false;   ///< drawn as it stands, and not as a badge
  bool has_front = false;   ///< it looks different when it is turned
  bool flat = false;        ///< other things may stand on it
  bool upright = false;     ///< tiles show it from the front, and are never turned
  bool blocks_sight = false;
  std::string_view like;  ///< the kind whose looks and tiles it has, if it is another word for that
};

inline constexpr auto built_in_markers = [] {
  using enum MarkerFacts::Offer;
  using enum MarkerFacts::Blocks;
  enum Trait : unsigned {
    lies = 1,
    stretches = 2,
    has_front = 4,
    flat = 8,
    upright = 16,
    blocks_sight = 32,
    loot = 64
  };
  const auto furniture = [](std::string_view name, unsigned traits = 0, Point size = {1, 1}, int tile = 0) {
    return MarkerFacts{.name = name,
                       .offer = menu,
                       .blocks = (traits & (lies | flat)) != 0 ? if_told : usually,
                       .visible = (traits & loot) == 0,  // it would mark the treasure rooms
                       .own_tile = tile,
                       .size = size,
                       .stretches = (traits & stretches) != 0,
                       .furniture = true,
                       .has_front = (traits & has_front) != 0,
                       .flat = (traits & flat) != 0,
                       .upright = (traits & upright) != 0,
                       .blocks_sight = (traits & blocks_sight) != 0};
  };
  return std::to_array<MarkerFacts>({
      {.name = "key", .offer = basic, .goal = true, .own_tile = 112},
      {.name = "item", .offer = menu, .goal = true, .own_tile = 131},
      {.name = "lever", .offer = menu, .goal = true, .own_tile = 132},
      {.name = "chest", .offer = basic, .goal = true, .own_tile = 113},
      {.name = "enemy", .offer = basic, .own_tile = 114},
      {.name = "light", .offer = basic, .visible = true, .own_tile = 115},
      {.name = "note", .offer = basic, .needs_piece = false},
      {.name = "rock", .offer = basic, .blocks = always, .terrain = true, .visible = true, .own_tile = 116},
      {.name = "pit", .offer = basic, .blocks = always, .terrain = true, .visible = true},
      {.name = "water", .offer = basic, .terrain = true, .visible = true},
      {.name = "pillar",
       .offer = basic,
       .blocks = usually,
       .terrain = true,
       .visible = true,
       .own_tile = 117,
       .blocks_sight = true},
      {.name = "trap", .offer = menu, .own_tile = 121},
      {.name = "monster", .needs_piece = false, .like = "enemy"},
      {.name = "creature", .needs_piece = false, .like = "enemy"},
      {.name = "boss", .needs_piece = false, .like = "enemy"},
      {.name = "miniboss", .needs_piece = false, .like = "enemy"},
      {.name = "elite", .needs_piece = false, .like = "enemy"},
      {.name = "hazard", .needs_piece = false, .like = "trap"},
      {.name = "treasure", .goal = true, .needs_piece = false, .like = "chest"},
      {.name = "loot", .goal = true, .needs_piece = false, .like = "chest"},
      {.name = "enemy slot", .offer = menu, .needs_piece = false, .flat = true},
      {.name = "trap slot", .offer = menu, .needs_piece = false, .flat = true},
      {.name = "treasure slot", .offer = menu, .needs_piece = false, .flat = true},
      furniture("altar", stretches | has_front, {2, 1}, 118),
      furniture("anvil", upright | has_front),
      furniture("armour", upright | has_front),
      furniture("barrel", 0, {1, 1}, 123),
      furniture("bed", has_front, {1, 2}),
      furniture("bedroll", lies | has_front, {1, 2}),
      furniture("bench", stretches | has_front, {2, 1}),
      furniture("bones", lies),
      furniture("bookshelf", stretches | has_front, {2, 1}),
      furniture("brazier", 0, {1, 1}, 127),
      furniture("bridge", flat | stretches | has_front),
      furniture("cage", has_front),
      furniture("campfire"),
      furniture("candles", upright | lies),
      furniture("cauldron"),
      furniture("chains", lies | has_front),
      furniture("chair", lies | has_front),
      furniture("circle", flat, {3, 3}),
      furniture("cobweb", lies | has_front),
      furniture("coffin", has_front, {1, 2}, 119),
      furniture("column", upright | blocks_sight),
      furniture("counter", stretches | has_front, {3, 1}),
      furniture("crate", 0, {1, 1}, 124),
      furniture("crystal", upright),
      furniture("desk", has_front, {2, 1}),
      furniture("dummy", upright | has_front),
      furniture("forge", has_front, {2, 1}),
      furniture("fountain"),
      furniture("gold", lies | loot),
      furniture("hearth", has_front, {2, 1}),
      furniture("lectern", has_front),
      furniture("mushroom", upright),
      furniture("rack", stretches | has_front, {2, 1}),
      furniture("rubble", lies, {1, 1}, 125),
      furniture("rug", flat | stretches, {3, 2}),
      furniture("sacks"),
      furniture("sarcophagus", has_front, {1, 2}),
      furniture("shelves", stretches | has_front, {2, 1}),
      furniture("stalagmite", upright),
      furniture("statue", upright | has_front, {1, 1}, 120),
      furniture("straw", flat),
      furniture("table", stretches, {2, 1}, 126),
      furniture("throne", has_front),
      furniture("tomb", has_front, {1, 2}),
      furniture("tree"),
      furniture("urn"),
      furniture("well", 0, {1, 1}, 122),
  });
}();

/// Where the search for a kind begins in `marker_index`. The kind is not empty.
constexpr std::uint8_t marker_hash(std::string_view kind) {
  return static_cast<std::uint8_t>(kind.front() * 37 + kind.back() * 11 + std::ssize(kind) * 5);
}

/// A hash table of the rows of `built_in_markers`, counted from 1. A row takes the first free place.
inline constexpr auto marker_index = [] {
  std::array<std::uint8_t, 256> rows{};
  static_assert(built_in_markers.size() < 256);
  for (std::uint8_t row = 0; const MarkerFacts& kind : built_in_markers) {
    std::uint8_t place = marker_hash(kind.name);
    while (rows[place] != 0) ++place;
    rows[place] = ++row;
  }
  return rows;
}();

/// A kind that has no row has the defaults.
constexpr MarkerFacts marker_facts(std::string_view kind) {
  if (kind.empty()) return {};
  for (std::uint8_t place = marker_hash(kind); marker_index[place] != 0; ++place) {
    if (const MarkerFacts& row = built_in_markers[marker_index[place] - 1]; row.name == kind) return row;
  }
  return {};
}

/// The kind that a marker is drawn as: "enemy" for "monster", and for most kinds the kind itself.
constexpr std::string_view drawn_as(std::string_view kind) {
  const std::string_view like = marker_facts(kind).like;
  return like.empty() ? kind : like;
}

/// Of markers on one tile, the one with the higher number lies on top.
constexpr int stacking_order(std::string_view kind) {
  const MarkerFacts facts = marker_facts(kind);
  return facts.terrain && !facts.blocks_sight ? 0 : facts.flat ? 1 : facts.furniture ? 2 : 3;
}

}  // namespace warren
