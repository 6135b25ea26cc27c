#include "core/model/walkable_floor.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/model/honour.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"

namespace warren {

bool blocks_way(const Marker& marker) {
  return fixture_of(marker).blocks;
}

bool is_goal(const Marker& marker) {
  return fixture_of(marker).goal;
}

Fixture fixture_of(const Marker& marker) {
  const MarkerFacts facts = marker_facts(marker.kind);
  const bool blocks = marker.blocks || facts.blocks == MarkerFacts::always;
  return {marker.at, blocks, facts.goal || !marker.gives.empty(), !blocks && (facts.flat || facts.terrain)};
}

void add_fixtures(std::vector<Fixture>& fixtures, const Marker& marker) {
  Fixture fixture = fixture_of(marker);
  for_each_tile(marker.footprint(), [&](Point tile) {
    fixture.at = tile;
    fixtures.push_back(fixture);
  });
}

std::vector<Fixture> fixtures_of(const std::vector<Marker>& markers) {
  std::vector<Fixture> fixtures;
  for (const Marker& marker : markers) add_fixtures(fixtures, marker);
  return fixtures;
}

WalkableFloor::WalkableFloor(const Interior& interior) : parts_(bounds(interior.floor)) {
  for (const Rect r : interior.floor) parts_.fill(r, unnumbered_tile);
  for (const Fixture fixture : interior.fixtures) {
    if (fixture.blocks && parts_.box().contains(fixture.at)) block(fixture.at);
  }
  struct Stretch {
    int needs_met = 0;
    int size = 0;
    int last_need = 0;
  };
  std::vector<Stretch> stretches(1);
  for_each_tile(parts_.box(), [&](Point p) {
    if (*parts_.row(p) == unnumbered_tile)
      stretches.push_back({0, flood(parts_, p, static_cast<int>(stretches.size()))});
  });
  int needs = 0;
  const auto need = [&](Rect one, Rect other = {}) {
    ++needs;
    for (const Rect r : {one, other}) {
      for_each_tile(r, [&](Point p) {
        Stretch& stretch = stretches[parts_[p]];
        if (parts_[p] != 0 && std::exchange(stretch.last_need, needs) != needs) ++stretch.needs_met;
      });
    }
  };
  for (const Threshold& door : interior.thresholds) need(door.tiles);
  for (const auto [at, blocks, goal, flat] : interior.fixtures) {
    // A goal that blocks the way is used from a tile beside it.
    if (goal) blocks ? need({at.x - 1, at.y, 3, 1}, {at.x, at.y - 1, 1, 3}) : need(tile_rect(at));
  }
  const auto merit = [](const Stretch& stretch) { return std::pair(stretch.needs_met, stretch.size); };
  main_ = static_cast<int>(std::ranges::max_element(stretches, {}, merit) - stretches.begin());
  unblocked_ = interior.thresholds.empty() || stretches[main_].needs_met == needs;
}

bool WalkableFloor::can_spare(Point tile) const {
  // Going round the tile, its open sides must all lie on one unbroken arc of open tiles.
  int arcs = 0;
  int open_sides = 0;
  for (const Point side : directions) {
    if (!reached(tile + side)) continue;
    ++open_sides;
    if (!reached(tile + side + turned(side)) || !reached(tile + turned(side))) ++arcs;
  }
  return open_sides > 0 && arcs <= 1;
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

Point key_tile(const Interior& room, std::optional<Point> wish) {
  const WalkableFloor walkable(room);
  const Honour honour(room, 1);
  std::vector<Point> tiles;
  for (const Rect r : normalized(room.floor)) for_each_tile(r, [&](Point p) { tiles.push_back(p); });
  return std::ranges::min(tiles, {}, [&](Point p) {
    return std::tuple(!walkable.reached(p), std::ranges::count(room.fixtures, p, &Fixture::at),
                      wish ? manhattan(p, *wish) : honour.rank(p));
  });
}

Grid steps_to(const Shape& floor, Point goal) {
  Grid steps(bounds(floor));
  for (const Rect r : floor) steps.fill(r, -1);
  steps.set(goal, 1);
  std::vector<Point> reached{goal};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Point step : directions) {
      if (const Point p = reached[i] + step; steps[p] < 0) {
        steps.set(p, steps[reached[i]] + 1);
        reached.push_back(p);
      }
    }
  }
  return steps;
}

}  // namespace warren
