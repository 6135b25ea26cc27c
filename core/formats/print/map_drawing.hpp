#pragma once

#include <vector>

#include "core/formats/print/captions.hpp"
#include "core/formats/print/pen.hpp"
#include "core/formats/print/thing_tags.hpp"
#include "core/formats/writers.hpp"
#include "core/looks/symbols.hpp"

namespace warren {

Style style_of(const ExportOptions& options);

/// A map for print or a picture: what the painter shows, with ink walls, a grid and captions.
class MapDrawing {
 public:
  explicit MapDrawing(const ExportInput& input);

  [[nodiscard]] const ExportInput& input() const { return input_; }
  /// The tiles with a margin of earth, and all captions.
  [[nodiscard]] Rect extent() const { return extent_; }
  [[nodiscard]] const std::vector<MapCaption>& captions() const { return captions_; }
  /// Draws an area with its corner at the origin, a unit a tile.
  void draw(Pen& pen, Rect area) const;

 private:
  [[nodiscard]] Rect measure() const;
  [[nodiscard]] bool shows_detail(Rect area) const;
  [[nodiscard]] bool has_scale() const;
  void draw_scale(Pen& pen) const;
  void ink_ground(Pen& pen, const std::vector<Curve>& hollow, Rect area) const;
  void ink_wear(Pen& pen, const Places& shown, Rect area) const;
  void grid(Pen& pen, Rect area) const;
  void furniture(Pen& pen, const Places& shown, const MapLooks& looks) const;
  void tokens(Pen& pen, const std::vector<int>& markers) const;
  void write(Pen& pen, Rect area, bool on_floor) const;

  ExportInput input_;
  Style style_;
  std::vector<Curve> hollow_;
  bool shaped_;
  std::vector<OpenEntrance> entrances_;
  std::vector<MapCaption> captions_;
  ThingTags tags_;
  Rect extent_;
};

}  // namespace warren
