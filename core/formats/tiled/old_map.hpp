#pragma once

#include <functional>
#include <map>

#include "core/formats/tiled/element.hpp"
#include "core/formats/writers.hpp"
#include "warren/layout.hpp"

// Tells Warren's layers and objects from the designer's in an existing map, and finds the map's place on the
// level.
//
// Tiled copies properties along with a layer or an object, and moves none when it resizes a map. So Warren's
// layers and objects each hold their own id, which a copy does not have, and each layer holds the place of
// its content on the level.

namespace warren::tiled {

/// The names of the properties that Warren keeps its records in.
namespace record {
inline constexpr const char* layer = "warren";  ///< which of Warren's layers it is
inline constexpr const char* own_id = "warren_id";
inline constexpr const char* corner = "warren_corner";  ///< of a layer's content, in the layout's tiles
inline constexpr const char* properties =
    "warren_properties";                      ///< of an object: those that came from the layout, as JSON
inline constexpr const char* x = "warren_x";  ///< of the map's top left tile in the layout
inline constexpr const char* y = "warren_y";
inline constexpr const char* size = "warren_size";
}  // namespace record

struct OwnLayer {
  ElementPtr element;
  std::map<Id, ElementPtr> objects;  ///< Warren's, by their ids in the layout
  Elements added;                    ///< the designer's objects in it
};

struct OldMap {
  std::map<std::string, OwnLayer> own;
  Elements foreign;  ///< the designer's layers

  explicit OldMap(const Element& map);
  [[nodiscard]] bool has_designers_work() const;
};

/// Where the map's top left tile lies in the layout; nothing for a map that Warren has not written to.
std::optional<Point> find_origin(const Element& map, const OldMap& old);

/// The top left of a layer's tiles, or of Warren's objects in it, in tiles of the map. Nothing if it has
/// none.
std::optional<Point> content_corner(const OwnLayer& layer, Point tile);

/// A tile layer's gids; nothing if they cannot be read.
std::optional<std::vector<std::uint32_t>> gids_of(const Element& layer);

using GidAt = std::function<std::uint32_t(Point)>;
/// Gives a tile layer the size of a box, and a gid for each tile of the box. The layer keeps its encoding.
void write_tiles(Element& layer, Rect box, const GidAt& gid_at);
/// Makes a layer that covers the tiles `from` cover `to`, with each gid on its tile. Throws Error.
void move_tiles(Element& layer, Rect from, Rect to);

/// The tile of the map that holds an object's corner.
Point tile_under(const Element& object, Point tile);
std::string point_text(Point point);

/// Adds Warren's records to a map that an older release exported without them, and leaves any other map as it
/// is. `plan` is the level that is about to be exported into the map. Throws Error.
void upgrade_map(Element& map, const Plan& plan);
/// The properties of its own that an older release wrote on an object without listing them.
std::vector<std::string> unlisted_properties();

/// Whether the designer has added a property to one of Warren's objects.
bool has_added_properties(const Element& object);

/// A list or an object becomes its JSON, as text.
Property property_from(const Field& field);
/// A room's outline in pixels, or a plain rectangle. `tile` is the size of a tile in pixels.
Figure room_figure(const ExportInput& input, const Item& room, Point tile);
/// Makes an object of the map stand for an item. `box` is the tiles that the map covers.
void write_object(Element& object, const Item& item, const Figure& figure, Rect box, Point tile);

}  // namespace warren::tiled
