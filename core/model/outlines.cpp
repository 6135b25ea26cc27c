#include "core/model/outlines.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/tile_grid.hpp"

namespace warren {
namespace {

PointF moved_by(PointF point, Point direction, double length) {
  return {point.x + direction.x * length, point.y + direction.y * length};
}

bool is_cave(const Plan& plan, Id room) {
  const Room* found = find_item(plan.rooms, room);
  return found != nullptr && found->shape == RoomShape::cave;
}

bool joins_caves(const Plan& plan, const Door& door) {
  return door.kind == DoorKind::open && is_cave(plan, door.rooms[0]) && is_cave(plan, door.rooms[1]);
}

class Ellipse {
 public:
  explicit Ellipse(Rect box)
      : centre_{box.x + box.w / 2.0, box.y + box.h / 2.0}, radii_{box.w / 2.0, box.h / 2.0} {}

  /// Where a line through a point crosses it, if that is near.
  [[nodiscard]] PointF crossing(PointF point, bool level) const {
    const double aside = level ? (point.y - centre_.y) / radii_.y : (point.x - centre_.x) / radii_.x;
    const double reach = std::sqrt(std::max(0.0, 1 - aside * aside));
    const PointF found =
        level ? PointF{centre_.x + std::copysign(reach * radii_.x, point.x - centre_.x), point.y}
              : PointF{point.x, centre_.y + std::copysign(reach * radii_.y, point.y - centre_.y)};
    return std::hypot(found.x - point.x, found.y - point.y) < 0.7 ? found : point;
  }

  /// Clockwise, without its ends.
  [[nodiscard]] Curve arc(PointF from, PointF to) const {
    const double first = angle(from);
    const double sweep = std::fmod(angle(to) - first + 4 * std::numbers::pi - 1e-9, 2 * std::numbers::pi);
    const int steps = static_cast<int>(std::ceil(sweep * (6 + 2 * std::sqrt(std::max(radii_.x, radii_.y)))));
    Curve points;
    for (int step = 1; step < steps; ++step) {
      const double at = first + sweep * step / steps;
      points.push_back({centre_.x + radii_.x * std::cos(at), centre_.y + radii_.y * std::sin(at)});
    }
    return points;
  }

 private:
  [[nodiscard]] double angle(PointF point) const {
    return std::atan2((point.y - centre_.y) / radii_.y, (point.x - centre_.x) / radii_.x);
  }

  PointF centre_;
  PointF radii_;
};

/// Follows one of a room's outlines, a stretch at a time: a doorway, a straight wall, or a curved one.
class Tracer {
 public:
  Tracer(const Plan& plan, const OwnerGrid& tiles, const Room& room, const Loop& loop, const Shape& disc)
      : plan_(plan), room_(room), box_(bounds(room.rects)), edges_(edges_of(loop)) {
    for (const TileEdge edge : edges_) {
      const Door* door = find_item(plan.doors, tiles.door(edge.outside()));
      const bool opens = door != nullptr && !is_sealed(door->kind) && touches(*door, room.id);
      const bool bends =
          room.shape == RoomShape::cave || (contains(disc, edge.tile) && !contains(disc, edge.outside()));
      kinds_.push_back(opens ? door->id : bends ? curved : straight);
    }
    if (room.shape == RoomShape::cave) rough_ = roughened(edges_, corner(box_));
  }

  void add_to(RoomOutline& outline) {
    const auto count = static_cast<int>(edges_.size());
    int first = 0;
    while (first < count && continues(first)) ++first;
    if (first == count && room_.shape == RoomShape::cave) {
      for (const PointF point : rough_) add(point);
    } else if (first == count) {
      const PointF top{box_.x + box_.w / 2.0, 1.0 * box_.y};
      add(top);
      for (const PointF point : Ellipse(box_).arc(top, top)) add(point);
    }
    for (int begin = first, end = begin + 1; first < count && begin < first + count; begin = end++) {
      while (continues(end)) ++end;
      stretch(begin, end);
    }
    outline.curves.push_back(std::move(points_));
    outline.doors.push_back(std::move(doors_));
  }

 private:
  // Any other kind of edge is the id of a door.
  static constexpr int straight = 0;
  static constexpr int curved = -1;

  [[nodiscard]] std::size_t place(int edge) const { return (edge + edges_.size()) % edges_.size(); }
  [[nodiscard]] int kind(int edge) const { return kinds_[place(edge)]; }
  [[nodiscard]] TileEdge edge(int at) const { return edges_[place(at)]; }
  [[nodiscard]] bool continues(int at) const {
    return kind(at) == kind(at - 1) && (kind(at) == curved || edge(at).side == edge(at - 1).side);
  }
  [[nodiscard]] bool is_neck(int at) const {
    return kind(at) > 0 && joins_caves(plan_, *find_item(plan_.doors, kind(at)));
  }

  /// Where the stretch before an edge meets the one that begins with it.
  [[nodiscard]] PointF joint(int at) const {
    const PointF corner = edge(at).at(0);
    if (room_.shape != RoomShape::round || (kind(at) != curved && kind(at - 1) != curved)) return corner;
    // An arc goes on until it meets the door's jamb, or the straight wall.
    const int other = kind(at) == curved ? at - 1 : at;
    return Ellipse(box_).crossing(corner, (edge(other).side % 2 == 0) == (kind(other) == straight));
  }

  void add(PointF point, Id door = 0) {
    points_.push_back(point);
    doors_.push_back(door);
  }

  void stretch(int begin, int end) {
    if (is_neck(begin)) {
      // Each cave takes half of the opening.
      const Point out = directions[edge(begin).side];
      if (kind(begin - 1) != curved) add(joint(begin));
      add(moved_by(edge(begin).at(0), out, 0.5), kind(begin));
      add(moved_by(edge(end - 1).at(1), out, 0.5));
      return;
    }
    if (kind(begin) != curved || !is_neck(begin - 1)) add(joint(begin), std::max(0, kind(begin)));
    if (kind(begin) != curved) return;
    if (room_.shape == RoomShape::round) {
      const Curve arc = Ellipse(box_).arc(joint(begin), joint(end));
      // Ends that have passed each other would send it all the way round.
      if (std::ssize(arc) > 12 + 8 * (end - begin)) return;
      for (const PointF point : arc) add(point);
      return;
    }
    // The tip of rock between two doorways.
    if (end - begin == 1 && edge(begin - 1).side == edge(end).side && edge(begin).side == edge(end).side)
      add(edge(begin).at(0.5));
    // Beside a doorway, the rough line was drawn as if the wall went on.
    for (int at = begin; at < end; ++at) {
      if (at > begin || edge(at).side != edge(at - 1).side) add(rough_[2 * place(at)]);
      if (at + 1 < end || edge(at).side != edge(at + 1).side) add(rough_[2 * place(at) + 1]);
    }
  }

  const Plan& plan_;
  const Room& room_;
  Rect box_;
  std::vector<TileEdge> edges_;
  std::vector<int> kinds_;
  Curve rough_;
  Curve points_;
  std::vector<Id> doors_;
};

/// Empty if other floor comes so near that the ellipse might cut into its wall from behind.
Shape disc_of(const Room& room, const OwnerGrid& tiles) {
  if (room.shape != RoomShape::round) return {};
  const Rect box = bounds(room.rects);
  const Shape disc = ellipse_in(box);
  const auto is_free = [&](Point p) { return tiles.room(p) == 0 || tiles.room(p) == room.id; };
  const auto is_clear = [&](Rect r) { return all_tiles(intersection(inflated(r, 1), box), is_free); };
  return std::ranges::all_of(disc, is_clear) ? disc : Shape{};
}

}  // namespace

bool has_shaped_rooms(const Plan& plan) {
  return std::ranges::any_of(plan.rooms, [](const Room& room) { return room.shape != RoomShape::plain; });
}

const RoomOutline& Outlines::of(const Room& room) const {
  const auto [known, fresh] = rooms_.try_emplace(room.id);
  RoomOutline& outline = known->second;
  if (!fresh) return outline;
  const Shape disc = disc_of(room, tiles_);
  for (const Loop& loop : outlines(room.rects, tiles_, room.id))
    Tracer(plan_, tiles_, room, loop, disc).add_to(outline);
  outline.slices = slices_of(outline.curves);
  return outline;
}

bool Outlines::is_neck(const Door& door) const {
  return joins_caves(plan_, door);
}

std::array<PointF, 4> Outlines::doorway(const Door& door) const {
  const int side = side_of(plan_, door);
  const Rect tiles = door_tiles(plan_, door);
  std::array<PointF, 4> corners;
  for (const int end : {0, 1}) {
    // As the doorway's own outline runs, which is against that of the room.
    const int facing = end == 0 ? opposite(side) : side;
    const bool rising = facing < 2;
    PointF from = TileEdge{rising ? corner(tiles) : far_corner(tiles), facing}.at(0);
    PointF to = TileEdge{rising ? far_corner(tiles) : corner(tiles), facing}.at(1);
    const Room* room = find_item(plan_.rooms, door.rooms[end]);
    const RoomOutline none;
    const RoomOutline& outline = room != nullptr && room->shape != RoomShape::plain ? of(*room) : none;
    for (std::size_t i = 0; i < outline.curves.size(); ++i) {
      const auto mouth =
          static_cast<std::size_t>(std::ranges::find(outline.doors[i], door.id) - outline.doors[i].begin());
      if (mouth == outline.doors[i].size()) continue;
      to = outline.curves[i][mouth];
      from = outline.curves[i][(mouth + 1) % outline.curves[i].size()];
    }
    corners[2 * static_cast<std::size_t>(end)] = from;
    corners[2 * static_cast<std::size_t>(end) + 1] = to;
  }
  return corners;
}

std::vector<Curve> Outlines::whole() const {
  std::multimap<std::pair<double, double>, PointF> walls;  // by where each begins
  const auto add = [&](PointF from, PointF to) {
    if (from != to) walls.emplace(std::pair(from.x, from.y), to);
  };
  for (const Room& room : plan_.rooms) {
    const RoomOutline& outline = of(room);
    for (std::size_t i = 0; i < outline.curves.size(); ++i) {
      const Curve& curve = outline.curves[i];
      for (std::size_t point = 0; point < curve.size(); ++point) {
        if (outline.doors[i][point] == 0) add(curve[point], curve[(point + 1) % curve.size()]);
      }
    }
  }
  for (const Door& door : plan_.doors) {
    if (is_sealed(door.kind)) continue;
    const std::array<PointF, 4> corners = doorway(door);
    add(corners[1], corners[2]);
    add(corners[3], corners[0]);
    if (door.rooms[1] == 0) add(corners[2], corners[3]);
  }
  std::vector<Curve> curves;
  while (!walls.empty()) {
    Curve& curve = curves.emplace_back();
    for (auto wall = walls.begin(); wall != walls.end();) {
      curve.push_back({wall->first.first, wall->first.second});
      const PointF end = wall->second;
      walls.erase(wall);
      wall = walls.find({end.x, end.y});
    }
  }
  return curves;
}

}  // namespace warren
