#include "core/model/walkable_floor.hpp"

#include <algorithm>
#include <set>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr int unnumbered = -1;

/// Gives the stretch's size.
int flood(Grid& parts, Point from, int number) {
  int size = 0;
  *parts.row(from) = number;
  for (std::vector<Point> stack{from}; !stack.empty(); ++size) {
    const Point here = stack.back();
    stack.pop_back();
    for (const Point step : directions) {
      if (parts[here + step] != unnumbered) continue;
      *parts.row(here + step) = number;
      stack.push_back(here + step);
    }
  }
  return size;
}

}  // namespace

bool blocks_way(const Marker& marker) {
  return marker.blocks || marker.kind == "rock" || marker.kind == "pit";
}

bool is_goal(const Marker& marker) {
  return marker.kind == key_marker || marker.kind == "chest";
}

std::vector<Interior> interiors(const Plan& plan, const std::vector<int>& homes) {
  std::vector<Interior> all(plan.rooms.size());
  for (std::size_t node = 0; node < all.size(); ++node) all[node].floor = plan.rooms[node].rects;
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] >= 0) all[homes[i]].markers.push_back(plan.markers[i]);
  }
  for (const Door& door : plan.doors) {
    if (!passable(door.kind)) continue;
    const Rect tiles = door_tiles(plan, door);
    const Point across = runs_down(plan, door) ? Point{1, 0} : Point{0, 1};
    for (const Id room : door.rooms) {
      const int node = index_of(plan.rooms, room);
      if (node < 0) continue;
      const Point inward = contains(all[node].floor, door.at + across) ? across : across * -1;
      all[node].thresholds.push_back({shifted(tiles, inward)});
    }
  }
  return all;
}

WalkableFloor::WalkableFloor(const Interior& interior) : parts_(bounds(interior.floor)) {
  for (const Rect r : interior.floor) parts_.fill(r, unnumbered);
  std::vector<Shape> needs = interior.thresholds;
  for (const Marker& marker : interior.markers) {
    const Rect tile = tile_rect(marker.at);
    if (blocks_way(marker) && parts_.box().contains(tile)) block(marker.at);
    if (!is_goal(marker)) continue;
    // One that blocks the way itself is used from beside it.
    needs.push_back(blocks_way(marker) ? Shape{{tile.x - 1, tile.y, 3, 1}, {tile.x, tile.y - 1, 1, 3}}
                                       : Shape{tile});
  }
  std::vector<std::pair<std::size_t, int>> merits(1);  // by stretch: the needs that it meets, and its size
  for_each_tile(parts_.box(), [&](Point p) {
    if (parts_[p] == unnumbered) merits.emplace_back(0, flood(parts_, p, static_cast<int>(merits.size())));
  });
  for (const Shape& need : needs) {
    std::set<int> met;
    for (const Rect r : need) for_each_tile(r, [&](Point p) { met.insert(parts_[p]); });
    met.erase(0);
    for (const int part : met) ++merits[part].first;
  }
  main_ = static_cast<int>(std::ranges::max_element(merits) - merits.begin());
  unblocked_ = interior.thresholds.empty() || merits[main_].first == needs.size();
}

bool WalkableFloor::can_spare(Point tile) const {
  // Going round the tile, its open sides must all lie on one unbroken run of open tiles.
  int runs = 0;
  int open_sides = 0;
  for (const Point side : directions) {
    if (!reached(tile + side)) continue;
    ++open_sides;
    if (!reached(tile + side + turned(side)) || !reached(tile + turned(side))) ++runs;
  }
  return open_sides > 0 && runs <= 1;
}

}  // namespace warren
