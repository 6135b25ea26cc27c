// The outside is flooded from the map's edge. It stops at solid tiles, and at open ones that lie in a short
// run between two solid tiles, as those of a gap do. The open tiles at which it stops hold the door spots,
// and the largest piece of the rest is the floor.
#include "core/formats/rooms/enclosure.hpp"

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/formats/rooms/words.hpp"
#include "core/geometry/shape.hpp"
#include "core/templates/painting_limits.hpp"

namespace warren::rooms {
namespace {

constexpr int usual_gap = 4;
constexpr int unbounded = 2 * limits::painting_side;

/// For each open tile, the length of its shortest run between two solid tiles, or `unbounded`.
Grid run_lengths(const Grid& solid, Rect box) {
  Grid lengths(box);
  lengths.fill(box, unbounded);
  for (const Point step : {Point{1, 0}, Point{0, 1}}) {
    for_each_tile(box, [&](Point wall) {
      if (solid[wall] == 0) return;
      int length = 0;
      Point end = wall + step;
      for (; box.contains(end) && solid[end] == 0; end = end + step) ++length;
      if (!box.contains(end)) return;
      for (Point at = wall + step; at != end; at = at + step) lengths.set(at, std::min(lengths[at], length));
    });
  }
  return lengths;
}

/// The tiles within the objects that outline the room. It is the whole box if they leave no space for a room.
Grid within_boundary(const DrawnMap& map) {
  Grid within(map.box);
  for (const DrawnLayer& layer : map.layers) {
    for (const DrawnObject& object : layer.objects) {
      if (is_boundary(object)) mark_tiles(object, within);
    }
  }
  const auto is_cramped = [&](Point at) {
    return !all_tiles(inflated(tile_rect(at), 1), [&](Point near) { return within[near] != 0; });
  };
  if (all_tiles(map.box, is_cramped)) within.fill(map.box, 1);
  return within;
}

/// A grid that is 1 around a box, and on the tiles that pass a test and are joined to its edge.
template <class Test>
Grid flooded_from_edge(Rect box, Test passes) {
  Grid reached(inflated(box, 1));
  for_each_tile(reached.box(),
                [&](Point at) { reached.set(at, !box.contains(at) || passes(at) ? unnumbered_tile : 0); });
  flood(reached, corner(reached.box()), 1);
  return reached;
}

class Encloser {
 public:
  Encloser(const DrawnMap& map, const Grid& solid, const Grid& painted, bool may_be_open)
      : box_(map.box),
        solid_(solid),
        painted_(painted),
        within_(within_boundary(map)),
        runs_(run_lengths(solid, box_)) {
    if (!may_be_open) return;
    for_each_tile(box_, [&](Point at) {
      if (painted[at] != 0) runs_.set(at, 0);
    });
  }

  /// No gap is wider than `widest`.
  Enclosure enclose(int widest) {
    outside_ = flooded_from_edge(
        box_, [&](Point at) { return within_[at] == 0 || (solid_[at] == 0 && runs_[at] > widest); });
    const auto is_inner = [&](Point at) { return solid_[at] == 0 && outside_[at] != 1 && !is_rim(at); };
    Enclosure room = largest_piece(is_inner);
    // Where most of the floor is painted, a wide bare patch is a pit. A side view has no painted floor.
    int bare = 0;
    for_each_tile(box_, [&](Point at) { bare += room.has(at) && painted_[at] == 0 ? 1 : 0; });
    if (bare > 0 && 2 * bare < room.area)
      room = largest_piece(
          [&](Point at) { return is_inner(at) && (painted_[at] != 0 || runs_[at] <= usual_gap); });
    find_gaps(room);
    return room;
  }

 private:
  [[nodiscard]] bool is_rim(Point at) const {
    return box_.contains(at) && solid_[at] == 0 && outside_[at] != 1 &&
           std::ranges::any_of(directions, [&](Point step) { return outside_[at + step] == 1; });
  }

  template <class Test>
  [[nodiscard]] Enclosure largest_piece(Test passes) const {
    Grid parts(box_);
    for_each_tile(box_, [&](Point at) { parts.set(at, passes(at) ? unnumbered_tile : 0); });
    std::vector<int> sizes{0};
    for_each_tile(box_, [&](Point at) {
      if (parts[at] == unnumbered_tile) sizes.push_back(flood(parts, at, static_cast<int>(sizes.size())));
    });
    const auto largest = static_cast<int>(std::ranges::max_element(sizes) - sizes.begin());
    Enclosure room{Grid(box_), sizes[largest]};
    for_each_tile(box_, [&](Point at) {
      if (parts[at] == 0) return;
      if (parts[at] == largest) room.floor.set(at, 1);
      if (parts[at] != largest && painted_[at] != 0) ++room.pockets;
    });
    return room;
  }

  void find_gaps(Enclosure& room) const {
    const Grid outer = outer_tiles(room);
    int outline = 0;
    int open = 0;
    for_each_tile(box_, [&](Point at) {
      for (int side = 0; side < 4 && outer[at] == 1; ++side) {
        if (!room.has(at - directions[side])) continue;
        ++outline;
        open += is_rim(at) ? 1 : 0;
      }
      const auto side = is_rim(at) ? room.side_at(at) : std::nullopt;
      if (!side || outside_[at + directions[*side]] != 1) return;
      const Doorway before{at - along_wall(*side), *side};
      auto* gap =
          first_where(room.gaps, [&](const std::vector<Doorway>& run) { return run.back() == before; });
      (gap != nullptr ? *gap : room.gaps.emplace_back()).push_back({at, *side});
    });
    if (outline > 0) room.openness = 100 * open / outline;
  }

  Rect box_;
  const Grid& solid_;
  const Grid& painted_;
  Grid within_;
  Grid runs_;
  Grid outside_;
};

}  // namespace

std::optional<int> Enclosure::side_at(Point wall) const {
  std::optional<int> found;
  for (int side = 0; side < 4 && !has(wall); ++side) {
    if (!has(wall - directions[side])) continue;
    if (found) return std::nullopt;
    found = side;
  }
  return found;
}

Enclosure enclosure(const DrawnMap& map, const Grid& solid, const Grid& painted, bool may_be_open) {
  Encloser encloser(map, solid, painted, may_be_open);
  // Any width of gap would also close off the ground between two wings of the room.
  Enclosure widest = encloser.enclose(limits::painting_side);
  for (const int gap : {usual_gap, 2 * usual_gap}) {
    if (Enclosure room = encloser.enclose(gap); 3 * room.area >= 2 * widest.area) return room;
  }
  return widest;
}

Grid outer_tiles(const Enclosure& room) {
  return flooded_from_edge(room.floor.box(), [&](Point at) { return !room.has(at); });
}

}  // namespace warren::rooms
