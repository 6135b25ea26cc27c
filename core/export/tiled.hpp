#pragma once

#include <optional>

#include "core/export/writers.hpp"

// What the two Tiled formats share. Each reads the file that is there, or begins an empty one, says what it
// found, and puts this content in. Warren's layers are those with the property `warren`; all else stays.

namespace warren::tiled {

inline constexpr const char* layer_tag = "warren";
/// Properties of the map: the layout's coordinates of its top left tile.
inline constexpr const char* origin_x = "warren_x";
inline constexpr const char* origin_y = "warren_y";

struct Property {
  std::string name;
  std::string type;  ///< string, int, float or bool
  std::string value;
};

struct Object {
  std::string name;
  std::string type;
  Rect pixels;   ///< empty for a point
  Loop polygon;  ///< from the corner of `pixels`; empty for a rectangle
  std::vector<Property> properties;
};

struct Layer {
  std::string name;
  std::vector<std::uint32_t> gids;  ///< empty for a layer of objects
  std::vector<Object> objects;
};

struct Tileset {
  std::string path;       ///< from the map's folder
  bool external = false;  ///< a file of Tiled's, and not an image
  std::uint32_t first_gid = 1;
  int count = 0;  ///< 0 if unknown
  Point image_size;
  bool own = false;  ///< Warren's, whose tiles have types
};

/// What a file held before the export.
struct Found {
  std::optional<Point> origin;
  Point size;
  Point tile;
  bool plain = true;  ///< orthogonal and finite
  bool foreign_layers = false;
  std::vector<Tileset> tilesets;
};

struct Content {
  Rect box;
  Rect before;  ///< where the layers that stay lay
  int tile = 0;
  bool afresh = false;  ///< the tilesets that were found are to go
  std::optional<Tileset> added;
  std::vector<Property> properties;
  std::vector<Layer> layers;
  Output beside;

  /// Pixels by which what stays has to move.
  [[nodiscard]] Point shift() const { return Point{before.x - box.x, before.y - box.y} * tile; }
  /// A layer's tiles on the new grid; nothing if it does not cover the old one.
  [[nodiscard]] std::optional<std::vector<std::uint32_t>> regridded(
      const std::vector<std::uint32_t>& gids) const;
};

/// Throws Error if the layers that were found cannot be kept.
Content content_for(const Subject& subject, const Path& path, const Found& found);

/// The bytes of the file at a path; empty if there is none.
std::string existing_map(const Path& path);
[[noreturn]] void refuse_existing(const Path& path, std::string_view cause);

/// Numbers with commas between them, and a line for each row.
std::string gid_rows(const std::vector<std::uint32_t>& gids, int width);

}  // namespace warren::tiled
