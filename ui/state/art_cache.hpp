#pragma once

#include <memory>
#include <optional>
#include <string>

#include "authoring/tiles/tile_painter.hpp"
#include "ui/state/shared_file.hpp"

namespace warren::ui {

/// The art of the tileset in use. Its image is read again when the file changes.
class ArtCache {
 public:
  /// Null if the image cannot be used. It is the same object for as long as nothing changes.
  const std::shared_ptr<const Art>& of(const Tileset& tileset);
  /// Why that was null.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

 private:
  std::optional<Tileset> asked_;
  ChangeWatch watch_;
  std::shared_ptr<const Art> art_;
  std::string trouble_;
};

}  // namespace warren::ui
