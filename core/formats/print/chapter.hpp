// One floor of a booklet: its heading, its map with the call-outs, its legend and its key.
#pragma once

#include <memory>
#include <vector>

#include "core/formats/print/call_outs.hpp"
#include "core/formats/print/composer.hpp"
#include "core/formats/print/inch_pages.hpp"

namespace warren {

struct Chapter {
  const FloorKey* key;
  std::shared_ptr<const MapDrawing> map;
  std::vector<InchPage> inch_pages;
  std::vector<CallOutNote> notes;
};

/// Pages, and how far they fall short of the ideal. A cost of 1 is about that of a map at 70% of its size.
struct Composition {
  Composer pages;
  double cost = 0;
  int first_page = 0;     ///< the one with the map, from 0
  int appendix_page = 0;  ///< where the bestiary begins, if it follows
};

/// The side of a tile in points, for a map that has a space to itself.
double fitting_tile(Rect extent, PointF space);

/// Goes on from `opening` in the way that looks best, by trying sizes of the map. With `appendix`, that key's
/// bestiary follows. `pen` only measures.
Composition compose_chapter(Pen& pen, const Composer& opening, const Chapter& chapter, const Key* appendix);

}  // namespace warren
