#include "core/generate/carving/built_shapes.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/geometry/shape.hpp"

namespace warren {
namespace {

enum class Outline { apse, chancel, alcoves, cross, cut_corners, cut_far_corners };

/// A box as it is seen from one of its walls.
struct Nave {
  Rect box;
  int entrance;  ///< a side
  int passage;
  int breadth = entrance % 2 == 0 ? box.w : box.h;
  int depth = entrance % 2 == 0 ? box.h : box.w;

  [[nodiscard]] bool suits(Outline outline) const {
    const int least = std::max(3, passage + 2);  // of the narrowest part
    switch (outline) {
      case Outline::apse:
      case Outline::cross:
        return std::min(breadth, depth) >= least + 4;
      case Outline::chancel:
      case Outline::alcoves:
        return breadth >= least + 4 && depth >= least + 2;
      default:
        return std::min(breadth, depth) >= least + 2;
    }
  }

  /// The tiles that an outline takes off each end of a row. Rows count from the entrance.
  [[nodiscard]] int inset(Outline outline, int row) const {
    const int from_far_wall = depth - 1 - row;
    const int from_end = std::min(row, from_far_wall);
    const bool large = std::min(breadth, depth) >= passage + 8;
    switch (outline) {
      case Outline::apse:
        if (large) return from_far_wall == 0 ? 3 : from_far_wall < 3 ? 2 : 0;
        return std::max(0, 2 - from_far_wall);
      case Outline::chancel:
        return from_far_wall < (depth >= 7 ? 2 : 1) ? (breadth >= passage + 10 ? 3 : 2) : 0;
      case Outline::alcoves: {
        // One alcove is in the middle of the wall, where a door is most likely.
        const int place = (std::abs(row - from_far_wall) + passage - 1) / 2;
        return from_end == 0 || place % (passage + 1) == passage ? 1 : 0;
      }
      case Outline::cross:
        return from_end < 2 ? 2 : 0;
      case Outline::cut_corners:
        return std::max(0, (large ? 2 : 1) - from_end);
      default:
        return from_far_wall == 0 ? 1 : 0;
    }
  }

  [[nodiscard]] bool is_floor(Outline outline, Point p) const {
    const Point off = p - corner(box);
    const int across = entrance % 2 == 0 ? off.x : off.y;
    const int row = std::array{off.y, box.w - 1 - off.x, box.h - 1 - off.y, off.x}[entrance];
    return box.contains(p) && std::min(across, breadth - 1 - across) >= inset(outline, row);
  }

  /// Whether a door keeps its floor, and has wall to both sides or, in an alcove, to neither.
  [[nodiscard]] bool admits(Outline outline, const Threshold& in) const {
    const Rect beside = with_side_walls(in.tiles, in.side);
    return all_tiles(in.tiles, [&](Point p) { return is_floor(outline, p); }) &&
           (!box.contains(beside) ||
            is_floor(outline, corner(beside)) == is_floor(outline, far_corner(beside)));
  }

  [[nodiscard]] Shape floor(Outline outline) const {
    Shape strips;
    strips.reserve(depth);
    const Rect wall = edge(box, entrance);
    for (int first = 0, end = 1; first < depth; first = end++) {
      const int cut = inset(outline, first);
      while (end < depth && inset(outline, end) == cut) ++end;
      const Rect whole = enclosing(shifted(wall, directions[entrance] * -first),
                                   shifted(wall, directions[entrance] * (1 - end)));
      const Point by = along_wall(entrance) * cut;
      strips.push_back(intersection(shifted(whole, by), shifted(whole, by * -1)));
    }
    return normalized(strips);
  }
};

}  // namespace

Shape built_shape(Rect box, const std::vector<Threshold>& thresholds, int passage, Random dice) {
  using enum Outline;
  const int entrance = thresholds.empty() ? 2 : thresholds[0].side;
  const bool has_side_doors =
      std::ranges::any_of(thresholds, [&](const Threshold& in) { return (in.side + entrance) % 2 == 1; });
  const auto tried = [&](Outline outline, int side) {
    const Nave nave{box, side % 4, passage};
    const auto admitted = [&](const Threshold& in) { return nave.admits(outline, in); };
    return nave.suits(outline) && std::ranges::all_of(thresholds, admitted) ? nave.floor(outline) : Shape();
  };
  std::array outlines{apse, apse, apse, apse, chancel, alcoves, cross, cut_corners};
  dice.shuffle(outlines);
  for (const Outline outline : outlines) {
    if (has_side_doors && (outline == apse || outline == chancel)) continue;
    // Alcoves line the long walls.
    const int side = outline != alcoves || box.w == box.h ? entrance : box.w > box.h ? 1 : 0;
    if (Shape floor = tried(outline, side); !floor.empty()) return floor;
  }
  // Doors near the corners may leave only one end of the room free. Cutting that end shortens the side walls,
  // and a door in the middle of one of them would no longer be.
  const auto has_middle_door_beside = [&](int side) {
    return std::ranges::any_of(thresholds, [&](const Threshold& in) {
      const Point off = corner(in.tiles) + far_corner(in.tiles) - corner(box) - far_corner(box);
      return (in.side + side) % 2 == 1 && (in.side % 2 == 0 ? off.x : off.y) == 0;
    });
  };
  for (const Outline outline : {apse, cut_far_corners}) {
    for (const int turn : {0, 2, 1, 3}) {
      if (has_middle_door_beside(entrance + turn)) continue;
      if (Shape floor = tried(outline, entrance + turn); !floor.empty()) return floor;
    }
  }
  return {};
}

}  // namespace warren
