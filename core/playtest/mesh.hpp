#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/looks/color.hpp"
#include "core/looks/looks.hpp"
#include "core/model/outlines.hpp"
#include "core/model/tile_grid.hpp"

// The level in 3D. A tile is one unit. X runs east, Y up and Z south, from the corner of the tile grid's box.

namespace warren {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;
  friend bool operator==(Vec3, Vec3) = default;
};

/// Normals: north, east, south and west, as sides are numbered, then up and down.
inline constexpr std::array<Vec3, 6> facings{
    {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
inline constexpr int facing_up = 4;
inline constexpr int facing_down = 5;
inline constexpr int facing_aslant = -1;

struct Quad {
  std::array<Vec3, 4> corners;  ///< anticlockwise, seen from the front
  int facing;                   ///< `facing_aslant` for a wall that is none of `facings`
  std::string material;
  Color color;
  bool rock = false;  ///< not built, so without joints
};

Vec3 normal_of(const Quad& quad);
void add_box(std::vector<Quad>& quads, Vec3 low, Vec3 high, const std::string& material, Color color);

inline constexpr Color stone_color = rgb(0x8B92A3);

/// Floors, walls and doorways, with one face for each straight stretch. Door leaves and markers are left out,
/// so that the result can be walked through.
class MeshBuilder {
 public:
  struct Options {
    float wall_height;
    bool ceilings;
  };

  MeshBuilder(const Layout& layout, const TileGrid& tile_grid, Options options);

  [[nodiscard]] const Badges& badges() const { return badges_; }
  [[nodiscard]] float wall_height() const { return options_.wall_height; }
  [[nodiscard]] float door_height() const { return options_.wall_height * 0.75F; }
  /// `node` is the room's place in the layout. A doorway belongs to its first room.
  [[nodiscard]] std::vector<Quad> room(int node) const;
  /// The box over some tiles, between two heights.
  [[nodiscard]] std::array<Vec3, 2> block(Rect tiles, float bottom, float top) const;

 private:
  [[nodiscard]] Vec3 point(PointF at, float height) const;
  /// A wall that faces to the right of the way from `from` to `to`.
  void add_upright(std::vector<Quad>& quads, PointF from, PointF to, std::array<float, 2> heights) const;
  /// `corners` are clockwise on the map.
  void add_level(std::vector<Quad>& quads, const std::array<PointF, 4>& corners, float height, int facing,
                 const std::string& material, Color color) const;
  void add_room(std::vector<Quad>& quads, const Room& room) const;
  void add_doorway(std::vector<Quad>& quads, const Door& door) const;
  void add_bars(std::vector<Quad>& quads, const Door& door) const;

  const Layout& layout_;
  Badges badges_{layout_};
  const TileGrid& tile_grid_;
  Outlines outlines_{layout_, tile_grid_.owners()};
  Options options_;
  std::vector<std::vector<int>> doors_;  ///< of each room
};

// What stands in the level, and may open or be picked up.

/// A door while it is shut. A secret one is wall until it is `found`. Empty for a kind that has no leaf.
std::vector<Quad> door_leaf(const MeshBuilder& builder, const Layout& layout, const Door& door, bool found);

std::vector<Quad> marker_shape(const MeshBuilder& builder, const Marker& marker);

}  // namespace warren
