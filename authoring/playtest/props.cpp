#include "authoring/playtest/props.hpp"

#include "authoring/looks/looks.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// A box over the middle of a tile.
struct Part {
  float half_x;
  float half_z;
  float bottom;
  float top;
  float shade = 0;
};

std::vector<Part> parts_of(const Marker& marker, float wall_height) {
  if (marker.kind == key_marker)
    return {{0.025F, 0.025F, 0.35F, 0.7F}, {0.09F, 0.035F, 0.7F, 0.86F}, {0.08F, 0.02F, 0.38F, 0.46F}};
  if (marker.kind == "chest") return {{0.34F, 0.24F, 0, 0.3F, 0.45F}, {0.36F, 0.26F, 0.3F, 0.46F, 0.15F}};
  if (marker.kind == "enemy")
    return {{0.13F, 0.09F, 0, 0.35F, 0.4F}, {0.22F, 0.12F, 0.35F, 0.75F, 0.1F}, {0.1F, 0.1F, 0.77F, 0.97F}};
  if (marker.kind == "rock") return {{0.46F, 0.44F, 0, 0.36F, 0.1F}, {0.3F, 0.33F, 0.36F, 0.58F}};
  if (marker.kind == "pillar") return {{0.44F, 0.44F, 0, 0.2F, 0.1F}, {0.32F, 0.32F, 0.2F, wall_height}};
  if (marker.kind == "pit") return {{0.5F, 0.5F, 0, 0.02F, 0.85F}};
  if (marker.kind == "water") return {{0.5F, 0.5F, 0, 0.02F}};
  if (marker.blocks) return {{0.44F, 0.44F, 0, 0.8F}};
  return {{0.16F, 0.16F, 0, 0.45F}};
}

}  // namespace

std::vector<Quad> door_leaf(const MeshBuilder& builder, const Layout& layout, const Door& door, bool found) {
  const std::array<Vec3, 2> box = builder.block(door_tiles(layout, door), 0, builder.door_height());
  const bool down = runs_down(layout, door);
  std::vector<Quad> quads;
  /// Between two shares of the door's height.
  const auto slab = [&](float thickness, float from, float to, const char* material, Color color) {
    const float inset = (1 - thickness) / 2;
    const Vec3 by = down ? Vec3{inset, 0, 0} : Vec3{0, 0, inset};
    add_box(quads, {box[0].x + by.x, from * box[1].y, box[0].z + by.z},
            {box[1].x - by.x, to * box[1].y, box[1].z - by.z}, material, color);
  };
  if (hides(door.kind) && !found) {
    slab(1, 0, 1, "wall", stone_color);
  } else if (is_sealed(door.kind)) {
    slab(1.06F, 0, 1, "door", mixed(stone_color, palettes()[0].door, 0.45F));
  } else if (has_leaf(door.kind)) {
    slab(0.14F, 0, 1, "door", door_badge(door).color);
    for (const float band : {0.2F, 0.74F}) slab(0.2F, band, band + 0.05F, "bars", rgb(0x3A3D45));
  }
  return quads;
}

std::vector<Quad> marker_shape(const MeshBuilder& builder, const Marker& marker) {
  const Vec3 low = builder.block(tile_rect(marker.at), 0, 0)[0];
  std::vector<Quad> quads;
  for (const Part part : parts_of(marker, builder.wall_height())) {
    add_box(quads, {low.x + 0.5F - part.half_x, part.bottom, low.z + 0.5F - part.half_z},
            {low.x + 0.5F + part.half_x, part.top, low.z + 0.5F + part.half_z}, "marker",
            mixed(builder.badges().marker(marker).color, rgb(0), part.shade));
  }
  return quads;
}

}  // namespace warren
