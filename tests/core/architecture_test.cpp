// The figures that tell a level that looks built from one that looks scattered.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/nudging.hpp"
#include "tests/support/soundness.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

struct Share {
  int some = 0;
  int all = 0;

  void count(bool holds) {
    some += holds ? 1 : 0;
    ++all;
  }
  [[nodiscard]] int percent() const { return 100 * some / std::max(1, all); }
};

template <class Test>
int percent_of_levels(const std::string& words, Test test) {
  Share levels;
  for (int seed = 1; seed <= 40; ++seed) levels.count(test(generate(recipe(words, seed))));
  return levels.percent();
}

template <class Test>
int percent_of_rooms(const std::string& words, Test test) {
  Share rooms;
  for (int seed = 1; seed <= 40; ++seed) {
    const Layout layout = generate(recipe(words, seed));
    for (const Room& room : layout.rooms) {
      if (room.kind == RoomKind::room) rooms.count(test(layout, room));
    }
  }
  return rooms.percent();
}

/// The tiles of straight wall beside a door, in one direction.
int wall_beside(const Shape& floor, Point threshold, int side, Point step) {
  int length = 0;
  for (Point p = threshold + step; contains(floor, p) && !contains(floor, p + directions[side]); p = p + step)
    ++length;
  return length;
}

struct DoorFigures {
  Share centred;
  Share in_a_corner;
  Share airlocks;

  void add(const Layout& layout, const Room& room) {
    if (room.kind == RoomKind::corridor) {
      const auto shuts = [&](const Door& door) {
        return touches(door, room.id) && door.kind != DoorKind::open;
      };
      if (area(room.rects) <= 4) airlocks.count(std::ranges::count_if(layout.doors, shuts) >= 2);
    } else if (room.shape == RoomShape::plain) {
      for (const auto& [tiles, side] : thresholds_of(layout, room.id)) {
        const int before = wall_beside(room.rects, corner(tiles), side, along_wall(side) * -1);
        const int after = wall_beside(room.rects, far_corner(tiles), side, along_wall(side));
        centred.count(before == after);
        in_a_corner.count(before != after && std::min(before, after) == 0);
      }
    }
  }
};

bool is_shaped_room(const Room& room) {
  return room.shape == RoomShape::plain && area(room.rects) != area({bounds(room.rects)});
}

bool has_a_twin(const Layout& layout, const Room& room) {
  const Rect own = bounds(room.rects);
  return std::ranges::any_of(layout.rooms, [&](const Room& other) {
    const Rect box = bounds(other.rects);
    return other.id != room.id && box.w == own.w && box.h == own.h && (box.x == own.x || box.y == own.y) &&
           area(other.rects) == area(room.rects);
  });
}

bool is_mirror_symmetric(const Shape& floor) {
  const Rect box = bounds(floor);
  const auto across = [&](Rect r) { return Rect{box.x + box.right() - r.right(), r.y, r.w, r.h}; };
  const auto down = [&](Rect r) { return Rect{r.x, box.y + box.bottom() - r.bottom(), r.w, r.h}; };
  return normalized(transformed(floor, across)) == normalized(floor) ||
         normalized(transformed(floor, down)) == normalized(floor);
}

bool start_faces_outward(const Layout& layout) {
  const Rect start = bounds(room_with_role(layout, role::start)->rects);
  return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int side) {
    return std::ranges::none_of(
        layout.rooms, [&](const Room& room) { return overlap(room.rects, ahead(start, side, 1000)); });
  });
}

bool holds_a_square(const Shape& floor, int side) {
  return !all_tiles(bounds(floor),
                    [&](Point p) { return !subtracted({{p.x, p.y, side, side}}, floor).empty(); });
}

}  // namespace

TEST_CASE("Doors keep to the middle of walls, and a short corridor has one door") {
  for (const auto& [words, least_centred] : {std::pair("digger", 80),
                                             {"digger tabletop", 80},
                                             {"digger keep", 80},
                                             {"digger passage_width=2", 80},
                                             {"flow", 55},
                                             {"flow wings", 50},
                                             {"mission", 45}}) {
    DoorFigures doors;
    for (int seed = 1; seed <= 40; ++seed) {
      const Layout layout = generate(recipe(words, seed));
      for (const Room& room : layout.rooms) doors.add(layout, room);
    }
    INFO(words);
    CHECK(doors.centred.percent() >= least_centred);
    CHECK(doors.in_a_corner.percent() < 5);
    CHECK(doors.airlocks.percent() < 15);
  }
}

TEST_CASE("Symmetry gives rooms twins") {
  const int none = percent_of_rooms("digger symmetry=0", has_a_twin);
  const int usual = percent_of_rooms("digger", has_a_twin);
  CHECK(none < 20);
  CHECK(usual >= 35);
  CHECK(percent_of_rooms("digger symmetry=1", has_a_twin) >= usual + 10);
}

TEST_CASE("The boss has the largest room, and treasure a small one") {
  const auto boss_has_hall = [](const Layout& layout) {
    return std::ranges::max(layout.rooms, {}, [](const Room& room) { return area(room.rects); }).role ==
           role::boss;
  };
  const auto treasure_is_small = [](const Layout& layout) {
    return std::ranges::none_of(layout.rooms, [](const Room& room) {
      return (room.role == role::treasure || room.role == role::secret) && area(room.rects) > 49;
    });
  };
  for (const char* words : {"digger", "digger tabletop", "flow", "flow gauntlet", "mission"}) {
    INFO(words);
    CHECK(percent_of_levels(words, boss_has_hall) >= 95);
    CHECK(percent_of_levels(words, treasure_is_small) >= 95);
  }
}

TEST_CASE("The start lies at the edge, and neither the shop nor the treasure is beside it") {
  for (const char* words : {"digger", "digger tabletop", "cave", "flow", "mission"}) {
    INFO(words);
    CHECK(percent_of_levels(words, start_faces_outward) >= 85);
  }
  const auto is_beside_start = [](const Layout& layout, const Room& room) {
    const RoomGraph graph(layout);
    return (room.role == role::shop || room.role == role::treasure) &&
           graph.rooms_away(graph.start())[index_of(layout.rooms, room.id)] < 2;
  };
  for (const char* words : {"digger", "digger tabletop", "cave", "flow", "mission"}) {
    INFO(words);
    CHECK(percent_of_levels(words, [&](const Layout& layout) {
            return std::ranges::any_of(layout.rooms,
                                       [&](const Room& room) { return is_beside_start(layout, room); });
          }) == 0);
  }
}

TEST_CASE("A slider for shapes gives the share that it names") {
  for (const std::string generator : {"digger", "flow", "mission"}) {
    INFO(generator);
    const auto share = [&](const char* setting, auto test) {
      return percent_of_rooms(generator + setting,
                              [&](const Layout&, const Room& room) { return test(room); });
    };
    CHECK(std::abs(share(" round_room_chance=0.5",
                         [](const Room& room) { return room.shape == RoomShape::round; }) -
                   50) <= 4);
    CHECK(std::abs(
              share(" cave_room_chance=0.5", [](const Room& room) { return room.shape == RoomShape::cave; }) -
              50) <= 4);
    CHECK(std::abs(share(" shaped_room_chance=0.5", is_shaped_room) - 50) <= 4);
  }
  const Layout nudged = after_setting(generate(recipe("digger")), "round_room_chance=0.5");
  CHECK(std::ranges::count(nudged.rooms, RoomShape::round, &Room::shape) == 8);
  CHECK(level_fault(nudged) == "");
}

TEST_CASE("Shaped rooms are mirror-symmetric") {
  const auto symmetric = [](const Layout&, const Room& room) { return is_mirror_symmetric(room.rects); };
  CHECK(percent_of_rooms("digger shaped_room_chance=1", symmetric) == 100);
  CHECK(percent_of_rooms("flow shaped_room_chance=1 passage_width=2", symmetric) == 100);
}

TEST_CASE("Every chamber of a cave has space for a fight") {
  CHECK(percent_of_rooms(
            "cave", [](const Layout&, const Room& room) { return holds_a_square(room.rects, 5); }) == 100);
}

TEST_CASE("A flood covers the share of the floor that it names, and moves no wall") {
  const Layout dry = generate(recipe("cave pools=0"));
  const Layout wet = generate(recipe("cave pools=0 flood=0.5"));
  std::int64_t floor = 0;
  for (const Room& room : dry.rooms) floor += area(room.rects);
  CHECK(wet.rooms == dry.rooms);
  CHECK(std::ranges::count(wet.markers, water_marker, &Marker::kind) == floor / 2);
  CHECK(after_setting(dry, "flood=0.5").markers.size() == wet.markers.size());
  CHECK(after_setting(wet, "flood=0").markers.empty());
}

}  // namespace warren::test
