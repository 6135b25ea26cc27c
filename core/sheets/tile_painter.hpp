#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "core/looks/color.hpp"
#include "warren/tiles.hpp"

namespace warren {

/// A tileset with its image, which it fits.
struct Art {
  Tileset tileset;
  std::shared_ptr<const Image> sheet;
  /// The images of painted rooms, by `PaintSheet::image`. The tiles of one that is not here are not drawn.
  std::map<std::string, std::shared_ptr<const Image>> painted;
};

/// The pixels that the layers cover. A shifted layer adds half a tile at the top and the left.
Rect all_pixels(const TileLayers& layers, Point tile);

/// Paints layers of tiles into images, with tiles of one size. At their own size it rounds as Tiled does.
class TilePainter {
 public:
  /// `art` must outlive the painter, and all layers that it is given must have the same sheets.
  TilePainter(const Art& art, Point tile) : art_(art), tile_(tile) {}

  /// Paints some tiles of the layout, over a background.
  Image paint(const TileLayers& layers, Rect area, Color background = 0);
  Image paint_all(const TileLayers& layers) { return paint_pixels(layers, all_pixels(layers, tile_), 0); }

 private:
  struct Sprite {
    std::vector<Color> pixels;  ///< each multiplied by its opacity
    bool opaque = true;
    Point size;
  };

  const Sprite& sprite(const TileLayers& layers, Cell cell);
  static Sprite cut_out(const Image& sheet, Rect from, Cell flags, Point size);
  /// `opacity` is from 0 to 255.
  static void stamp(Image& image, Point at, const Sprite& sprite, Color opacity);
  /// `pixels` counts from the corner of the layers' box.
  Image paint_pixels(const TileLayers& layers, Rect pixels, Color background);

  const Art& art_;
  Point tile_;
  std::unordered_map<Cell, Sprite> sprites_;
};

}  // namespace warren
