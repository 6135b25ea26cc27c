#include <algorithm>

#include <fmt/format.h>

#include "core/geometry/shape.hpp"
#include "core/model/outlines.hpp"
#include "core/model/plan.hpp"
#include "core/model/tile_grid.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

using Wall = std::pair<PointF, PointF>;

double turn(PointF a, PointF b, PointF c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool cross(const Wall& a, const Wall& b) {
  constexpr double nearly = -1e-12;
  return turn(a.first, a.second, b.first) * turn(a.first, a.second, b.second) < nearly &&
         turn(b.first, b.second, a.first) * turn(b.first, b.second, a.second) < nearly;
}

/// The first tile whose middle is on the wrong side of the walls, or place where two walls cross.
std::string outline_fault(const Layout& layout) {
  const TileGrid grid(layout);
  std::vector<Wall> walls;
  for (const Curve& curve : Outlines(layout, grid.owners()).whole()) {
    for (std::size_t i = 0; i < curve.size(); ++i)
      walls.emplace_back(curve[i], curve[(i + 1) % curve.size()]);
  }
  const auto top = [](const Wall& wall) { return std::min(wall.first.y, wall.second.y); };
  std::ranges::sort(walls, {}, top);
  for (std::size_t i = 0; i < walls.size(); ++i) {
    for (std::size_t j = i + 1;
         j < walls.size() && top(walls[j]) < std::max(walls[i].first.y, walls[i].second.y); ++j) {
      if (cross(walls[i], walls[j]))
        return fmt::format("walls cross near {}, {}", walls[i].first.x, walls[i].first.y);
    }
  }
  for (int row = grid.box().y; row < grid.box().bottom(); ++row) {
    const double y = row + 0.5001;
    std::vector<double> hits;
    for (const auto& [a, b] : walls) {
      if ((a.y < y) != (b.y < y)) hits.push_back(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
    }
    for (int x = grid.box().x; x < grid.box().right(); ++x) {
      const bool inside = std::ranges::count_if(hits, [&](double hit) { return hit < x + 0.5; }) % 2 == 1;
      // An ellipse takes in a little of the wall around its floor.
      const bool by_round_room = std::ranges::any_of(layout.rooms, [&](const Room& room) {
        return room.shape == RoomShape::round && bounds(room.rects).contains(Point{x, row});
      });
      if (is_hollow(grid[{x, row}]) ? !inside : inside && !by_round_room)
        return fmt::format("{}, {} is on the wrong side", x, row);
    }
  }
  return "";
}

int count_of(const Layout& layout, RoomShape shape) {
  return static_cast<int>(std::ranges::count(layout.rooms, shape, &Room::shape));
}

}  // namespace

TEST_CASE("Walls of caves and round rooms enclose all floor, and never meet") {
  for (const char* words :
       {"cave", "cave caverns roughness=1", "cave burrows locks=2 rules.secret.dead_end=on",
        "digger tabletop", "digger round_room_chance=1 cave_room_chance=0.5",
        "digger rooms-only round_room_chance=1 cave_room_chance=0.5",
        "flow round_room_chance=1 cave_room_chance=0.5"}) {
    for (int seed = 1; seed <= seeds_to_try(15); ++seed) {
      INFO(words << " " << seed);
      const Layout layout = generate(recipe(words, seed));
      REQUIRE(level_fault(layout) == "");
      REQUIRE(outline_fault(layout) == "");
    }
  }
}

TEST_CASE("A cave has no doors, specks or slivers") {
  for (int seed = 1; seed <= seeds_to_try(30); ++seed) {
    INFO(seed);
    const Layout layout = generate(recipe("cave roughness=1", seed));
    CHECK(count_of(layout, RoomShape::cave) == std::ssize(layout.rooms));
    CHECK(std::ranges::count(layout.doors, DoorKind::open, &Door::kind) == std::ssize(layout.doors));
    const TileGrid grid(layout);
    int faults = 0;
    for_each_tile(grid.box(), [&](Point p) {
      const auto open =
          std::ranges::count_if(directions, [&](Point step) { return is_hollow(grid[p + step]); });
      faults += (is_hollow(grid[p]) ? open < 2 : open == 4) ? 1 : 0;
    });
    CHECK(faults == 0);
  }
}

TEST_CASE("A stream is in one piece, and moves no wall") {
  for (int seed = 1; seed <= 10; ++seed) {
    const Layout wet = generate(recipe("cave pools=0 stream=1", seed));
    CHECK(wet.rooms == generate(recipe("cave pools=0", seed)).rooms);
    Shape water;
    for (const Marker& marker : wet.markers) water.push_back(tile_rect(marker.at));
    const Shape on_floor = water;
    for (const Door& door : wet.doors) {
      if (overlap(on_floor, ahead(door_tiles(wet, door), side_of(wet, door))))
        water.push_back(door_tiles(wet, door));
    }
    CHECK(pieces(water).size() == 1);
  }
}

TEST_CASE("A node's shape is its room's, and shapes last through a file") {
  Recipe shaped = recipe("flow");
  shaped.flow.nodes[0].shape = RoomShape::round;
  shaped.flow.nodes[1].shape = RoomShape::cave;
  const Layout layout = generate(shaped);
  for (const Room& room : layout.rooms) {
    if (room.node == shaped.flow.nodes[0].id) CHECK(room.shape == RoomShape::round);
  }
  CHECK(count_of(layout, RoomShape::round) == 1);
  CHECK(count_of(layout, RoomShape::cave) >= 1);
  CHECK(parse_layout(format_layout(layout)) == layout);
}

TEST_CASE("A box that is made round keeps its doors") {
  const Layout before = generate(recipe("digger shaped_room_chance=0"));
  for (const Room& room : before.rooms) {
    const Layout after = set_room_shape(before, room.id, RoomShape::round).layout;
    INFO(room.id);
    CHECK(after.doors == before.doors);
    CHECK(level_fault(after) == "");
    CHECK(outline_fault(after) == "");
  }
}

}  // namespace warren::test
