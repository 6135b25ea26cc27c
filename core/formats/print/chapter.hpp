// One floor of a booklet: its heading, its map with the call-outs, its legend and its key.
#pragma once

#include <memory>
#include <vector>

#include "core/formats/print/call_outs.hpp"
#include "core/formats/print/composer.hpp"
#include "core/formats/print/inch_pages.hpp"

namespace warren {

struct FloorChapter {
  const FloorKey* key;
  std::shared_ptr<const MapDrawing> map;
  std::vector<InchPage> inch_pages;
  std::vector<CallOutNote> notes;
};

/// The pages of one chapter. A cost of 1 is about that of a map at 70% of its size.
struct Composition {
  Composer pages;         ///< the first is the last page of `before`, continued; the last may be blank
  double cost = 0;        ///< how far these pages and all before them fall short of the ideal
  int first_page = 0;     ///< where the chapter begins, from 0
  int appendix_page = 0;  ///< where the bestiary begins, if it follows
  std::shared_ptr<const Composition> before;  ///< null for the title
};
using Compositions = std::vector<std::shared_ptr<const Composition>>;

/// The side of a tile in points, for a map that has a space to itself.
double fitting_tile(Rect extent, PointF space);

/// Goes on from each of `openings`, by trying places and sizes of the map. Gives the best ways, which differ
/// in how much they leave of their last page. With `appendix`, that key's bestiary ends the booklet, and only
/// the best way is given. `pen` only measures.
Compositions compose_chapter(Pen& pen, const Compositions& openings, const FloorChapter& chapter,
                             const Key* appendix);

}  // namespace warren
