#include "core/model/walkable_floor.hpp"

#include <algorithm>
#include <set>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {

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
    const int across = runs_down(plan, door) ? 1 : 2;
    for (const Id room : door.rooms) {
      const int node = index_of(plan.rooms, room);
      if (node < 0) continue;
      const int inward = contains(all[node].floor, door.at + directions[across]) ? across : opposite(across);
      all[node].thresholds.push_back({ahead(tiles, inward), opposite(inward)});
    }
  }
  return all;
}

WalkableFloor::WalkableFloor(const Interior& interior) : parts_(bounds(interior.floor)) {
  for (const Rect r : interior.floor) parts_.fill(r, unnumbered_tile);
  std::vector<Shape> needs;
  needs.reserve(interior.thresholds.size());
  for (const Threshold& door : interior.thresholds) needs.push_back({door.tiles});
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
    if (parts_[p] == unnumbered_tile)
      merits.emplace_back(0, flood(parts_, p, static_cast<int>(merits.size())));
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

Threshold threshold_of(const Plan& plan, const Door& door, Id room) {
  const int side = door.rooms[0] == room ? side_of(plan, door) : opposite(side_of(plan, door));
  return {ahead(door_tiles(plan, door), opposite(side)), side};
}

std::vector<Threshold> thresholds_of(const Plan& plan, Id room) {
  std::vector<Threshold> thresholds;
  for (const Door& door : plan.doors) {
    if (touches(door, room)) thresholds.push_back(threshold_of(plan, door, room));
  }
  return thresholds;
}

Shape with_ways_in(Shape floor, Rect box, const std::vector<Threshold>& thresholds) {
  const Shape body = floor;
  for (const auto& [tiles, side] : thresholds) {
    for (Rect row = tiles; box.contains(row) && !subtracted({row}, body).empty();
         row = shifted(row, directions[opposite(side)])) {
      floor.push_back(row);
      if (overlap(body, row) && !overlap(body, ahead(row, opposite(side)))) break;
    }
  }
  return normalized(floor);
}

}  // namespace warren
