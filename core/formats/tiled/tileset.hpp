#pragma once

#include <map>

#include "core/base/fail.hpp"
#include "core/formats/export.hpp"
#include "core/formats/tiled/element.hpp"
#include "core/formats/writers.hpp"
#include "core/sheets/tile_painter.hpp"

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
  bool own = false;      ///< the image is one of Warren's sheets

  /// Columns and rows.
  [[nodiscard]] Point tiles_in(Point pixels) const;
};

/// An error's message without its full stop.
inline std::string_view as_clause(const Error& error) {
  const std::string_view text = error.what();
  return text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
}

/// Does some work, and names the tileset's file in any Error that the work throws.
template <class Work>
auto in_tileset(const Path& file, Work work) try {
  return work();
} catch (const Error& error) {
  fail_with(code::bad_file, "Cannot use the tileset {}: {}.", path_text(file), as_clause(error));
}

/// A .tsx or a .tsj. Throws Error.
Source read_tileset(const Path& file);

/// The tileset that an export gives a map.
struct MapTileset {
  Source source;
  Point pixels;  ///< of the image; 0 leaves the measures as the tileset's file has them
  std::string transparent;
  std::map<int, Shape> solid;             ///< by tile, in halves of a tile
  std::vector<std::string_view> classes;  ///< of the first tiles
  bool of_rooms = false;  ///< painted rooms use it, and the layer Solid stands in for its collision shapes
};
/// Adds Warren's own sheet to the output if the art is that.
MapTileset art_tileset(const Art& art, const Path& folder, Output& output);
/// One of the sheets of painted rooms, whose image `art` has.
MapTileset painted_tileset(const PaintSheet& sheet, const Art& art, const Path& folder, Output& output);

/// What a map has of a tileset; empty if the map does not list it.
Source listed_in(const Element& map, const Source& wanted, const Path& folder);
/// Finds the tileset among the map's, or adds it with gids that no other has. That may move those of others.
/// Gives its entry.
ElementPtr put_tileset(Element& map, const MapTileset& tileset, const ExportOptions& options,
                       const Path& folder, Output& output);

/// Makes a map's entry a copy of all that a tileset's file holds, with its paths starting from `folder`.
/// Throws Error if the map's format has no place for some part.
void embed(Element& entry, const Source& tileset, const Path& folder);

/// Embeds each tileset that the map only refers to.
void embed_tilesets(Element& map, const Path& map_folder);

// Plain tiles: a small tileset with one tile for each kind of wall, floor and door.

/// The tileset that the options name, or else Warren's flat colours, which are then added to the output. A
/// PNG is cut into tiles of the size `tile`. Throws Error if the level needs a tile that is not there.
MapTileset plain_tileset(const ExportInput& input, const Element& map, Point tile, const Path& folder,
                         Output& output);
/// Floor, Walls and Doors.
TileLayers plain_layers(const ExportInput& input);

}  // namespace warren::tiled
