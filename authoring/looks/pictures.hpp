#pragma once

#include "authoring/looks/map_painter.hpp"

// Maps as coarse images, which are quick to make at any size. Earth is transparent in them.

namespace warren {

/// The floor with its outer walls and its doors, at a pixel a tile.
Image tile_picture(const Layout& layout, const MapLooks& looks);
/// Floors alone, with roles in strong colours, as large as fits so many pixels.
Image thumbnail(const Layout& layout, Palette palette, Point size);

}  // namespace warren
