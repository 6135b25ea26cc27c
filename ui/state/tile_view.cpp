#include "ui/state/tile_view.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/tiles/pieces.hpp"

namespace warren::ui {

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
