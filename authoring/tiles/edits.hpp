// What the Tiles panel does to a tileset.
#pragma once

#include <string>

#include "warren/tileset.hpp"

namespace warren {

/// Adds the tile as a variant of a piece, or takes it away if it is one.
Tileset toggle_variant(Tileset tileset, const std::string& piece, int tile);
/// One that has been read from its file again, with the pieces that were chosen by hand in the old one.
Tileset with_choices_of(Tileset old, Tileset fresh);
/// With other measures, on an image of so many pixels. Pieces keep their column and row. Throws Error.
Tileset cut_anew(Tileset tileset, Point tile, int margin, int spacing, Point pixels);

}  // namespace warren
