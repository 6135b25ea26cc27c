#include "authoring/playtest/props.hpp"

#include "authoring/looks/looks.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {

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
  for (const MarkerBox part : boxes_of(marker)) {
    const float top = part.top > 0 ? part.top : builder.wall_height();
    add_box(quads, {low.x + 0.5F - part.half_x, part.bottom, low.z + 0.5F - part.half_z},
            {low.x + 0.5F + part.half_x, top, low.z + 0.5F + part.half_z}, "marker",
            mixed(builder.badges().marker(marker).color, rgb(0), part.shade));
  }
  return quads;
}

}  // namespace warren
