#pragma once

#include "authoring/export/export.hpp"
#include "authoring/export/tiled/element.hpp"
#include "authoring/tiles/tile_painter.hpp"
#include "core/base/fail.hpp"
#include "core/model/tile_grid.hpp"

namespace warren::tiled {

/// A tileset as a map lists it.
struct Source {
  Path file;   ///< the .tsx or .tsj; empty for one that is embedded in a map, or only an image
  Path image;  ///< empty for a collection of images
  std::string name;
  Point tile;
  int margin = 0;
  int spacing = 0;
  int count = 0;         ///< the ids that it takes up; 0 if its file cannot be read
  std::vector<int> ids;  ///< of a collection, which may have gaps
  ElementPtr element;    ///< what describes it; null for an image
};

/// Gives an Error about what is in a tileset's file the whole of its message.
template <class Work>
auto in_tileset(const Path& file, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    std::string cause = error.what();
    if (cause.ends_with('.')) cause.pop_back();
    fail_with(code::bad_file, "Cannot use the tileset {}: {}.", path_text(file), cause);
  }
}

/// A .tsx or a .tsj. Throws Error.
Source read_tileset(const Path& file);

/// The one that `--tileset` names. For an image, only `image` is known. Throws Error.
Source open_tileset(const std::string& given, const Path& map_folder);

/// For each Tile, its gid; 0 for none.
using Gids = std::vector<std::uint32_t>;

/// Finds the tileset among the map's, or adds it with gids that no other has. With no `chosen`, it is
/// Warren's own. Throws Error if it lacks a tile that `used` has.
Gids put_tileset(Element& map, std::optional<Source> chosen, const std::vector<bool>& used,
                 const ExportOptions& options, const Path& map_folder, Output& output);

/// The same for a tileset with pieces. Gives the gid of its first tile.
Cell put_art(Element& map, const Art& art, const ExportOptions& options, const Path& map_folder,
             Output& output);

}  // namespace warren::tiled
