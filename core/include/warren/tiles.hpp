#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warren/layout.hpp"
#include "warren/painting.hpp"

namespace warren {

/// The numbers are those of exported tiles. A door is the one from `door` to `sealed` that it behaves like.
enum class Tile : std::uint8_t {
  wall,
  floor,
  corridor,
  door,
  open,
  secret,
  locked,
  exit,
  barred,
  sealed,
  earth
};

/// What each tile is, row by row.
struct TileMap {
  Rect box;  ///< the floor with its outer walls
  std::vector<Tile> tiles;
  std::vector<Id> rooms;  ///< whose floor it is, or 0
};
TileMap tile_map(const Plan& plan);

/// What a layer has at one place, as in a Tiled map: 0 for nothing, or else the tile's number plus 1, with
/// flags.
using Cell = std::uint32_t;
inline constexpr Cell cell_mirrored_x = 0x80000000;
inline constexpr Cell cell_mirrored_y = 0x40000000;
inline constexpr Cell cell_transposed = 0x20000000;  ///< x and y are swapped, before any mirroring
inline constexpr Cell cell_number = 0x0FFFFFFF;      ///< the bits that are not flags

/// -1 for nothing.
constexpr int tile_in(Cell cell) {
  return static_cast<int>(cell & cell_number) - 1;
}

struct TileLayer {
  std::string name;
  std::vector<Cell> cells;  ///< row by row
  bool shifted = false;     ///< to be drawn half a tile up and to the left, as the walls of a corner set are
  int opacity = 100;        ///< in percent
  friend bool operator==(const TileLayer&, const TileLayer&) = default;
};

struct TileLayers {
  Rect box;  ///< the tiles of the layout that each layer covers
  std::vector<TileLayer>
      layers;  ///< from the bottom: any painted, Floor, Terrain, Faces, Walls, Doors, Things
  std::vector<std::uint8_t> solid;   ///< 1 where nobody can ever walk, row by row
  std::vector<std::string> lacking;  ///< pieces that the level needs and the tileset does not have
  /// Those of painted rooms. A cell's number belongs to the last one whose `first` is not above it, and to
  /// the tileset if there is none. A tile that is larger than `tile` reaches up and to the right.
  std::vector<PaintSheet> sheets;
  Point tile;  ///< the pixels of a cell: the tileset's, or with Warren's own art those of the painted rooms
  std::vector<std::string> left_out;  ///< templates whose art is not shown, since its tiles have another size
  friend bool operator==(const TileLayers&, const TileLayers&) = default;
};

/// The set that Warren draws itself.
const Tileset& own_tileset();
/// The layout's, or else its theme's, or else that one.
const Tileset& tileset_of(const Layout& layout);

/// A variant depends only on its place and the seed of the layout's recipe. A room whose template is painted
/// keeps that art.
TileLayers tile_layers(const Layout& layout, const Tileset& tileset);

/// Where a player begins: the free floor nearest the middle of a room, or for 0 of the start.
std::optional<Point> spawn_point(const Plan& plan, Id room = 0);

}  // namespace warren
