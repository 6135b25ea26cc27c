#include "core/formats/print/entrances.hpp"

#include <algorithm>

#include "core/geometry/shape.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/plan.hpp"

namespace warren {

Rect OpenEntrance::approach() const {
  return enclosing(shifted(tiles, out), shifted(tiles, out * 2));
}

void OpenEntrance::draw(Pen& pen) const {
  constexpr double end = 1.3;  // from the middle of the door
  constexpr int treads = 7;
  const PointF middle = box_of(tiles).centre();
  const double half = std::max(tiles.w, tiles.h) / 2.0;
  const auto at = [&](double aside, double ahead) {
    return PointF{middle.x + out.x * ahead - out.y * aside, middle.y + out.y * ahead + out.x * aside};
  };
  const auto block = [&](double left, double right, double from, double to, Color color) {
    pen.polygon({at(left, from), at(right, from), at(right, to), at(left, to)}).fill(color);
  };
  block(-half, half, 0.35, end + 0.12, white);
  // The treads get shorter as they go down into the dungeon.
  for (int tread = 0; tread < treads; ++tread) {
    const double depth = 1.0 * tread / (treads - 1);
    const double reach = half - 0.3 * depth;
    const double ahead = end - 0.08 - depth * (end + 0.3);
    pen.line(at(-reach, ahead), at(reach, ahead));
  }
  pen.stroke(black, 0.05);
  for (const double side : {-1.0, 1.0}) {
    const double face = side * (half - wall_line / 2);
    block(face, side * (half + wall_backing), 0.3, end, black);
    block(face, side * (half + 0.3), end - 0.24, end + 0.12, black);
  }
}

std::vector<OpenEntrance> open_entrances(const ExportInput& input) {
  std::vector<OpenEntrance> all;
  for (const Door& door : input.layout.doors) {
    // An imported dungeon has its entrances as a property.
    const bool leads_out = is_entrance(door) || (door.to.door == 0 && has_flag(door.details, "entrance"));
    if (door.kind != DoorKind::exit || !leads_out || is_lock(door) || door.secret) continue;
    const OpenEntrance entrance{door.id, door_tiles(input.layout, door),
                                directions[side_of(input.layout, door)]};
    if (all_tiles(entrance.approach(), [&](Point p) { return !is_hollow(input.tile_grid[p]); }))
      all.push_back(entrance);
  }
  return all;
}

}  // namespace warren
