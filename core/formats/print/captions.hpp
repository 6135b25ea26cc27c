// The words on a printed map: room numbers and names, the signs of stairs, and the designer's labels.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/formats/print/entrances.hpp"
#include "core/formats/print/pen.hpp"
#include "core/formats/writers.hpp"
#include "core/looks/symbols.hpp"

namespace warren {

/// One line of words, with its place.
struct MapCaption {
  RectF box;
  std::string text;
  Lettering lettering;
  bool on_floor = false;      ///< it lies on free floor; any other caption needs its ground cleared
  std::optional<Badge> role;  ///< a sign that stands before the text
};

/// The designer's labels, but for those that lie too far from the map.
std::vector<MapCaption> label_captions(const ExportInput& input, const Style& style);
/// The labels, and all other captions in places that are clear of them and of each other. No number lies on
/// stairs or on a marker that stands on the floor.
std::vector<MapCaption> map_captions(const ExportInput& input, const Style& style,
                                     const std::vector<OpenEntrance>& entrances,
                                     const std::function<bool(const Room&)>& numbered);

void draw_map_caption(Pen& pen, const Style& style, const MapCaption& caption);
/// The tiles that a caption and its plate lie on.
Rect ground_of(const MapCaption& caption);

}  // namespace warren
