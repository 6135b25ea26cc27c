#include "ui/state/files/painting_pictures.hpp"

#include <algorithm>

#include "core/formats/art/art.hpp"
#include "core/system/system.hpp"
#include "warren/error.hpp"

namespace warren::ui {

std::shared_ptr<const Image> PaintingPictures::picture(const SharedPainting& painting, int tile) {
  if (!painting) return nullptr;
  const std::pair key(painting.get(), std::clamp(tile, 1, painting->tile.x));
  if (const auto known = made_.find(key); known != made_.end() && !known->second.of.expired())
    return known->second.image;
  std::erase_if(made_, [](const auto& entry) { return entry.second.of.expired(); });
  return (made_[key] = {painting, paint(*painting, key.second)}).image;
}

void PaintingPictures::watch_files() {
  if (std::ranges::any_of(
          sheets_, [](auto& sheet) { return sheet.second.watch.changed(path_from_utf8(sheet.first)); }))
    forget();
}

std::shared_ptr<const Image> PaintingPictures::paint(const Painting& painting, int tile) {
  Art art;
  for (const PaintSheet& sheet : painting.sheets) {
    const auto [known, fresh] = sheets_.try_emplace(sheet.image);
    Sheet& own = known->second;
    try {
      if (fresh && own.watch.changed(path_from_utf8(sheet.image))) own.image = load_painted_sheet(sheet);
    } catch (const Error&) {
      // The tile view names the image that is missing.
      continue;
    }
    if (own.image) art.painted[sheet.image] = own.image;
  }
  if (art.painted.empty()) return nullptr;
  TileLayers layers{.box = painting.box, .sheets = painting.sheets, .tile = painting.tile};
  for (const PaintedLayer& layer : painting.layers)
    layers.layers.push_back({layer.name, layer.cells, false, layer.opacity});
  return std::make_shared<const Image>(TilePainter(art, {tile, tile}).paint_all(layers));
}

}  // namespace warren::ui
