#include "ui/state/session/art.hpp"

#include <algorithm>
#include <utility>

#include "core/formats/art/art.hpp"
#include "core/geometry/shape.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/pieces.hpp"
#include "warren/error.hpp"

namespace warren::ui {

const std::shared_ptr<const Art>& ArtCache::of(const Tileset& tileset) {
  const bool saved = !tileset.image.empty() &&
                     watch_.changed(path_from_utf8(tileset.folder) / path_from_utf8(tileset.image));
  if (!saved && asked_ == tileset) return art_;
  const bool same_image = art_ && !saved && asked_->image == tileset.image &&
                          asked_->folder == tileset.folder && asked_->transparent == tileset.transparent &&
                          asked_->look == tileset.look;
  asked_ = tileset;
  try {
    const std::shared_ptr<const Image> sheet = same_image ? art_->sheet : load_sheet(tileset);
    art_ = std::make_shared<const Art>(Art{fitted_to(tileset, {sheet->width, sheet->height}), sheet});
    trouble_.clear();
  } catch (const Error& error) {
    art_.reset();
    trouble_ = error.what();
  }
  return art_;
}

const TileView::Part& TileView::part(Rect seen, float zoom, Color background,
                                     const std::vector<Point>& gone) {
  // In steps, so that zooming does not paint anew in every frame.
  int step = 1;
  while (static_cast<float>(step) < zoom) step += std::max(1, step / 3);
  const Point size{std::min(step, art_->tileset.tile.x), std::min(step, art_->tileset.tile.y)};
  seen = intersection(seen, layers_.box);
  if (seen.empty()) return part_;
  if (size == size_ && part_.tiles.contains(seen) && background == background_ && gone == gone_) return part_;
  if (std::exchange(size_, size) != size) painter_.emplace(*art_, size);
  background_ = background;
  gone_ = gone;

  std::vector<std::pair<Cell*, Cell>> taken;
  for (const Point tile : gone) {
    for (const TileLayerPlace layer : {doors_layer, things_layer}) {
      if (!has_tile(layer, tile)) continue;
      Cell& cell = layers_.layers[layer].cells[place(tile)];
      taken.emplace_back(&cell, std::exchange(cell, 0));
    }
  }
  constexpr int spare_pixels = 128;
  part_.tiles = intersection(inflated(seen, 1 + spare_pixels / step), layers_.box);
  part_.image = std::make_shared<const Image>(painter_->paint(layers_, part_.tiles, background));
  for (const auto& [cell, was] : taken) *cell = was;
  return part_;
}

}  // namespace warren::ui
