// How a plain sheet is cut into tiles, and the usual orders of its walls.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/looks/color.hpp"
#include "warren/tiles.hpp"

namespace warren {

/// The pixels of a tile.
Rect tile_box(const Tileset& tileset, int tile);
/// How many columns and rows Tiled finds in an image of a size.
Point tiles_in(const Tileset& tileset, Point pixels);
/// The tileset with the columns and rows of an image. Each piece keeps its place on the image, or is dropped
/// if that is gone.
Tileset fitted_to(Tileset tileset, Point pixels);

struct SheetOrder {
  std::string_view name;
  std::string_view label;
  Matching matching;
  int columns;
  std::vector<int> shapes;  ///< row by row; or one of the next two
  static constexpr int unused = -1;
  static constexpr int ground = -2;

  [[nodiscard]] int rows() const { return (static_cast<int>(shapes.size()) + columns - 1) / columns; }
};
std::span<const SheetOrder> sheet_orders();
/// Throws Error.
const SheetOrder& order_named(std::string_view name);

/// Takes away all pieces of walls, and the borders of floors.
void clear_walls(Tileset& tileset);
/// Whether an order fits as a block whose top left tile is `first`.
bool fits_as_block(const Tileset& tileset, const SheetOrder& order, int first = 0);
/// Whether an order fits along the sheet's rows from `first`, as an order by number may lie.
bool fits_along_rows(const Tileset& tileset, const SheetOrder& order, int first = 0);
/// The tileset with its walls in an order from `first`: as a block, unless that does not fit or `along_rows`
/// is asked for. Throws Error if the order does not fit.
Tileset with_order(Tileset tileset, const SheetOrder& order, int first = 0, bool along_rows = false);

/// Warren's own tiles, where `own_tileset` has them, in one of `own_looks`.
Image own_sheet(std::string_view look = {});

/// Whether a pixel is wall in the diagram of a shape, which is `size` pixels a side.
bool shows_wall(int shape, Matching matching, Point pixel, int size);

struct PaintedSheet {
  Tileset tileset;
  Image image;
};
/// A sheet to paint over: each wall's shape with its number, and below them Warren's own floors, doors and
/// markers.
PaintedSheet numbered_sheet(const SheetOrder& order, int tile_size);
/// The columns and rows of a numbered sheet.
Point guide_size(const SheetOrder& order);
/// Like `with_order`, but a sheet of just the `guide_size` gets its other pieces too.
Tileset with_order_and_guides(Tileset tileset, const SheetOrder& order);

// What the Tiles panel does to a tileset.

/// Adds the tile as a variant of a piece, or takes it away if it is one.
Tileset toggle_variant(Tileset tileset, const std::string& piece, int tile);
/// `fresh`, which was read from its file again, with the pieces that were chosen by hand in `old`.
Tileset with_choices_of(Tileset old, Tileset fresh);
/// Cuts an image of so many pixels with other measures. Pieces keep their column and row. Throws Error.
Tileset cut_anew(Tileset tileset, Point tile, int margin, int spacing, Point pixels);

// What the pieces of a tileset are called in front of a designer.

/// "Locked door in a side wall", "Wall 17".
std::string piece_title(std::string_view name);
/// The end of "The tileset lacks ...": the pieces, and the effect.
std::string lacking_text(const std::vector<std::string>& names);
/// A sentence on the painted rooms whose art is not shown; empty if there are none.
std::string left_out_text(const TileLayers& tiles);

}  // namespace warren
