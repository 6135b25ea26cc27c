#include "core/model/tile_grid.hpp"

#include <set>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {

TileGrid::TileGrid(const Plan& plan)
    : owners_(plan),
      box_(plan.rooms.empty() ? Rect{} : inflated(floor_bounds(plan), 1)),
      tiles_(static_cast<std::size_t>(box_.w) * box_.h, Tile::earth) {
  for_each_tile(box_, [&](Point p) {
    if (const Door* door = find_item(plan.doors, owners_.door(p)))
      tiles_[place(p)] = door->secret ? Tile::secret : tile_of(door->kind);
    const Room* room = find_item(plan.rooms, owners_.room(p));
    if (room == nullptr) return;
    for_each_tile(inflated(tile_rect(p), 1), [&](Point near) {
      if (Tile& tile = tiles_[place(near)]; tile == Tile::earth) tile = Tile::wall;
    });
    tiles_[place(p)] = room->kind == RoomKind::room ? Tile::floor : Tile::corridor;
  });
}

TileMap tile_map(const Plan& plan) {
  const TileGrid grid(plan);
  TileMap map{grid.box()};
  for_each_tile(map.box, [&](Point p) {
    map.tiles.push_back(grid[p]);
    map.rooms.push_back(grid.owners().room(p));
  });
  return map;
}

std::vector<Loop> outlines(const Shape& search, const std::function<bool(Point)>& inside) {
  constexpr int east = 1;
  // Where the edge of a tile that is walked in each direction ends.
  constexpr std::array<Point, 4> edge_end{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  std::vector<Loop> loops;
  std::set<std::pair<int, int>> traced;  // tiles whose top edge is part of a loop
  const auto trace = [&](Point first) {
    if (!inside(first) || inside(first - Point{0, 1}) || traced.contains({first.y, first.x})) return;
    Loop& loop = loops.emplace_back();
    Point tile = first;
    int heading = east;
    do {
      if (heading == east) traced.emplace(tile.y, tile.x);
      const int left = (heading + 3) % 4;
      const Point ahead = tile + directions[heading];
      if (inside(ahead) && !inside(ahead + directions[left])) {
        tile = ahead;
        continue;
      }
      loop.push_back(tile + edge_end[heading]);
      tile = inside(ahead) ? ahead + directions[left] : tile;
      heading = inside(ahead) ? left : (heading + 1) % 4;
    } while (tile != first || heading != east);
  };
  for (const Rect r : search) for_each_tile(r, trace);
  return loops;
}

std::vector<Loop> outlines(const Shape& shape, const OwnerGrid& owners, Id room) {
  Shape tops = normalized(shape);
  for (Rect& r : tops) r.h = 1;
  return outlines(tops, [&](Point p) { return owners.room(p) == room; });
}

std::vector<Loop> outlines(const TileGrid& tile_grid) {
  return outlines({tile_grid.box()}, [&](Point p) { return is_hollow(tile_grid[p]); });
}

}  // namespace warren
