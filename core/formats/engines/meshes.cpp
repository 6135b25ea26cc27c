#include "core/formats/engines/meshes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formats/print/pen.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/furniture.hpp"
#include "core/playtest/mesh.hpp"

namespace warren {

MeshBuilder mesh_builder(const ExportInput& input) {
  return {input.drawn,
          input.tile_grid,
          {static_cast<float>(input.options.wall_height / input.options.scale), false}};
}

std::vector<Vec3> distinct_corners(const Quad& quad) {
  std::vector<Vec3> corners;
  for (std::size_t i = 0; i < 4; ++i) {
    if (quad.corners[i] != quad.corners[(i + 1) % 4]) corners.push_back(quad.corners[i]);
  }
  return corners;
}

void stack_floors(const ExportInputs& floors, const AddFloor& add) {
  Rect all;
  for (const ExportInput& input : floors) all = enclosing(all, input.tile_grid.box());
  for (int done = 0; const ExportInput& input : floors) {
    reach_part(input.progress, "floor", done++, std::ssize(floors));
    add(input, corner(input.tile_grid.box()) - corner(all),
        (input.floor - floors[0].floor) * (input.options.wall_height + input.options.scale / 2));
  }
}

Preview mesh_preview(const ExportInput& input, Point size) {
  const MeshBuilder builder = mesh_builder(input);
  std::vector<Quad> quads;
  const auto add_seen = [&](std::vector<Quad> more) {
    stop_if_cancelled(input.progress);
    std::erase_if(more, [](const Quad& quad) {
      return 0.4F * normal_of(quad).x + normal_of(quad).y + normal_of(quad).z <= 0;
    });
    std::ranges::move(more, std::back_inserter(quads));
  };
  for (int node = 0; node < std::ssize(input.layout.rooms); ++node) add_seen(builder.room(node));
  for (const Door& door : input.options.format == Format::glb ? input.layout.doors : std::vector<Door>())
    add_seen(door_leaf(builder, input.layout, door, false));
  for (const Marker& marker : input.layout.markers) {
    if (has_parts(marker.kind)) add_seen(marker_shape(builder, marker));
  }
  // Floors first, and then from the back.
  std::ranges::stable_sort(quads, {}, [](const Quad& quad) {
    const auto& [a, b, c, d] = quad.corners;
    return a.y + c.y == 0 ? -1 : 0.4F * (a.x + c.x) + a.z + c.z;
  });
  const Rect box = input.tile_grid.box();
  const double top = 0.5 * builder.wall_height();
  const auto seen_at = [&](Vec3 at) {
    return PointF{at.x + 0.4 * (box.h - double{at.z}), top + 0.32 * at.x + 0.8 * at.z - 0.5 * at.y};
  };
  const Drawing draw = [&](Pen& pen) {
    for (int done = 0; const Quad& quad : quads) {
      reach_step(input.progress, "faces", done++, std::ssize(quads));
      const auto& [a, b, c, d] = quad.corners;
      const Vec3 normal = normal_of(quad);
      pen.polygon({seen_at(a), seen_at(b), seen_at(c), seen_at(d)})
          .fill(mixed(quad.color, black, normal.y > 0 ? 0 : 0.2F + 0.25F * std::max(0.0F, normal.x)));
    }
  };
  const double scale = input.options.scale;
  return {fitted_image(box.w + 0.4 * box.h, top + 0.32 * box.w + 0.8 * box.h, size, draw),
          fmt::format("{} for rooms and corridors, {:g} × {:g} units",
                      counted(std::ssize(input.layout.rooms), "object"), box.w * scale, box.h * scale)};
}

}  // namespace warren
