#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/sheets/tile_painter.hpp"
#include "core/tiles/pieces.hpp"
#include "ui/state/files/shared_file.hpp"

namespace warren::ui {

/// The art of the tileset in use and of painted rooms. An image is read again when its file changes.
class ArtCache {
 public:
  /// Null if the image cannot be used. The same object is given for as long as nothing changes.
  const std::shared_ptr<const Art>& of(const Layout& layout);
  /// Why `of` gave null, or lacks an image of painted rooms. Else it is empty.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }
  /// Whether the art that was last asked for comes from files, which may change.
  [[nodiscard]] bool has_files() const { return !painted_.empty() || (asked_ && !asked_->image.empty()); }

 private:
  struct PaintedImage {
    ChangeWatch watch;
    std::string transparent;
    std::shared_ptr<const Image> image;
    std::string trouble;
  };
  /// Whether any of them has changed.
  bool follow_painted(const std::vector<PaintSheet>& sheets);

  std::map<std::string, PaintedImage> painted_;
  std::optional<Tileset> asked_;
  ChangeWatch watch_;
  std::shared_ptr<const Art> art_;
  std::string trouble_;
};

/// A layout in a tileset's art. It paints the part that is in view into one image, and keeps that for as long
/// as it will do, so that a frame costs the same at any size of map.
class TileView {
 public:
  TileView(const Layout& layout, std::shared_ptr<const Art> art);

  [[nodiscard]] const std::shared_ptr<const Art>& art() const { return art_; }
  [[nodiscard]] const TileLayers& layers() const { return layers_; }
  [[nodiscard]] bool has_tile(TileLayerPlace layer, Point tile) const {
    return layers_.box.contains(tile) && own_layer_of(layers_, layer).cells[place(tile)] != 0;
  }
  /// Whether a marker is an obstacle or terrain that a template's painting shows.
  [[nodiscard]] bool is_painted(const Marker& marker) const;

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
  std::set<Id> own_markers_;  ///< of painted templates
  std::optional<TilePainter> painter_;
  Point size_;
  Color background_ = 0;
  std::vector<Point> gone_;
  Part part_;
};

}  // namespace warren::ui
