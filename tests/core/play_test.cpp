#include <algorithm>
#include <cmath>

#include "core/base/random.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/playtest/body.hpp"
#include "core/playtest/journey.hpp"
#include "core/playtest/mesh.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

Playthrough run_in(Layout layout, std::optional<Point> start = std::nullopt) {
  const auto level = std::make_shared<const Level>(std::make_shared<const Layout>(std::move(layout)));
  return {level, start ? *start : level->entry()};
}

Layout with_boss(Layout layout, Id room) {
  find_item(layout.rooms, room)->role = role::boss;
  return layout;
}

/// The key is in room 3, behind a secret door, and the boss behind the lock.
Layout vault() {
  Layout layout = with_boss(drawn({"33S11111L22", "33 11111 22"}), 2);
  layout.markers.push_back(key_at(1, {0, 1}, "Bone key"));
  layout.doors[1].needs = {"Bone key"};
  return layout;
}

bool see_through(const Playthrough& play, Point p, int move) {
  const Tile tile = play.level().tile_grid()[p];
  const bool has_leaf = tile == Tile::door || tile == Tile::locked || tile == Tile::secret;
  return has_leaf ? play.opened(play.level().door(p), move)
                  : is_hollow(tile) && !play.level().blocks_sight(p);
}

/// The tiles that are seen through, and yet hidden by another. Found by sampling each line.
int leaks(const Playthrough& play, int move) {
  const Place eye = middle_of(play.route()[move].at);
  return static_cast<int>(std::ranges::count_if(play.view(move), [&](Point tile) {
    const Place goal = middle_of(tile);
    for (int i = 0; i < 100 && see_through(play, tile, move); ++i) {
      const Place at{std::lerp(eye.x, goal.x, i / 100.0), std::lerp(eye.y, goal.y, i / 100.0)};
      const bool grazes = std::abs(at.x - std::round(at.x)) + std::abs(at.y - std::round(at.y)) < 1e-6;
      if (!grazes && !see_through(play, tile_under(at), move)) return true;
    }
    return false;
  }));
}

}  // namespace

TEST_CASE("The explorer finishes furnished levels with a lock") {
  for (const Generator* generator : growing_generators()) {
    for (int seed = 1; seed <= 1000; ++seed) {
      const Layout layout = generate(recipe(generator->name + " furnished locks=1", seed));
      Playthrough play = run_in(layout);
      explore(play);
      INFO(generator->name << " seed " << seed);
      REQUIRE(std::ranges::count(layout.doors, DoorKind::locked, &Door::kind) > 0);
      REQUIRE(play.finished());
    }
  }
}

TEST_CASE("Sight never passes a wall, a pillar or a closed door") {
  for (const Generator* generator : growing_generators()) {
    for (int seed = 1; seed <= 3; ++seed) {
      Playthrough play = run_in(generate(recipe(generator->name + " furnished locks=1", seed)));
      explore(play);
      for (int move = 0; move <= play.last(); move += 7) REQUIRE(leaks(play, move) == 0);
    }
  }
}

TEST_CASE("From anywhere in a room, all of it and its walls are seen, and nothing next door") {
  const Layout layout = drawn({"111 22", "111+22", "111 22", "    22", "333   "});
  for_each_tile({0, 0, 3, 3}, [&](Point start) {
    const Playthrough play = run_in(layout, start);
    for_each_tile({-2, -2, 9, 8}, [&](Point p) { CHECK(play.seen(p, 0) == Rect{-1, -1, 5, 5}.contains(p)); });
  });
}

TEST_CASE("A walker never touches a wall, a shut lock or a rock, however fast") {
  for (const Generator* generator : growing_generators()) {
    Playthrough play = run_in(generate(recipe(generator->name + " furnished locks=1")));
    Random random(1, "walk", 0);
    Place body = middle_of(play.position());
    for (int i = 0; i < 1500; ++i) {
      slide(play, body, {random.within({-400, 400}) / 100.0, random.within({-400, 400}) / 100.0});
      REQUIRE(tile_under(body) == play.position());
      for (const Place by : {Place{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
        const Point tile = tile_under({body.x + by.x * body_radius, body.y + by.y * body_radius});
        REQUIRE((is_hollow(play.level().tile_grid()[tile]) && !play.level().blocked(tile)));
      }
    }
    CHECK(play.last() > 20);
    for (int move = 1; move <= play.last(); ++move)
      REQUIRE(manhattan(play.route()[move].at, play.route()[move - 1].at) == 1);
  }
}

TEST_CASE("A lock needs its key, a secret door a search, and the boss ends the playthrough") {
  Playthrough play = run_in(vault(), Point{7, 0});
  const auto go = [&](Point goal) {
    for (const int side : way_to(play, goal)) play.step(side);
    return play.position() == goal;
  };
  CHECK_FALSE(play.step(1));
  CHECK(play.hindrance({8, 0}) == "Locked. It needs: Bone key");
  play.search();
  CHECK_FALSE(go({2, 0}));
  CHECK(go({3, 0}));
  CHECK_FALSE(play.step(3));
  play.search();
  const int found_at = play.last();
  CHECK((go({2, 0}) && go({0, 1}) && go({8, 0}) && play.step(1)));
  CHECK(play.finished());
  CHECK_FALSE(play.step(1));
  CHECK(play.appearance({2, 0}, found_at - 1) == Tile::wall);
  CHECK(play.held(found_at).empty());
  CHECK(play.summary(found_at).missed == std::vector<Id>{2, 3});
  const Summary summary = play.summary(play.last());
  CHECK(summary.steps == 18);
  CHECK(summary.backtracked == 6);
}

TEST_CASE("The explorer searches the walls when it is stuck") {
  Playthrough play = run_in(vault());
  explore(play);
  CHECK(play.finished());
}

TEST_CASE("A level that cannot be begun or finished says why") {
  const auto obstacle = [](const Layout& layout) -> std::string { return Journey(layout, 0, 0).obstacle(0); };
  Layout layout = vault();
  CHECK(obstacle(layout) == "");
  layout.markers[0].at = {10, 1};
  CHECK_THAT(obstacle(layout), has_text("the Bone key lies behind this same lock"));
  layout.rooms[0].role = "";
  CHECK_THROWS_MATCHES(run_in(layout), Error, has_code("refused", {"start"}));
  CHECK_THAT(obstacle(drawn({"1+2"})), has_text("role boss"));
  CHECK_THAT(obstacle(with_boss(drawn({"1 2"}), 2)), has_text("no doors"));
}

TEST_CASE("A room's mesh has one face for each stretch, wound as its normal says and facing inwards") {
  const Layout layout = drawn({"1111", "1111", "11  "});
  const TileGrid tile_grid(layout);
  const std::vector<Quad> quads = MeshBuilder(layout, tile_grid, {3, false}).room(0);
  CHECK(quads.size() == 2 + 6);
  for (const Quad& quad : quads) {
    const auto [a, b, c, d] = quad.corners;
    const Vec3 u{b.x - a.x, b.y - a.y, b.z - a.z};
    const Vec3 v{d.x - a.x, d.y - a.y, d.z - a.z};
    const Vec3 n = facings[quad.facing];
    CHECK(n.x * (u.y * v.z - u.z * v.y) + n.y * (u.z * v.x - u.x * v.z) + n.z * (u.x * v.y - u.y * v.x) > 0);
    const Point before = tile_under({(a.x + c.x + n.x) / 2, (a.z + c.z + n.z) / 2}) + corner(tile_grid.box());
    CHECK(is_floor(tile_grid[before]));
  }
}

}  // namespace warren::test
