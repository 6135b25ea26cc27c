#pragma once

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "core/geometry/shape.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {

/// Where a key goes: the tile nearest to `wish` that is free and can be walked to. With no wish it goes near
/// a corner, clear of the room's number.
inline Point key_tile(const Interior& room, std::optional<Point> wish = std::nullopt) {
  const WalkableFloor walkable(room);
  const Rect box = bounds(room.floor);
  const Point ideal = wish.value_or(Point{box.x + 1, box.bottom() - 2});
  std::vector<Point> tiles;
  for (const Rect r : normalized(room.floor)) for_each_tile(r, [&](Point p) { tiles.push_back(p); });
  return std::ranges::min(tiles, {}, [&](Point p) {
    return std::tuple(!walkable.reached(p), std::ranges::count(room.fixtures, p, &Fixture::at),
                      manhattan(p, ideal));
  });
}

}  // namespace warren
