#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/sheets/tile_painter.hpp"
#include "ui/state/files/shared_file.hpp"

namespace warren::ui {

/// The art of the tileset in use. Its image is read again when the file changes.
class ArtCache {
 public:
  /// Null if the image cannot be used. The same object is given for as long as nothing changes.
  const std::shared_ptr<const Art>& of(const Tileset& tileset);
  /// Why `of` gave null.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

 private:
  std::optional<Tileset> asked_;
  ChangeWatch watch_;
  std::shared_ptr<const Art> art_;
  std::string trouble_;
};

/// A layout in a tileset's art. It paints the part that is in view into one image, and keeps that for as long
/// as it will do, so that a frame costs the same at any size of map.
class TileView {
 public:
  TileView(const Layout& layout, std::shared_ptr<const Art> art)
      : art_(std::move(art)), layers_(tile_layers(layout, art_->tileset)) {}

  [[nodiscard]] const std::shared_ptr<const Art>& art() const { return art_; }
  [[nodiscard]] const TileLayers& layers() const { return layers_; }
  [[nodiscard]] bool has_tile(std::size_t layer, Point tile) const {
    return layers_.box.contains(tile) && layers_.layers[layer].cells[place(tile)] != 0;
  }

  struct Part {
    std::shared_ptr<const Image> image;  ///< null if nothing of the map is in view
    Rect tiles;
  };
  /// At least the tiles `seen`, sharp at `zoom` pixels a tile. Doors and things on the tiles `gone` are left
  /// out.
  const Part& part(Rect seen, float zoom, Color background, const std::vector<Point>& gone = {});

 private:
  [[nodiscard]] std::size_t place(Point p) const {
    return static_cast<std::size_t>(p.y - layers_.box.y) * layers_.box.w + p.x - layers_.box.x;
  }

  std::shared_ptr<const Art> art_;
  TileLayers layers_;
  std::optional<TilePainter> painter_;
  Point size_;
  Color background_ = 0;
  std::vector<Point> gone_;
  Part part_;
};

}  // namespace warren::ui
