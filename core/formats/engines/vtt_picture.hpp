#pragma once

#include <optional>

#include "core/formats/print/map_drawing.hpp"
#include "core/sheets/tile_painter.hpp"

namespace warren {

/// The picture under the walls of a virtual tabletop: a drawing, or the level in its tile art.
class VttPicture {
 public:
  explicit VttPicture(const ExportInput& input);

  /// The level as the picture shows it.
  [[nodiscard]] const ExportInput& shown() const { return shown_->input; }
  /// The whole level, with its walls where the picture has them.
  [[nodiscard]] const ExportInput& level() const { return squared_ ? squared_->input : input_; }
  [[nodiscard]] Image image(int pixels) const;
  /// Fits so many pixels.
  [[nodiscard]] Image preview(Point size) const;
  [[nodiscard]] Lacking lacking() const;

  Rect box;
  int tile = 0;  ///< in pixels

 private:
  /// Another layout in the place of an export's own.
  struct Version {
    Version(Layout changed, const ExportInput& from, const ExportOptions& options);
    Layout layout;
    TileGrid tile_grid{layout};
    ExportInput input;
  };

  const ExportInput& input_;
  ExportOptions options_;
  std::optional<Version> shown_;
  std::optional<Version> squared_;
  std::optional<MapDrawing> drawing_;
  Art art_;
  TileLayers layers_;
};

}  // namespace warren
