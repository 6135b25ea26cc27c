// A map at an inch a tile, on pages to tape together.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/formats/print/map_drawing.hpp"

namespace warren {

struct InchPage {
  Rect area;
  std::string name;  ///< a row's letter and a column's number
};

/// Pages with nothing but earth are left out. Throws Error for too many.
std::vector<InchPage> cut_up(const TileGrid& tile_grid, PointF paper);
/// Shows on the whole map where each page goes.
void draw_index(Pen& pen, const std::vector<InchPage>& pages, Rect extent);
Drawing inch_page(const std::shared_ptr<const MapDrawing>& map, const InchPage& page, PointF paper);

}  // namespace warren
