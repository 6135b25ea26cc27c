#include "ui/state/art_cache.hpp"

#include "authoring/art/art.hpp"
#include "authoring/tiles/sheet.hpp"
#include "warren/error.hpp"

namespace warren::ui {

const std::shared_ptr<const Art>& ArtCache::of(const Tileset& tileset) {
  const bool saved = !tileset.image.empty() &&
                     watch_.changed(path_from_utf8(tileset.folder) / path_from_utf8(tileset.image));
  if (!saved && asked_ == tileset) return art_;
  const bool same_image = art_ && !saved && asked_->image == tileset.image &&
                          asked_->folder == tileset.folder && asked_->transparent == tileset.transparent;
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

}  // namespace warren::ui
