// Telling the order of a sheet's walls from its pixels.
#pragma once

#include <optional>
#include <vector>

#include "core/sheets/sheet.hpp"

namespace warren {

/// Whether the rims of the tiles that stand for walls look as their shapes say.
bool walls_agree(const Tileset& tileset, const Image& image);

/// The sheet with its walls in an order from the top left: as a block or along the rows, whichever the image
/// agrees with. Throws Error if the order does not fit.
Tileset with_order_as_drawn(const Tileset& cut, const SheetOrder& order, const Image& image);

/// The sheet in each order that fits it, the likeliest first.
std::vector<Tileset> orders_that_fit(const Tileset& cut, const Image& image);

/// The sheet with each usual size of tile, margin and spacing that fills an image of so many pixels.
std::vector<Tileset> usual_cuts(const Tileset& sheet, Point pixels);

/// The cut and the order that the image clearly has. Nothing if none agrees with it, or two orders do.
std::optional<Tileset> find_order(const std::vector<Tileset>& cuts, const Image& image);

}  // namespace warren
