#include "core/generate/carving/carve.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/generate/carving/rock.hpp"
#include "core/geometry/shape.hpp"
#include "warren/geometry.hpp"

namespace warren {
namespace {

using carving::Rock;

constexpr int reach = 3;       // how far a cave may spread beyond the built floor
constexpr int arena_side = 5;  // of the square in a chamber that stays open, to fight in

class Carver {
 public:
  Carver(Draft& draft, const Room& room, const std::vector<Threshold>& thresholds, RockFace face,
         Random& random)
      : room_(room),
        thresholds_(thresholds),
        face_(face),
        random_(random),
        box_(bounds(room.rects)),
        passage_(draft.passage()),
        rock_(inflated(box_, reach)) {
    const auto& ground = draft.context().bounds;
    const bool permitted = draft.permits(rock_.box());
    const bool anywhere = permitted && (!ground || ground->contains(inflated(rock_.box(), 1)));
    rock_.forbid_near_others(draft.tiles(), room.id);
    for_each_tile(anywhere ? Rect{} : rock_.box(), [&](Point p) {
      if ((ground && !inflated(*ground, -1).contains(p)) || (!permitted && !draft.permits(tile_rect(p))))
        rock_.forbid(tile_rect(p));
    });

    for (const Rect r : room.rects) rock_.allow(r);
  }

  Shape run() && {
    const bool box = is_one_rect(room_.rects);
    if (room_.kind == RoomKind::room && box && std::min(box_.w, box_.h) >= passage_) {
      chamber();
    } else if (box && thresholds_.size() > 1 && std::min(box_.w, box_.h) > area({thresholds_[0].tiles})) {
      ways_to(middle(box_));
    } else if (!box || !winding_tunnel()) {
      for (const Rect r : room_.rects) {
        rock_.keep_open(r);
        for_each_tile(r, [&](Point p) { fray(tile_rect(p)); });
      }
    }
    for (const Threshold& threshold : thresholds_) rock_.keep_open(threshold.tiles);
    rock_.weather(room_.kind == RoomKind::room ? face_.roughness : 0, random_);
    return std::move(rock_).floor(std::max(2, passage_));
  }

  Shape rework(RockFace had) && {
    for (const Rect r : room_.rects) rock_.dig(r);
    keep_ways_open();
    // A chamber's floor is its hollow, and about as much again for its ways and lobes as the least hollow.
    const auto extent = [](RockFace face) {
      return hollow_percent(face) * hollow_percent(face) + hollow_percent({0}) * hollow_percent({0});
    };
    const auto tiles = static_cast<int>(area(room_.rects) * extent(face_) / extent(had));
    for (int smoother = had.roughness; smoother > face_.roughness; smoother -= 25) rock_.smooth();
    rock_.resize(tiles, random_);
    if (face_.roughness > had.roughness) rock_.weather(face_.roughness, random_);
    return std::move(rock_).floor(std::max(2, passage_));
  }

 private:
  /// How much of its box's breadth a chamber's hollow takes.
  static int hollow_percent(RockFace face) { return 50 + face.openness * 45 / 100; }

  /// Keeps a shortest way over the present floor from each threshold to the middle.
  void keep_ways_open() {
    const Point heart = nearest_tile(room_.rects, middle(box_));
    const Grid steps = steps_to(room_.rects, heart);
    const auto keep = [&](Point at) {
      for_each_tile(inflated(tile_rect(at), passage_), [&](Point p) {
        if (steps[p] > 0 && (passage_ > 1 || manhattan(p, at) <= 1)) rock_.keep_open(tile_rect(p));
      });
    };
    keep(heart);
    for (const Threshold& threshold : thresholds_) {
      rock_.keep_open(threshold.tiles);
      for (Point at = middle(threshold.tiles); steps[at] > 1;) {
        keep(at);
        at = at + *first_where(directions, [&](Point step) { return steps[at + step] == steps[at] - 1; });
      }
    }
  }

  /// Widens a way by a tile here and there.
  void fray(Rect way) {
    if (random_.below(100) < 30 + face_.openness / 2) {
      const Point by{random_.below(2), random_.below(2)};
      rock_.dig({way.x - by.x, way.y - by.y, way.w + 1, way.h + 1});
    }
  }

  /// A hollow with lobes, somewhere in the box, and a way to it from each door.
  void chamber() {
    const int percent = hollow_percent(face_);
    const auto hollow_side = [&](int side) {
      return std::max(std::clamp(side, 3, arena_side + 2), side * percent / 100);
    };
    const Point size{hollow_side(box_.w), hollow_side(box_.h)};
    const int x = box_.x + random_.below(std::max(1, box_.w - size.x + 1));
    const Rect hollow{x, box_.y + random_.below(std::max(1, box_.h - size.y + 1)), size.x, size.y};
    rock_.dig_ellipse(hollow);
    for (int lobes = 3 + (size.x + size.y) / 6; lobes > 0; --lobes) {
      const int w = std::max(3, size.x * random_.within({35, 65}) / 100);
      const int h = std::max(3, size.y * random_.within({35, 65}) / 100);
      const int side = random_.below(4);
      const Rect rim = edge(inflated(hollow, -random_.below(2)), side);
      const int along = random_.within({15, 85});
      rock_.dig_ellipse({rim.x + rim.w * along / 100 - w / 2, rim.y + rim.h * along / 100 - h / 2, w, h});
    }
    const int arena = std::min({arena_side, size.x - 2, size.y - 2});
    rock_.keep_open(
        intersection(box_, {hollow.x + (size.x - arena) / 2, hollow.y + (size.y - arena) / 2, arena, arena}));
    ways_to(middle(hollow));
  }

  /// Digs a wandering way from each door to one place in the box.
  void ways_to(Point goal) {
    const int width = std::min({std::max(2, passage_), box_.w, box_.h});
    const Rect places{box_.x, box_.y, box_.w - width + 1, box_.h - width + 1};
    const Point heart = clamped(goal - Point{width / 2, width / 2}, places);
    rock_.keep_open({heart.x, heart.y, width, width});
    for (const auto& [tiles, side] : thresholds_) {
      rock_.dig(enclosing(tiles, shifted(tiles, directions[opposite(side)])));
      for (Point at = clamped(corner(tiles), places); at != heart;) {
        rock_.keep_open({at.x, at.y, width, width});
        fray({at.x, at.y, width, width});
        const Point left = heart - at;
        const bool across = random_.below(manhattan(left, {})) < std::abs(left.x);
        at = at + (across ? Point{left.x < 0 ? -1 : 1, 0} : Point{0, left.y < 0 ? -1 : 1});
      }
    }
  }

  /// For a straight corridor with a door at each end. It swings aside where there is earth for that.
  bool winding_tunnel() {
    if (thresholds_.size() != 2 || thresholds_[0].side != opposite(thresholds_[1].side)) return false;
    const int side = thresholds_[0].side;
    const int length = side % 2 == 0 ? box_.h : box_.w;
    const Point aside = turned(directions[side]) * (random_.below(2) == 0 ? 1 : -1);
    const int bends = length >= 11 ? 2 : 1;
    const int stretch = (length - 1) / bends;
    const int depth = std::max(2, passage_);
    Shape way;
    for (int step = 0; step < length; ++step) {
      const int part = stretch > 0 ? step % stretch : 0;
      const int swing = step >= stretch * bends
                            ? 0
                            : std::min(reach - 1, (std::min(part, stretch - part) - depth + 2) * 2 / 3);
      const Rect row = shifted(edge(box_, side), directions[opposite(side)] * step +
                                                     aside * (step < stretch ? 1 : -1) * std::max(0, swing));
      // Rows overlap, so that the way is as wide round a bend as elsewhere.
      way.push_back(step + depth <= length
                        ? enclosing(row, shifted(row, directions[opposite(side)] * (depth - 1)))
                        : row);
    }
    if (!std::ranges::all_of(way, [&](Rect r) { return rock_.allows(r); })) return false;
    for (const Rect r : way) {
      rock_.keep_open(r);
      fray(r);
    }
    return true;
  }

  const Room& room_;
  const std::vector<Threshold>& thresholds_;
  RockFace face_;
  Random& random_;
  Rect box_;
  int passage_;
  Rock rock_;
};

}  // namespace

Shape carve_cave(Draft& draft, const Room& room, const std::vector<Threshold>& thresholds, RockFace face,
                 Random& random) {
  return Carver(draft, room, thresholds, face, random).run();
}

Shape rework_cave(Draft& draft, const Room& room, const std::vector<Threshold>& thresholds, RockFace had,
                  RockFace face, Random& random) {
  return Carver(draft, room, thresholds, face, random).rework(had);
}

}  // namespace warren
