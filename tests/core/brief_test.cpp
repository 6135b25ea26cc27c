#include "core/analyze/brief.hpp"

#include <algorithm>
#include <set>

#include "core/edit/reroll.hpp"
#include "core/generate/steps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/nudging.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {

TEST_CASE("Every seed meets the recipe's brief, and a seed that met it anyway keeps its level") {
  std::set<int> tries;
  for (int seed = 1; seed <= 10; ++seed) {
    INFO("seed " << seed);
    const Recipe asked = recipe(
        "digger furnished locks=2 brief=boss_rooms_away>=6,markers.chest>=5,keys=2,distance.shop<=3", seed);
    const Layout layout = generate(asked);
    CHECK(measure(layout).boss_rooms_away >= 6);
    CHECK(std::ranges::count(layout.markers, "chest", &Marker::kind) >= 5);
    CHECK(figures_of(layout, {"distance.shop"}).of_play.at("distance.shop") <= 3);
    CHECK(layout.recipe->seed == asked.seed);
    CHECK((Plan(layout) == generate(recipe("digger furnished locks=2", seed))) ==
          (layout.recipe->brief_try == 0));
    CHECK(generate(*parse_layout(format_layout(layout)).recipe) == layout);
    const Steps steps = record_steps(layout);
    CHECK(Plan(steps.layout_at(steps.size())) == layout);
    tries.insert(layout.recipe->brief_try);
  }
  CHECK(tries.size() > 3);
}

TEST_CASE("Figures of play count markers, and rooms to the nearest of a role") {
  const Layout layout = add_marker(set_role(drawn({"11+2+3"}), {3}, "Shrine").layout, {0, 0}, "key").layout;
  CHECK(figures_of(layout, {"distance.shop", "distance.shrine", "keys", "markers.chest"}).of_play ==
        std::map<std::string, int>{{"distance.shrine", 2}, {"keys", 1}, {"markers.chest", 0}});
}

TEST_CASE("A brief that is too rare is refused with its rarest condition") {
  CHECK_THAT(refusal_of(recipe("walk brief=rooms>=2,loops>=90")).what(),
             has_text("too rare") && has_text("rarest condition is loops>=90"));
  CHECK_THAT(refusal_of(recipe("walk brief=loop>=1")).what(), has_text("Did you mean"));
}

TEST_CASE("A new brief keeps a map that meets it, and Problems tells when a change has broken it") {
  const Layout layout = with_two_edited_rooms("digger locks=1", 1, true);
  const Layout bound = after_setting(layout, "brief=locks=1");
  CHECK(Plan(bound) == layout);
  CHECK_THAT(problem_codes(after_setting(bound, "locks=0")), has_text("brief_not_met"));
}

TEST_CASE(
    "A change of contents under a brief is no edit by hand, though the brief would now choose another map") {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Layout layout = generate(recipe("mission roguelite brief=markers.chest>=5", seed));
    for (const char* setting : {"budget=70", "theme=crypt"})
      CHECK(unpinned_edits(after_setting(layout, setting)).empty());
  }
}

}  // namespace warren::test
