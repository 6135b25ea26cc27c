// A template's own art, as it was painted in Tiled.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "warren/geometry.hpp"

namespace warren {

/// One of a painted map's tilesets.
struct PaintSheet {
  std::string name;
  std::string image;        ///< a PNG. In memory its path is full, and in a file it starts at that file
  std::string source;       ///< likewise the .tsx or .tsj; empty if the map holds the tileset
  std::string transparent;  ///< a colour of the image that stands for nothing, as `ff00ff`
  Point tile{16, 16};       ///< pixels, as are the next two
  int margin = 0;
  int spacing = 0;
  int columns = 1;
  int count = 0;            ///< of its tiles
  std::uint32_t first = 1;  ///< the number of its first tile in the painting's cells

  friend bool operator==(const PaintSheet&, const PaintSheet&) = default;
};

struct PaintedLayer {
  std::string name;
  std::vector<std::uint32_t> cells;  ///< row by row: Tiled's numbers with their flags, or 0
  int opacity = 100;                 ///< in percent

  friend bool operator==(const PaintedLayer&, const PaintedLayer&) = default;
};

/// How a map is read as a room, where the designer has corrected what Warren found. Empty text leaves it to
/// Warren.
struct RoomReading {
  std::string walls;                  ///< what tells solid tiles from floor
  std::string doors;                  ///< what tells where doors go
  std::vector<std::string> left_out;  ///< layers that are neither drawn nor read

  friend bool operator==(const RoomReading&, const RoomReading&) = default;
};

struct Painting {
  Rect box;                          ///< the tiles that each layer covers, in the template's coordinates
  Point tile{16, 16};                ///< the pixels of a tile of the map
  std::vector<PaintSheet> sheets;    ///< in order of `first`
  std::vector<PaintedLayer> layers;  ///< from the bottom; only those that show
  std::string file;                  ///< the map that it was read from, with a path as the sheets have
  RoomReading reading;

  friend bool operator==(const Painting&, const Painting&) = default;
};

}  // namespace warren
