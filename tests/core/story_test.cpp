// What a nudged map tells of itself: in playback, in its file, and to games.
#include "core/model/story.hpp"

#include <algorithm>

#include "core/edit/reroll.hpp"
#include "core/generate/steps.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/shift.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/nudging.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"
#include "warren/prepared.hpp"

namespace warren::test {
namespace {

/// A generated map, and then what an edit, a nudge, an edit, a nudge and an edit make of it.
std::vector<Layout> eventful_maps() {
  std::vector<Layout> maps{generate(recipe("digger", 6))};
  maps.push_back(set_details(maps.back(), {{1}}, {.name = "Porch"}).layout);
  maps.push_back(after_setting(maps.back(), "rooms=18"));
  maps.push_back(remove_items(maps.back(), {{maps.back().rooms.back().id}}).layout);
  maps.push_back(after_setting(maps.back(), "locks=1"));
  maps.push_back(set_details(maps.back(), {{1}}, {.name = "Gate"}).layout);
  return maps;
}

TEST_CASE("Playback tells the generation, and then each edit and nudge in its turn") {
  const std::vector<Layout> maps = eventful_maps();
  for (const Point by : {Point{}, Point{40, -7}}) {
    Layout saved = parse_layout(format_layout(maps.back()));
    shift(saved, by);
    Steps steps = record_steps(saved);
    steps.end_with(saved);
    const int generated = record_steps(*maps[0].recipe).size();
    REQUIRE(steps.size() == generated + 5);
    for (int i = 0; i <= 5; ++i) {
      Plan expected = maps[i];
      shift(expected, by);
      CHECK(Plan(steps.layout_at(generated + i)) == expected);
      if (i > 0) CHECK(steps[generated + i].stage == (i % 2 == 1 ? Stage::edits : Stage::nudges));
    }
  }
}

TEST_CASE("A story is saved whole, and a game gets the saved map for the saved seed") {
  for (const Layout& map : eventful_maps()) {
    const Project saved = parse_project(format_layout(map));
    CHECK(saved[0] == map);
    CHECK(Prepared(saved).generate(map.recipe->seed) == map);
    CHECK_FALSE(Prepared(saved).generate(Seed(7)).story);
  }
}

TEST_CASE("A nudge is no hand edit") {
  const Layout nudged =
      after_setting(after_setting(generate(recipe("cave furnished", 2)), "rooms=15"), "loops=0 locks=1");
  CHECK(unpinned_edits(nudged).empty());
  CHECK(unpinned_edits(eventful_maps().back()).starts_with("the deletion of 1 room"));
}

TEST_CASE("A long story forgets its oldest chapters, and still ends in the map") {
  Layout map = generate(recipe("walk", 2));
  for (std::size_t i = 0; i <= Story::most_chapters; ++i)
    map = after_setting(map, i % 2 == 0 ? "rooms=15" : "rooms=14");
  CHECK(map.story->chapters.size() == Story::most_chapters);
  const Steps steps = record_steps(parse_layout(format_layout(map)));
  CHECK(steps.size() == Story::most_chapters + 1);
  CHECK(Plan(steps.layout_at(steps.size())) == map);
}

TEST_CASE("A story still plays after another program has taken a room out of the map") {
  const Layout nudged = after_setting(generate(recipe("digger", 6)), "loops=0");
  std::string text = format_layout(nudged);
  Layout other = remove_items(nudged, {{nudged.story->chapters[0].undo.put.doors[0].rooms[0]}}).layout;
  other.story = {};
  const std::string map = format_layout(other);
  text = map.substr(0, map.rfind("\n}")) + ",\n" + text.substr(text.find("  \"story\""));
  const Layout opened = parse_layout(text);
  const Steps steps = record_steps(opened);
  for (int position = steps.size() - 2; position <= steps.size(); ++position)
    CHECK_NOTHROW(parse_layout(format_layout(steps.layout_at(position))));
  CHECK(Plan(steps.layout_at(steps.size())) == opened);
}

TEST_CASE("A field named story in an old file stays the designer's own") {
  const Layout old =
      parse_layout(R"({"format": "warren-layout", "version": 2, "rooms": [], "story": "Once"})");
  CHECK(old.unknown == Fields{{"own_story", "\"Once\""}});
}

}  // namespace
}  // namespace warren::test
