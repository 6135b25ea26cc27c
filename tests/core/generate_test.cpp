#include "core/generate/catalog.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/random.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"
#include "warren/error.hpp"

namespace warren::test {
namespace {

bool has_error(const Layout& layout) {
  return std::ranges::count(find_problems(layout), Severity::error, &Problem::severity) > 0;
}

std::string random_value(const Param& param, Random& random) {
  const Range sliders{param.limits.min, std::min(param.slider_max, 60)};
  const int a = random.within(sliders);
  const int b = random.within(sliders);
  switch (param.type) {
    case ParamType::chance:
      return std::to_string(25 * random.below(5)) + "%";
    case ParamType::range:
      return value_text(Range{std::min(a, b), std::max(a, b)});
    case ParamType::toggle:
      return std::to_string(random.below(2));
    case ParamType::choice:
      return random.pick(param.choices);
    default:
      return std::to_string(std::min(a, b));
  }
}

std::string random_words(const Generator& generator, Random& random) {
  std::string words = generator.name + " " + random.pick(generator.presets).name;
  for (const Param& param : generator.params) {
    if (random.below(2) == 0) continue;
    if (param.key == "piles" || param.type == ParamType::text) continue;
    const Param& set = param.columns.empty() ? param : random.pick(param.columns);
    const std::string key =
        &set == &param ? param.key : cell_key(param.key, random.pick(role::built_in), set.key);
    words += " " + key + "=" + random_value(set, random);
  }
  return words;
}

}  // namespace

TEST_CASE("Every preset gives sound levels") {
  for (const std::string& words : every_preset()) {
    for (int seed = 1; seed <= 60; ++seed) {
      INFO(words << " seed " << seed);
      const Layout layout = generate(recipe(words, seed));
      REQUIRE(level_fault(layout) == "");
      REQUIRE_FALSE(has_error(layout));
      if (layout.bounds) REQUIRE(layout.bounds->contains(inflated(floor_bounds(layout), 1)));
    }
  }
}

TEST_CASE("Random parameters give a sound level or a refusal") {
  Random random(3);
  for (const Generator* generator : generators()) {
    int made = 0;
    for (int seed = 1; seed <= 300; ++seed) {
      const std::string words = random_words(*generator, random);
      INFO(words << " seed " << seed);
      const Recipe asked = recipe(words, seed);
      Layout layout;
      try {
        layout = generate(asked);
      } catch (const Error&) {
        continue;
      }
      ++made;
      REQUIRE(level_fault(layout) == "");
      REQUIRE_FALSE(has_error(layout));
    }
    CHECK(made > 120);
  }
}

TEST_CASE("The classic walk has the statistics of a true random walk") {
  struct Expected {
    const char* words;
    double beside_start, distance, doors;
  };
  for (const Expected expected :
       {Expected{"walk classic", 0.101, 3.24, 5.65}, {"walk classic rooms=12", 0.033, 5.60, 13.60}}) {
    constexpr int seeds = 20'000;
    Recipe walk = recipe(expected.words);
    double beside_start = 0;
    double distance = 0;
    double doors = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
      walk.seed = Seed(seed);
      const Metrics metrics = measure(generate(walk));
      beside_start += metrics.boss_distance == 1 ? 1 : 0;
      distance += metrics.boss_distance.value_or(0);
      doors += metrics.doors;
    }
    CHECK(std::abs(beside_start / seeds - expected.beside_start) < 0.008);
    CHECK(std::abs(distance / seeds - expected.distance) < 0.06);
    CHECK(std::abs(doors / seeds - expected.doors) < 0.05);
  }
}

TEST_CASE("A walk with tree doors has no loops, and gaps change neither its cells nor its numbers") {
  for (int seed = 1; seed <= 20; ++seed) {
    const Layout tight = generate(recipe("walk rooms=30 doors=tree", seed));
    const Layout apart = generate(recipe("walk rooms=30 doors=tree gap_x=1 gap_y=4", seed));
    CHECK(measure(tight).loops == 0);
    CHECK(measure(apart).corridors == 29);
    for (const Room& room : tight.rooms) {
      REQUIRE(cell_at(tight.lattice.value(), corner(room.rects[0])) ==
              cell_at(apart.lattice.value(), corner(find_item(apart.rooms, room.id)->rects[0])));
    }
  }
}

TEST_CASE("The walk turns back at the size limit") {
  const Layout full = generate(recipe("walk classic cell_width=256 cell_height=256 rooms=49"));
  CHECK(measure(full).rooms == 49);
  CHECK(measure(full).width <= 2048);
  CHECK_THROWS_MATCHES(generate(recipe("walk classic cell_width=256 cell_height=256 rooms=50")), Error,
                       has_code("impossible_recipe", {"2048"}));
}

TEST_CASE("Asking for one more room leaves the earlier rooms where they were") {
  for (const std::string words : {"walk classic", "digger classic", "digger rules=none"}) {
    for (int rooms = 1; rooms < 30; ++rooms) {
      const Layout fewer = generate(recipe(words + " rooms=" + std::to_string(rooms), 5));
      const Layout more = generate(recipe(words + " rooms=" + std::to_string(rooms + 1), 5));
      REQUIRE(measure(more).rooms == rooms + 1);
      for (const Room& room : fewer.rooms) {
        if (room.kind == RoomKind::room)
          REQUIRE(bounds(find_item(more.rooms, room.id)->rects) == bounds(room.rects));
      }
    }
  }
}

TEST_CASE("The packed digger fits at least 110 rooms on average, and says how many") {
  int rooms = 0;
  for (int seed = 1; seed <= 50; ++seed) rooms += measure(generate(recipe("digger packed", seed))).rooms;
  CHECK(rooms >= 110 * 50);
  const Layout layout = generate(recipe("digger packed"));
  CHECK_THAT(find_problems(layout).at(0).message,
             has_text(std::to_string(measure(layout).rooms) + " of 300 rooms"));
}

TEST_CASE("The corridor chances decide what grows from what") {
  const Layout classic = generate(recipe("digger classic"));
  for (const Door& door : classic.doors) {
    CHECK(find_item(classic.rooms, door.rooms[0])->kind != find_item(classic.rooms, door.rooms[1])->kind);
  }
  CHECK(measure(generate(recipe("digger rooms-only"))).corridors == 0);
  CHECK(measure(generate(recipe("digger classic corridor_after_corridor=1 width=40 height=40"))).rooms == 1);
}

TEST_CASE("Dug rooms and corridors have the sizes asked for") {
  const Layout layout = generate(recipe(
      "digger classic rooms=80 room_width=4..5 room_height=70..71 corridor_length=6 corridor_width=2"));
  for (const Room& room : layout.rooms) {
    const Rect r = room.rects.at(0);
    if (room.kind == RoomKind::room) CHECK(((r.w == 4 || r.w == 5) && (r.h == 70 || r.h == 71)));
    if (room.kind == RoomKind::corridor) CHECK(std::minmax(r.w, r.h) == std::minmax(2, 6));
  }
  CHECK(level_fault(layout) == "");
}

TEST_CASE("Rooms larger than the map are refused") {
  CHECK_THROWS_MATCHES(generate(recipe("digger room_height=9..12 height=10")), Error,
                       has_code("impossible_recipe", {"room_height", "11"}));
  CHECK(measure(generate(recipe("digger classic room_height=8..40 height=10 width=5"))).floor_tiles == 24);
}

TEST_CASE("The digger's loops and stubs do not move its rooms") {
  for (int seed = 1; seed <= 30; ++seed) {
    // In a planned level a role changes its room's size, and a stub may be in the way of that.
    const std::string words = seed % 2 == 0 ? "digger planned=off rooms=30" : "digger rules=none rooms=30";
    const Layout tidy = generate(recipe(words + " loops=0 dead_end_corridors=0", seed));
    const Layout looped = generate(recipe(words + " loops=2 dead_end_corridors=1", seed));
    CHECK(measure(tidy).loops == 0);
    CHECK(measure(looped).loops == 2);
    for (const Room& room : tidy.rooms) {
      const auto doors =
          std::ranges::count_if(tidy.doors, [&](const Door& door) { return touches(door, room.id); });
      if (room.kind == RoomKind::corridor) REQUIRE(doors >= 2);
      if (room.kind == RoomKind::room)
        REQUIRE(bounds(find_item(looped.rooms, room.id)->rects) == bounds(room.rects));
    }
  }
}

TEST_CASE("Rooms at corridor ends lie in line with their corridors") {
  const Layout layout = generate(recipe("digger classic rooms=60 rooms_at_corridor_ends=on"));
  for (const Door& door : layout.doors) {
    const Room& source = *find_item(layout.rooms, door.rooms[0]);
    if (source.kind == RoomKind::corridor) CHECK(runs_down(layout, door) == (source.rects[0].w > 1));
  }
}

TEST_CASE("Shaped rooms come in the share asked for") {
  const Layout layout =
      generate(recipe("digger classic rooms=400 room_width=6..9 room_height=6..9 shaped_room_chance=0.5"));
  const auto shaped =
      std::ranges::count_if(layout.rooms, [](const Room& room) { return room.rects.size() > 1; });
  CHECK(shaped > 160);
  CHECK(shaped < 260);
}

TEST_CASE("A classic floor plan is a tree with the boss in a dead end and a secret room") {
  for (int seed = 1; seed <= 100; ++seed) {
    Layout layout = generate(recipe("floorplan classic", seed));
    CHECK(measure(layout).rooms == 9);
    CHECK(measure(layout).boss_rooms_away >= 2);
    CHECK(room_with_role(layout, "start")->rects[0] == Rect{0, 0, 13, 7});
    const Id secret = room_with_role(layout, "secret")->id;
    const Id boss = room_with_role(layout, "boss")->id;
    for (const Door& door : layout.doors) REQUIRE((door.kind == DoorKind::secret) == touches(door, secret));
    CHECK(std::ranges::count_if(layout.doors, [&](const Door& door) { return touches(door, boss); }) == 1);
    CHECK(std::ranges::count(layout.doors, DoorKind::door, &Door::kind) == 7);
  }
}

TEST_CASE("Floor plans by level have the game's room counts") {
  std::set<int> counts;
  for (int seed = 1; seed <= 30; ++seed)
    counts.insert(measure(generate(recipe("floorplan level-3 secret_rooms=0", seed))).rooms);
  CHECK(counts == std::set{12, 13});
}

TEST_CASE("Large floor plans keep growing") {
  for (int seed = 1; seed <= 100; ++seed) {
    REQUIRE(measure(generate(recipe("floorplan rooms=40 grid_width=13 grid_height=13", seed))).rooms == 41);
  }
  for (const std::string preset : {"default", "classic"}) {
    const Layout huge = generate(recipe("floorplan " + preset + " rooms=2000 grid_width=64 grid_height=64"));
    CHECK(measure(huge).rooms == 2001);
    CHECK_FALSE(has_error(huge));
  }
}

}  // namespace warren::test
