// The paintings of a level's rooms, turned as the rooms lie, on one list of layers and of sheets.
#pragma once

#include <set>
#include <vector>

#include "core/geometry/grid.hpp"
#include "core/templates/templates.hpp"
#include "warren/tiles.hpp"

namespace warren {

/// What the painted layers have on one tile, from the bottom.
using CellStack = std::vector<Cell>;

/// A template's painting in one orientation, with the corner of its floor at (0,0).
struct LaidPainting {
  Stamp stamp;
  Grid stacks;  ///< places in `PaintedRooms::stacks`. Its box is the painting's
};

struct PaintedRoom {
  int node;      ///< its place among the layout's rooms
  int painting;  ///< a place in `PaintedRooms::paintings`
  Point at;      ///< the corner of its floor
};

struct PaintedRooms {
  std::vector<PaintedRoom> rooms;
  std::vector<LaidPainting> paintings;
  std::vector<CellStack> stacks;  ///< each only once; the first is empty
  std::vector<TileLayer> layers;  ///< without cells
  std::vector<PaintSheet> sheets;
  Point tile;
  Rect box;                           ///< around all paintings
  std::set<Id> markers;               ///< the templates' own, which the paintings stand for
  std::vector<std::string> left_out;  ///< as in `TileLayers`
};

/// The sheets' numbers begin after the tileset's.
PaintedRooms painted_rooms(const Layout& layout, const Tileset& tileset);

/// The place of the sheet that a cell's tile is on, or -1 if its number is below them all.
int sheet_of(const std::vector<PaintSheet>& sheets, Cell cell);
/// The sheets of all painted templates in a layout's recipe, each only once.
std::vector<PaintSheet> painted_sheets(const Layout& layout);
/// How a sheet is cut, as a tileset with no pieces.
Tileset as_tileset(const PaintSheet& sheet);

/// `shown`, which is `whole` with its recipe or more taken out, with just enough put back for its rooms to
/// keep their art.
Layout with_paintings_of(const Layout& whole, Layout shown);

}  // namespace warren
