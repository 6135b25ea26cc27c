#include "core/templates/spots.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

using TileSet = std::set<std::pair<int, int>>;

/// The doors that a spot can be part of: those on spots alone, or else those that have it nearest the middle.
std::vector<Rect> doors_around(Doorway spot, const TileSet& spots, const Shape& floor,
                               const Clearance& clearance, int width) {
  std::map<int, std::vector<Rect>> by_fault;
  for (int before = 0; before < width; ++before) {
    const Rect door = wall_span(spot.at - along_wall(spot.side) * before, spot.side, width);
    // The body also fits in the room's other doorways, but a new door needs floor behind it.
    const Rect body = ahead(door, opposite(spot.side), width);
    if (clearance.stretch(body) == 0 || !all_tiles(body, [&](Point p) { return contains(floor, p); }) ||
        overlap(floor, enclosing(with_side_walls(door, spot.side), ahead(door, spot.side))))
      continue;
    const bool painted = all_tiles(door, [&](Point p) { return spots.contains({p.x, p.y}); });
    by_fault[painted ? -1 : std::abs(2 * before - width + 1)].push_back(door);
  }
  return by_fault.empty() ? std::vector<Rect>() : by_fault.begin()->second;
}

}  // namespace

std::optional<int> side_of(const Shape& floor, Point wall) {
  std::optional<int> found;
  if (contains(floor, wall)) return found;
  for (int side = 0; side < 4; ++side) {
    if (!contains(floor, wall - directions[side])) continue;
    if (found) return std::nullopt;
    found = side;
  }
  return found;
}

std::vector<Doorway> doorways_at(const Shape& floor, const std::vector<Point>& tiles) {
  std::vector<Doorway> doorways;
  for (const Point tile : tiles) {
    if (const auto side = side_of(floor, tile)) doorways.push_back({tile, *side});
  }
  return doorways;
}

std::vector<Doorway> widened(const Interior& interior, const std::vector<Doorway>& spots, int width) {
  if (width == 1) return spots;
  const Clearance clearance(interior, width);
  TileSet painted;
  for (const Doorway spot : spots) painted.emplace(spot.at.x, spot.at.y);
  std::map<int, std::vector<Doorway>> by_stretch;
  TileSet taken;
  for (const Doorway spot : spots) {
    for (const Rect door : doors_around(spot, painted, interior.floor, clearance, width)) {
      std::vector<Doorway>& tiles = by_stretch[clearance.stretch(ahead(door, opposite(spot.side), width))];
      for_each_tile(door, [&](Point p) {
        if (taken.emplace(p.x, p.y).second) tiles.push_back({p, spot.side});
      });
    }
  }
  if (clearance.entered() != 0 || by_stretch.empty()) return by_stretch[clearance.entered()];
  // With no door yet, the best stretch is the one with the keys and chests, and then with the most wall.
  const auto merit = [&](const auto& entry) {
    const auto on_stretch = [&](Fixture fixture) {
      const Rect places{fixture.at.x - width, fixture.at.y - width, width + 2, width + 2};
      return fixture.goal &&
             !all_tiles(places, [&](Point p) { return clearance.stretch(tile_rect(p)) != entry.first; });
    };
    return std::pair(std::ranges::count_if(interior.fixtures, on_stretch), entry.second.size());
  };
  return std::ranges::max_element(by_stretch, {}, merit)->second;
}

bool on_spots(const std::vector<Doorway>& spots, Rect door) {
  return all_tiles(door, [&](Point p) { return has_item(spots, p, &Doorway::at); });
}

Rect door_on(const std::vector<Doorway>& spots, Doorway spot, int width) {
  Rect door = wall_span(spot.at, spot.side, width);
  for (int before = 1; before < width && !on_spots(spots, door); ++before)
    door = shifted(door, directions[spot.side % 2 == 0 ? 3 : 0]);
  return door;
}

std::vector<Point> door_spots(const Layout& layout, const Room& room) {
  std::vector<Doorway> spots = doorways_at(room.rects, room.spots);
  if (const auto stamp = spots.empty() ? stamp_of(layout, room) : std::nullopt) spots = stamp->spots;
  return transformed(spots, &Doorway::at);
}

}  // namespace warren
