// The kinds of marker that Warren knows. `core/looks/marker_looks.cpp` has how each looks.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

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
};

inline constexpr auto built_in_markers = [] {
  using enum MarkerFacts::Offer;
  using enum MarkerFacts::Blocks;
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
      {.name = "altar", .offer = menu, .visible = true, .own_tile = 118},
      {.name = "coffin", .offer = menu, .visible = true, .own_tile = 119},
      {.name = "statue", .offer = menu, .visible = true, .own_tile = 120},
      {.name = "trap", .offer = menu, .own_tile = 121},
      {.name = "well", .offer = menu, .visible = true, .own_tile = 122},
      {.name = "barrel", .visible = true, .own_tile = 123},
      {.name = "crate", .visible = true, .own_tile = 124},
      {.name = "rubble", .visible = true, .own_tile = 125},
      {.name = "table", .visible = true, .own_tile = 126},
      {.name = "brazier", .visible = true, .own_tile = 127},
      {.name = "bed", .visible = true},
      {.name = "bench", .visible = true},
      {.name = "bookshelf", .visible = true},
      {.name = "bridge", .visible = true},
      {.name = "column", .visible = true},
      {.name = "fountain", .visible = true},
      {.name = "sarcophagus", .visible = true},
      {.name = "throne", .visible = true},
      {.name = "tomb", .visible = true},
      {.name = "tree", .visible = true},
  });
}();

/// A kind that has no row has the defaults.
constexpr MarkerFacts marker_facts(std::string_view kind) {
  const auto found = std::ranges::find(built_in_markers, kind, &MarkerFacts::name);
  return found != built_in_markers.end() ? *found : MarkerFacts{};
}

}  // namespace warren
