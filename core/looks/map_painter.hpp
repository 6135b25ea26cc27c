#pragma once

#include <functional>
#include <vector>

#include "core/looks/stair_signs.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/outlines.hpp"

namespace warren {

/// Places in a plan's lists, in order.
struct Places {
  std::vector<int> rooms;
  std::vector<int> doors;
  std::vector<int> markers;
};

/// The items that overlap an area. This tests every item of the plan.
Places places_in(const Plan& plan, Rect area);

struct MapLooks {
  Style style;
  const Badges& badges;
  bool pins = false;                     ///< whether pinned rooms stand out
  std::function<Color(int room)> floor;  ///< by its place in the layout; with none, by its kind and role
  const StairSigns* signs = nullptr;
  /// Without outlines, round rooms and caves are painted tile by tile, and so are water, pits and rubble.
  const Outlines* outlines = nullptr;
};

/// What a map shows, on every surface: the canvas, pictures, thumbnails, the playtest and print.
class MapPainter {
 public:
  /// Layers are listed from the bottom. A caller may paint its own things between them.
  enum class Layer { ground, terrain, furniture, doors, locks, contents, keys, plates };

  MapPainter(const Layout& layout, const Places& shown, MapLooks looks, Surface& surface)
      : layout_(layout), shown_(shown), looks_(std::move(looks)), on_(surface) {}

  void paint(Layer first = Layer::ground, Layer last = Layer::plates) const;
  [[nodiscard]] Color floor(int room) const;

 private:
  void ground() const;
  [[nodiscard]] const RoomOutline* outline_of(const Room& room) const;
  void terrain() const;
  void furniture() const;
  void doors(bool locks) const;
  void plates() const;
  void markers(Layer layer) const;

  const Layout& layout_;
  const Places& shown_;
  MapLooks looks_;
  Surface& on_;
};

// Maps as coarse images, which are quick to make at any size. Earth is transparent in them.

/// The floor with its outer walls and its doors, at a pixel a tile.
Image tile_picture(const Layout& layout, const MapLooks& looks);
/// Floors alone, with roles in strong colours, as large as fits so many pixels.
Image thumbnail(const Layout& layout, Palette palette, Point size);

}  // namespace warren
