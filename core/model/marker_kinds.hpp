// The kinds of marker that Warren knows. `core/looks/marker_looks.cpp` has how each looks.
#pragma once

#include <algorithm>
#include <array>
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
  int own_tile = 0;         ///< in Warren's own sheet; 0 for none
  Point size{1, 1};         ///< its usual width along its front, and its depth
  bool stretches = false;   ///< it looks right at any width, as a bench does
};

inline constexpr auto built_in_markers = [] {
  using enum MarkerFacts::Offer;
  using enum MarkerFacts::Blocks;
  const auto standing = [](std::string_view name, int tile, Point size = {1, 1}, bool stretches = false) {
    return MarkerFacts{name, menu, usually, false, false, true, true, tile, size, stretches};
  };
  const auto lying = [&](std::string_view name, int tile, Point size = {1, 1}, bool stretches = false) {
    MarkerFacts facts = standing(name, tile, size, stretches);
    facts.blocks = if_told;
    return facts;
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
       .own_tile = 117},
      {.name = "trap", .offer = menu, .own_tile = 121},
      standing("altar", 118, {2, 1}, true),
      standing("anvil", 0),
      standing("armour", 0),
      standing("barrel", 123),
      standing("bed", 0, {1, 2}),
      lying("bedroll", 0, {1, 2}),
      standing("bench", 0, {2, 1}, true),
      lying("bones", 0),
      standing("bookshelf", 0, {2, 1}, true),
      standing("brazier", 127),
      lying("bridge", 0, {1, 1}, true),
      standing("cage", 0),
      standing("campfire", 0),
      lying("candles", 0),
      standing("cauldron", 0),
      lying("chains", 0),
      lying("chair", 0),
      lying("circle", 0, {3, 3}),
      lying("cobweb", 0),
      standing("coffin", 119, {1, 2}),
      standing("column", 0),
      standing("counter", 0, {3, 1}, true),
      standing("crate", 124),
      standing("crystal", 0),
      standing("desk", 0, {2, 1}),
      standing("dummy", 0),
      standing("forge", 0, {2, 1}),
      standing("fountain", 0),
      lying("gold", 0),
      standing("hearth", 0, {2, 1}),
      standing("lectern", 0),
      standing("mushroom", 0),
      standing("rack", 0, {2, 1}, true),
      lying("rubble", 125),
      lying("rug", 0, {3, 2}, true),
      standing("sacks", 0),
      standing("sarcophagus", 0, {1, 2}),
      standing("shelves", 0, {2, 1}, true),
      standing("stalagmite", 0),
      standing("statue", 120),
      lying("straw", 0),
      standing("table", 126, {2, 1}, true),
      standing("throne", 0),
      standing("tomb", 0, {1, 2}),
      standing("tree", 0),
      standing("urn", 0),
      standing("well", 122),
  });
}();

/// A kind that has no row has the defaults.
constexpr MarkerFacts marker_facts(std::string_view kind) {
  const auto found = std::ranges::find(built_in_markers, kind, &MarkerFacts::name);
  return found != built_in_markers.end() ? *found : MarkerFacts{};
}

}  // namespace warren
