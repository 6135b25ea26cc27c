#pragma once

#include "authoring/export/tiled/element.hpp"
#include "authoring/export/writers.hpp"

// What Warren puts into a map's layers of objects.

namespace warren::tiled {

/// A room's outline in pixels, or a plain rectangle. `tile` is the size of a tile in pixels.
Figure room_figure(const ExportInput& input, const Item& room, Point tile);
/// Makes an object of the map stand for an item. `box` is the tiles that the map covers.
void write_object(Element& object, const Item& item, const Figure& figure, Rect box, Point tile);

}  // namespace warren::tiled
