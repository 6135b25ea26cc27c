#include "core/playtest/mesh.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/shape.hpp"
#include "core/looks/furniture.hpp"
#include "core/looks/looks.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

Color threshold_color(const Door& door) {
  const Color floor = palettes()[0].corridor;
  // All doorways of a basic kind share one material, so all locks have the colour of the first key.
  const Color own = usual_door_badge(basic_kind(door.kind)).color;
  if (needs_key(door.kind) || hides(door.kind) || door.kind == DoorKind::exit) return own;
  return has_leaf(door.kind) ? mixed(floor, own, 0.4F) : floor;
}

/// The faces of one part of a piece of furniture.
class PartMesher {
 public:
  PartMesher(std::vector<Quad>& quads, const FurniturePart& part, Vec3 origin, float ceiling)
      : quads_(quads), part_(part), origin_(origin), ceiling_(ceiling) {}

  void add() const { part_.form == FurniturePart::stroke ? add_ribbon() : add_solid(); }

 private:
  [[nodiscard]] Vec3 at(PointF p, double height) const {
    return {origin_.x + static_cast<float>(p.x), std::min(static_cast<float>(height), ceiling_),
            origin_.z + static_cast<float>(p.y)};
  }

  void add_face(std::array<Vec3, 4> corners, int facing) const {
    const MaterialLooks& looks = material_looks(part_.material);
    const bool joint = part_.form == FurniturePart::stroke && !is_bright(part_.material);
    if (facing == facing_up) std::ranges::reverse(corners);
    quads_.push_back({corners, facing, "furniture_" + std::string(looks.name) + (joint ? "_joint" : ""),
                      joint ? mixed(looks.color, rgb(0), 0.35F) : looks.color, true});
  }

  void add_ribbon() const {
    constexpr double half_width = 0.012;
    const double height = part_.top + 0.006;
    for (std::size_t i = 1; i < part_.points.size(); ++i) {
      const PointF a = part_.points[i - 1];
      const PointF b = part_.points[i];
      const double share = half_width / std::hypot(b.x - a.x, b.y - a.y);
      const PointF left{(b.y - a.y) * share, (a.x - b.x) * share};
      add_face({at({a.x + left.x, a.y + left.y}, height), at({b.x + left.x, b.y + left.y}, height),
                at({b.x - left.x, b.y - left.y}, height), at({a.x - left.x, a.y - left.y}, height)},
               facing_up);
    }
  }

  /// A fan about the middle, two slices to a face.
  void add_lid(const std::vector<Vec3>& rim, Vec3 middle, int facing) const {
    if (rim.size() == 4) return add_face({rim[0], rim[1], rim[2], rim[3]}, facing);
    for (std::size_t i = 0; i < rim.size(); i += 2) {
      const Vec3 second = rim[(i + 1) % rim.size()];
      const Vec3 third = rim[std::min(i + 2, rim.size()) % rim.size()];
      // A face for above is reversed, and must still begin at the middle.
      add_face(facing == facing_up ? std::array{rim[i], second, third, middle}
                                   : std::array{middle, rim[i], second, third},
               facing);
    }
  }

  void add_solid() const {
    // Round parts have more corners than a mesh needs.
    const std::size_t count = part_.points.size();
    const std::size_t step = part_.form == FurniturePart::jagged || count < 12 ? 1 : count == 12 ? 2 : 3;
    const PointF middle = part_.middle();
    std::vector<Vec3> base;
    std::vector<Vec3> top;
    for (std::size_t i = 0; i < count; i += step) {
      const PointF p = part_.points[i];
      base.push_back(at(p, part_.bottom));
      top.push_back(
          at({std::lerp(middle.x, p.x, part_.taper), std::lerp(middle.y, p.y, part_.taper)}, part_.top));
    }
    for (std::size_t i = 0; i < base.size() && top[0].y > base[0].y; ++i) {
      const std::size_t next = (i + 1) % base.size();
      add_face({base[next], base[i], top[i], top[next]}, facing_aslant);
    }
    if (part_.taper > 0) add_lid(top, at(middle, part_.top), facing_up);
    if (part_.bottom > 0.4) add_lid(base, at(middle, part_.bottom), facing_down);
  }

  std::vector<Quad>& quads_;
  const FurniturePart& part_;
  Vec3 origin_;
  float ceiling_;
};

}  // namespace

Vec3 normal_of(const Quad& quad) {
  if (quad.facing != facing_aslant) return facings[quad.facing];
  const float x = quad.corners[1].x - quad.corners[0].x;
  const float z = quad.corners[1].z - quad.corners[0].z;
  return {-z / std::hypot(x, z), 0, x / std::hypot(x, z)};
}

void add_box(std::vector<Quad>& quads, Vec3 low, Vec3 high, const std::string& material, Color color) {
  // The corners of each face. Bits 0, 1 and 2 of a digit choose the high x, y and z.
  constexpr std::array<std::array<unsigned, 4>, 6> corners{
      {{0, 2, 3, 1}, {1, 3, 7, 5}, {4, 5, 7, 6}, {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}}};
  for (int facing = 0; facing < std::ssize(facings); ++facing) {
    Quad& quad = quads.emplace_back(Quad{{}, facing, material, color});
    std::ranges::transform(corners[facing], quad.corners.begin(), [&](unsigned bits) {
      return Vec3{(bits & 1U) != 0 ? high.x : low.x, (bits & 2U) != 0 ? high.y : low.y,
                  (bits & 4U) != 0 ? high.z : low.z};
    });
  }
}

MeshBuilder::MeshBuilder(const Layout& layout, const TileGrid& tile_grid, Options options)
    : layout_(layout), tile_grid_(tile_grid), options_(options), doors_(layout.rooms.size()) {
  for (int i = 0; i < std::ssize(layout.doors); ++i) {
    const Door& door = layout.doors[i];
    const int node = index_of(layout.rooms, door.rooms[0]);
    if (node >= 0 && !is_sealed(door.kind) && tile_grid.owners().door(door.at) == door.id)
      doors_[node].push_back(i);
  }
}

std::array<Vec3, 2> MeshBuilder::block(Rect tiles, float bottom, float top) const {
  const Rect r = shifted(tiles, corner(tile_grid_.box()) * -1);
  return {{{static_cast<float>(r.x), bottom, static_cast<float>(r.y)},
           {static_cast<float>(r.right()), top, static_cast<float>(r.bottom())}}};
}

void MeshBuilder::add_bars(std::vector<Quad>& quads, const Door& door) const {
  const float top = door_height();
  const auto [low, high] = block(door_tiles(layout_, door), 0, top);
  const bool down = runs_down(layout_, door);
  for (int bar = 0; bar < 4 * door.span; ++bar) {
    const float along = (static_cast<float>(bar) + 0.5F) / 4;
    const float x = low.x + (down ? 0.5F : along);
    const float z = low.z + (down ? along : 0.5F);
    add_box(quads, {x - 0.03F, 0, z - 0.03F}, {x + 0.03F, top, z + 0.03F}, "bars", rgb(0x3A3D45));
  }
}

Vec3 MeshBuilder::point(PointF at, float height) const {
  return {static_cast<float>(at.x - tile_grid_.box().x), height,
          static_cast<float>(at.y - tile_grid_.box().y)};
}

void MeshBuilder::add_upright(std::vector<Quad>& quads, PointF from, PointF to,
                              std::array<float, 2> heights) const {
  if (point(from, 0) == point(to, 0)) return;
  Quad& quad = quads.emplace_back(
      Quad{{point(from, heights[0]), point(to, heights[0]), point(to, heights[1]), point(from, heights[1])},
           facing_aslant,
           "wall",
           stone_color});
  const auto square = std::ranges::find(facings, normal_of(quad));
  if (square != facings.end()) quad.facing = static_cast<int>(square - facings.begin());
}

void MeshBuilder::add_level(std::vector<Quad>& quads, const std::array<PointF, 4>& corners, float height,
                            int facing, const std::string& material, Color color) const {
  Quad& quad = quads.emplace_back(Quad{{}, facing, material, color});
  std::ranges::transform(corners, quad.corners.begin(), [&](PointF at) { return point(at, height); });
  if (facing == facing_up) std::ranges::reverse(quad.corners);
}

void MeshBuilder::add_room(std::vector<Quad>& quads, const Room& room) const {
  const std::string material =
      room.role.empty() ? (room.kind == RoomKind::room ? "floor" : "corridor") : "floor_" + room.role;
  const RoomOutline& outline = outlines_.of(room);
  const float top = options_.wall_height;
  for (const std::array<PointF, 4>& slice : outline.slices) {
    add_level(quads, slice, 0, facing_up, material, badges_.floor(room, palettes()[0]));
    if (options_.ceilings)
      add_level(quads, slice, top, facing_down, "ceiling", mixed(stone_color, rgb(0), 0.3F));
  }
  for (std::size_t i = 0; i < outline.curves.size(); ++i) {
    const Curve& curve = outline.curves[i];
    for (std::size_t at = 0; at < curve.size(); ++at) {
      const Door* door = find_item(layout_.doors, outline.doors[i][at]);
      if (door == nullptr || !outlines_.is_neck(*door))
        add_upright(quads, curve[at], curve[(at + 1) % curve.size()],
                    {door != nullptr ? door_height() : 0, top});
    }
  }
}

void MeshBuilder::add_doorway(std::vector<Quad>& quads, const Door& door) const {
  if (outlines_.is_neck(door)) return;
  const std::array<PointF, 4> corners = outlines_.doorway(door);
  add_level(quads, corners, 0, facing_up, "doorway_" + std::string(name_of(basic_kind(door.kind))),
            threshold_color(door));
  add_level(quads, corners, door_height(), facing_down, "wall", stone_color);
  for (std::size_t side = 1; side < 4; ++side) {
    if (side != 2 || door.rooms[1] == 0)
      add_upright(quads, corners[side], corners[(side + 1) % 4], {0, door_height()});
  }
}

std::vector<Quad> MeshBuilder::room(int node) const {
  const Room& room = layout_.rooms[node];
  std::vector<Quad> quads;
  add_room(quads, room);
  for (Quad& quad : quads) quad.rock = room.shape == RoomShape::cave;
  for (const int place : doors_[node]) {
    const Door& door = layout_.doors[place];
    add_doorway(quads, door);
    if (basic_kind(door.kind) == DoorKind::barred) add_bars(quads, door);
  }
  return quads;
}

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
  if (is_secret(door) && !found) {
    slab(1, 0, 1, "wall", stone_color);
  } else if (is_sealed(door.kind)) {
    slab(1.06F, 0, 1, "door", mixed(stone_color, palettes()[0].door, 0.45F));
  } else if (has_leaf(door.kind) || is_lock(door)) {
    slab(0.14F, 0, 1, "door", door_badge(door).color);
    for (const float band : {0.2F, 0.74F}) slab(0.2F, band, band + 0.05F, "bars", rgb(0x3A3D45));
  }
  return quads;
}

std::vector<Quad> marker_shape(const MeshBuilder& builder, const Marker& marker) {
  const auto [low, high] = builder.block(marker.footprint(), 0, 0);
  const Vec3 middle{(low.x + high.x) / 2, 0, (low.z + high.z) / 2};
  std::vector<Quad> quads;
  if (has_parts(marker.kind)) {
    for (const SharedParts parts = parts_of(marker); const FurniturePart& part : *parts) {
      if ((part.views & in_3d) != 0) PartMesher(quads, part, middle, builder.wall_height()).add();
    }
    return quads;
  }
  for (const MarkerBox part : boxes_of(marker)) {
    const Vec3 half{part.half_x * (high.x - low.x), 0, part.half_z * (high.z - low.z)};
    add_box(quads, {middle.x - half.x, part.bottom, middle.z - half.z},
            {middle.x + half.x, part.top, middle.z + half.z}, "marker",
            mixed(builder.badges().marker(marker).color, rgb(0), part.shade));
  }
  return quads;
}

}  // namespace warren
