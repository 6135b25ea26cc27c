#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "warren/geometry.hpp"

namespace warren {

/// A tile of a sheet, counted along its rows from 0.
struct TileVariant {
  int tile = 0;
  int weight = 100;  ///< against the other variants of its piece
  friend bool operator==(TileVariant, TileVariant) = default;
};

/// Which neighbours decide a wall's tile: all eight (47 shapes), those at its sides, or those at its corners.
enum class Matching { blob, edge, corner };

/// A sheet of tiles, and what each stands for. It holds all that `tile_layers` needs, so no other file is
/// read.
struct Tileset {
  std::string image;         ///< a PNG; empty for Warren's own sheet
  std::string source;        ///< the .tsx or .tsj that it was read from, if any
  std::string folder;        ///< where those paths start: that of the file that was loaded. It is not saved
  std::string wall_terrain;  ///< names in the source
  std::string floor_terrain;
  std::string order;        ///< the name of the order in which a plain sheet has its walls
  std::string transparent;  ///< a colour of the image that stands for nothing, as `ff00ff`
  Point tile{16, 16};       ///< pixels, as are the next two
  int margin = 0;
  int spacing = 0;
  int columns = 1;
  int rows = 1;
  Matching matching = Matching::blob;
  bool earth_is_wall = true;  ///< otherwise walls are one tile thick
  bool mirrors_x = false;     ///< how a tile may be turned, to stand in for one that is lacking
  bool mirrors_y = false;
  bool turns = false;
  bool floors_own = false;  ///< in a project: the other floors do not share it
  /// By names such as `floor`, `wall.17`, `door.across` and `marker.chest`. docs/tiles.md lists them.
  std::map<std::string, std::vector<TileVariant>, std::less<>> pieces;
  std::string look;  ///< the colours of Warren's own sheet, such as "crypt"; empty for the usual ones

  friend bool operator==(const Tileset&, const Tileset&) = default;
};

}  // namespace warren
