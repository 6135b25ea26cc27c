// Short notes in the rock around a map, each with a line to its room. Lengths are in points.
#pragma once

#include <optional>
#include <vector>

#include "core/formats/key/key.hpp"
#include "core/formats/print/map_drawing.hpp"
#include "core/formats/print/pen.hpp"

namespace warren {

/// One way to break a note into lines.
struct CallOutShape {
  std::vector<RichText> lines;
  PointF size;
};

struct CallOutNote {
  Id room;
  std::vector<CallOutShape> shapes;
};

/// The notes of a floor that are short enough. There are none if they would be too many for a page.
std::vector<CallOutNote> call_out_notes(Pen& pen, const FloorKey& floor);

struct CallOut {
  CallOutShape shape;
  PointF corner;
  PointF from;  ///< the line's end on the box
  PointF to;    ///< and in the room

  [[nodiscard]] RectF box() const { return {corner.x, corner.y, shape.size.x, shape.size.y}; }
};

/// Places all notes within `space`, around a map whose extent has its corner at the origin. Nothing if one
/// of them finds no place near its room.
std::optional<std::vector<CallOut>> place_call_outs(const std::vector<CallOutNote>& notes,
                                                    const MapDrawing& map, double tile, RectF space);
void draw_call_outs(Pen& pen, const std::vector<CallOut>& all);

}  // namespace warren
