#pragma once

#include <map>

#include "core/formats/key/room_ways.hpp"
#include "core/formats/print/pen.hpp"
#include "core/formats/writers.hpp"
#include "core/looks/symbols.hpp"

namespace warren {

Style style_of(const ExportOptions& options);

/// A map for print or a picture: what the painter shows, with ink walls, a grid and numbers.
class MapDrawing {
 public:
  explicit MapDrawing(const ExportInput& input);

  [[nodiscard]] const ExportInput& input() const { return input_; }
  /// The tiles with a margin of earth.
  [[nodiscard]] Rect extent() const;
  /// Draws an area with its corner at the origin, a unit a tile.
  void draw(Pen& pen, Rect area) const;

 private:
  /// Corridors have a number only if the key says something of them.
  [[nodiscard]] bool numbered(const Room& room) const;
  void hatch(Pen& pen, Rect area) const;
  [[nodiscard]] bool has_scale() const;
  void draw_scale(Pen& pen) const;
  void grid(Pen& pen, Rect area) const;
  void caption(Pen& pen, const Room& room) const;

  ExportInput input_;
  Style style_;
  std::vector<Curve> hollow_;
  bool shaped_;
  RoomWays ways_;

  std::map<Id, std::vector<const Marker*>> markers_;  ///< by room
};

}  // namespace warren
