#pragma once

#include "authoring/export/export.hpp"
#include "authoring/export/tiled/element.hpp"
#include "core/model/tile_grid.hpp"

namespace warren::tiled {

/// What Warren needs to know of a tileset.
struct Tileset {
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

/// The one that `--tileset` names: a path from the working folder, or else from the map's. For an image, only
/// `image` is known. Throws Error.
Tileset open_tileset(const std::string& given, const Path& map_folder);

/// For each Tile, its gid; 0 for none.
using Gids = std::vector<std::uint32_t>;

/// Finds the tileset among the map's, or adds it with gids that no other has. With no `chosen`, it is
/// Warren's own. Throws Error if it lacks a tile that `used` has.
Gids put_tileset(Element& map, std::optional<Tileset> chosen, const std::vector<bool>& used,
                 const ExportOptions& options, const Path& map_folder, Output& output);

/// Copies each tileset that the map only refers to into it.
void embed_tilesets(Element& map, const Path& map_folder);

}  // namespace warren::tiled
