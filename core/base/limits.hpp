#pragma once

#include <cstddef>

namespace warren::limits {

inline constexpr int side = 2048;             ///< tiles across a layout's floor, either way
inline constexpr int coordinate = 1'000'000;  ///< either sign; sums of a few stay within an int
inline constexpr int marker_offset = 100;     ///< hundredths of a tile, either sign
inline constexpr int footprint = 60;  ///< tiles a side, of a marker and of a room that a purpose furnishes
inline constexpr int id = 1'000'000'000;
inline constexpr int digger_rooms = 100'000;
inline constexpr int lattice_rooms = 2'000;
inline constexpr int cards = 500;
inline constexpr int dealt_patch_rooms =
    cards + 1;  ///< a patch deals its deck again and again, and joins the parts
inline constexpr std::size_t templates = 1000;
inline constexpr int template_side = 256;
inline constexpr int table_rows = 100;
inline constexpr int passage_width = 8;
inline constexpr int flow_nodes = 500;
inline constexpr int flow_edges = 2000;
inline constexpr int flow_rooms = 1000;  ///< with every chain at its longest
inline constexpr int patterns = 200;     ///< of one flow or library, and in one slot
inline constexpr int pattern_nesting = 5;
inline constexpr int flow_room_side = 256;
inline constexpr int needs = 100;       ///< things that one lock needs
inline constexpr int things = 100'000;  ///< in any other list of things
inline constexpr int small_keys = 8;  ///< that a generator lays on a floor; each may double the solver's work
inline constexpr int floors = 100;
inline constexpr int sheet_side = 8192;  ///< pixels of a tileset's image
inline constexpr int tile_side = 1024;
inline constexpr int tile_weight = 1'000'000;
inline constexpr std::size_t file_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t nesting = 64;

}  // namespace warren::limits
