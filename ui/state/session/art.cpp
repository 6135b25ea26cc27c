#include "ui/state/session/art.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/lists.hpp"
#include "core/formats/art/art.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/looks.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/painted_rooms.hpp"
#include "warren/error.hpp"

namespace warren::ui {

bool ArtCache::follow_painted(const std::vector<PaintSheet>& sheets) {
  bool changed = std::erase_if(painted_, [&](const auto& each) {
                   return !has_item(sheets, each.first, &PaintSheet::image);
                 }) > 0;
  for (const PaintSheet& sheet : sheets) {
    // Of two sheets with one image, the first decides.
    if (&sheet != &sheets[place_with(sheets, sheet.image, &PaintSheet::image)]) continue;
    PaintedImage& own = painted_[sheet.image];
    if (!own.watch.changed(path_from_utf8(sheet.image)) && own.transparent == sheet.transparent) continue;
    changed = true;
    own = {own.watch, sheet.transparent};
    try {
      own.image = load_painted_sheet(sheet);
    } catch (const Error& error) {
      own.trouble = error.what();
    }
  }
  return changed;
}

const std::shared_ptr<const Art>& ArtCache::of(const Layout& layout) {
  const Tileset& tileset = tileset_of(layout);
  const bool repainted = follow_painted(painted_sheets(layout));
  const bool saved =
      !tileset.image.empty() && watch_.changed(path_in(path_from_utf8(tileset.folder), tileset.image));
  if (!saved && !repainted && asked_ == tileset) return art_;
  const bool same_image = art_ && !saved && asked_->image == tileset.image &&
                          asked_->folder == tileset.folder && asked_->transparent == tileset.transparent &&
                          asked_->look == tileset.look;
  asked_ = tileset;
  try {
    const std::shared_ptr<const Image> sheet = same_image ? art_->sheet : load_sheet(tileset);
    Art art{fitted_to(tileset, {sheet->width, sheet->height}), sheet};
    trouble_.clear();
    for (const auto& [path, own] : painted_) {
      if (own.image) art.painted[path] = own.image;
      if (trouble_.empty()) trouble_ = own.trouble;
    }
    art_ = std::make_shared<const Art>(std::move(art));
  } catch (const Error& error) {
    art_.reset();
    trouble_ = error.what();
  }
  return art_;
}

TileView::TileView(const Layout& layout, std::shared_ptr<const Art> art)
    : art_(std::move(art)), layers_(tile_layers(layout, art_->tileset)) {
  if (!layers_.sheets.empty()) own_markers_ = painted_rooms(layout, art_->tileset).markers;
}

bool TileView::is_painted(const Marker& marker) const {
  return own_markers_.contains(marker.id) && (blocks_way(marker) || is_terrain(marker));
}

const TileView::Part& TileView::part(Rect seen, float zoom, Color background,
                                     const std::vector<Point>& gone) {
  // In steps, so that zooming does not paint anew in every frame.
  int step = 1;
  while (static_cast<float>(step) < zoom) step += std::max(1, step / 3);
  const Point size{std::min(step, layers_.tile.x), std::min(step, layers_.tile.y)};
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
      Cell& cell = own_layer_of(layers_, layer).cells[place(tile)];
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
