// A Tiled map as plain values, measured in tiles, whichever format and encoding its file has.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/formats/tiled/element.hpp"
#include "core/geometry/grid.hpp"
#include "core/system/system.hpp"
#include "warren/tiles.hpp"

namespace warren::rooms {

using Properties = std::vector<tiled::Property>;
/// The last property with one of these names, in any letter case; null if there is none.
const tiled::Property* property_named(const Properties& properties,
                                      std::initializer_list<std::string_view> names);
/// Nothing if there is no property, or its value is neither a yes nor a no.
std::optional<bool> flag_of(const tiled::Property* property);
/// Whether a property such as `solid` or `collides` is set.
bool says_solid(const Properties& properties);

/// A cell of a layer without its flags.
constexpr std::uint32_t tile_number(std::uint32_t cell) {
  return cell & cell_number;
}

struct TileFacts {
  int cover = 0;  ///< the percent of the tile that is solid, at least 1 if it has any collision shape
  std::string kind;
  Properties properties;
  tiled::Picture picture;  ///< in a collection of images
  Rect part;               ///< of that picture, in pixels; empty for all of it
};

struct DrawnTileset {
  std::uint32_t first = 1;
  std::string name;
  tiled::ElementPtr element;  ///< null if its file cannot be read, or it is built into Tiled
  std::string trouble;        ///< why it has no element, as a clause
  Path file;                  ///< empty if the map holds it
  Path folder;                ///< where its images' paths start
  std::map<int, TileFacts> tiles;
};
/// One of a map's tilesets. A file that cannot be read is only its `trouble`.
DrawnTileset drawn_tileset(const tiled::ElementPtr& entry, const Path& folder);

/// An object's template, with the tileset that the template's tile is in.
struct ObjectTemplate {
  tiled::ElementPtr object;
  DrawnTileset tileset;
};

/// A place on the map, in tiles and parts of tiles.
struct Place {
  double x = 0;
  double y = 0;
};

struct DrawnObject {
  enum class Form { point, line, area };

  std::string name;
  std::string kind;  ///< its class, or its tile's
  Properties properties;
  Form form = Form::point;
  std::vector<Place> corners;  ///< at least one
  bool pictured = false;       ///< it shows a tile
  std::string text;            ///< the words of a text object
};
/// The middle of an object's bounds.
Place middle_of(const DrawnObject& object);
/// The tiles whose middles lie in an object's bounds; one row or column of tiles if it is thinner than that.
Rect tiles_of(const DrawnObject& object);
/// Sets to 1 the tiles of a grid that an object covers, or that its line passes through.
void mark_tiles(const DrawnObject& object, Grid& tiles);

struct DrawnLayer {
  std::string name;
  std::string label;  ///< its name and class
  std::string group;  ///< the name of the group that holds it
  Properties properties;
  bool visible = true;
  double opacity = 1;
  bool of_objects = false;
  Grid cells;  ///< its box is just large enough
  std::vector<DrawnObject> objects;
};

struct DrawnMap {
  Point tile;  ///< pixels
  Rect box;    ///< around all that is drawn, with a tile to spare where a finite map has one
  std::string kind;
  Properties properties;
  std::vector<DrawnTileset> tilesets;               ///< in order of `first`
  std::vector<DrawnLayer> layers;                   ///< from the bottom
  std::vector<std::string> layer_names;             ///< those that were left out too
  std::vector<std::string> notes;                   ///< sentences on what Warren cannot take from it
  std::map<std::string, ObjectTemplate> templates;  ///< those that have been read, by path

  /// These give null if there is none.
  [[nodiscard]] const DrawnTileset* tileset_of(std::uint32_t cell) const;
  [[nodiscard]] const TileFacts* facts_of(std::uint32_t cell) const;
  /// Adds a sentence, unless the notes have it.
  void note(std::string sentence);
};

/// Tilesets and object templates are looked for from `folder`. Throws Error with a clause.
DrawnMap drawn_map(std::string_view text, const Path& folder, const std::vector<std::string>& left_out);
/// `shift` is its layer's offset in pixels. Throws Error with a clause.
DrawnObject drawn_object(const tiled::Element& object, Place shift, const Path& folder, DrawnMap& map);
/// With each byte that is not UTF-8 replaced, as a save would replace it.
std::string whole_characters(std::string_view text);
/// An element's class, under the name that any version of Tiled gives it.
std::string class_of(const tiled::Element& element);

}  // namespace warren::rooms
