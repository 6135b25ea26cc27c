#include <algorithm>
#include <set>

#include "core/base/random.hpp"
#include "core/edit/edit.hpp"
#include "core/edit/reroll.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/playtest/body.hpp"
#include "core/playtest/journey.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/soundness.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

Playthrough run_through(const Layout& layout) {
  const auto level = std::make_shared<const Level>(std::make_shared<const Layout>(layout));
  return {level, level->entry()};
}

}  // namespace

TEST_CASE("A one-way door into a dead end is a trap, and one on the way to the boss is not") {
  const Layout layout = set_role(drawn({"2+1+3+4"}), {4}, "boss").layout;
  const Layout pit = set_one_way(layout, 1, 1).layout;
  CHECK(problem_codes(pit) == "trap");
  CHECK(find_problems(pit)[0].rooms == std::vector{2});
  CHECK(problem_codes(set_one_way(layout, 2, 1).layout) == "");
  CHECK(problem_codes(set_one_way(layout, 2, 3).layout) == "unreachable");
  CHECK_FALSE(measure(set_one_way(layout, 2, 3).layout).boss_distance);
  CHECK(parse_layout(format_layout(pit)) == pit);
}

TEST_CASE("A one-way door that can be taken without a key that is needed later is a trap") {
  Layout layout = set_one_way(set_role(drawn({"2+1+3L4"}), {4}, "boss").layout, 2, 1).layout;
  layout = add_marker(layout, {0, 0}, "key").layout;
  CHECK(problem_codes(layout) == "trap");
  // With the same key for the one-way door, nobody gets there without it.
  CHECK_THAT(problem_codes(set_needs(layout, 2, {layout.markers[0].gives}).layout), !has_text("trap"));
}

TEST_CASE("A one-way door keeps its direction when a room moves") {
  Layout layout = drawn({"111 222", "111+222", "111 222"});
  layout = set_one_way(layout, 1, 2).layout;
  for (const Point by : {Point{6, 0}, {0, 7}, {-6, -7}}) {
    layout = move_items(layout, {{2}}, by).layout;
    REQUIRE(std::ranges::count_if(layout.doors, &Door::one_way) == 1);
    CHECK(problem_codes(layout) == "unreachable");
    CHECK(problem_codes(set_role(layout, {2}, "start").layout) == "");
  }
}

TEST_CASE("A player passes a one-way door one way, from above and in person") {
  const Layout layout = set_one_way(drawn({"1+222"}), 1, 1).layout;
  Playthrough run = run_through(layout);
  CHECK((run.step(1) && run.step(1)));
  CHECK_FALSE(run.step(3));
  CHECK(run.hindrance({1, 0}) == "This door opens only from the other side.");

  Playthrough walk = run_through(layout);
  Place body = middle_of({0, 0});
  slide(walk, body, {3, 0});
  CHECK(walk.position() == Point{3, 0});
  slide(walk, body, {-3, 0});
  CHECK(walk.position() == Point{2, 0});
}

TEST_CASE("Linked stairs join two rooms for metrics, problems and the explorer") {
  const Layout apart = set_role(drawn({"111     222+3"}), {3}, "boss").layout;
  CHECK(problem_codes(apart) == "unreachable");
  const Layout linked = add_stairs(apart, {-1, 0}, {9, -1}).layout;
  CHECK(problem_codes(linked) == "");
  CHECK(measure(linked).boss_distance == 2);
  CHECK(parse_layout(format_layout(linked)) == linked);
  CHECK(problem_codes(move_items(linked, {{1}}, {0, 9}).layout) == "");
  CHECK(remove_items(linked, {.doors = {2}}).layout.doors.back().to.door == 0);
  Playthrough run = run_through(linked);
  explore(run);
  CHECK(run.finished());
}

TEST_CASE("The explorer finishes every flow that ships") {
  for (const Preset& preset : flow_generator().presets) {
    for (int seed = 1; seed <= 10; ++seed) {
      Playthrough run = run_through(generate(recipe("flow " + preset.name, seed)));
      explore(run);
      REQUIRE(run.finished());
    }
  }
}

}  // namespace warren::test
