#include "core/generate/steps.hpp"

#include "core/analyze/numbers.hpp"
#include "core/edit/edit.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

int first_step(const Steps& steps, StepKind kind) {
  for (int number = 1; number <= steps.size(); ++number) {
    if (steps[number].kind == kind) return number;
  }
  return 0;
}

}  // namespace

TEST_CASE("Listening to a generation does not change its result") {
  for (const std::string& words : every_preset()) {
    INFO(words);
    const Steps steps = record_steps(recipe(words, 9));
    CHECK(steps.layout_at(steps.size()) == generate(recipe(words, 9)));
  }
}

TEST_CASE("Only steps that report a change alter the layout, and the last step gives the result") {
  Recipe pinned = recipe("digger rooms=8");
  pinned.keep = take_pins(set_pinned(generate(recipe("digger rooms-only", 2)), {3}, true).layout);
  for (const Recipe& asked :
       {recipe("digger keep rooms=10", 3), recipe("walk bridged rules.boss.min_distance=6"),
        recipe("floorplan locks=1", 4), recipe("deck gap_x=2"), pinned}) {
    const Steps steps = record_steps(asked);
    for (int position = steps.size(); position >= 0; --position) {
      INFO(asked.generator << " step " << position);
      if (position > 0 && steps[position].idle())
        REQUIRE(steps.layout_at(position) == steps.layout_at(position - 1));
    }
    CHECK(steps.layout_at(steps.size()) == generate(asked));
  }
}

TEST_CASE("A failed try names what it ran into") {
  const Steps steps = record_steps(recipe("digger classic"));
  const Step& failure = steps[first_step(steps, StepKind::failure)];
  CHECK_FALSE(failure.area.empty());
  CHECK_THAT(failure.text, has_text(": hits " + mention(steps.layout_at(steps.size()), failure.obstacle)));
}

TEST_CASE("A restart is a step that gives its reason") {
  const Steps steps = record_steps(recipe("walk classic rules.boss.min_distance=5", 3));
  const int restart = first_step(steps, StepKind::restart);
  REQUIRE(restart > 0);
  CHECK_THAT(steps[restart].text, has_text("the boss rule (at least 5 rooms from the start)"));
  CHECK(steps.layout_at(restart).rooms.size() == 6);
  CHECK(steps.layout_at(restart + 1).rooms.size() == 1);
}

TEST_CASE("The passes appear in their order") {
  std::vector<Stage> stages;
  const Steps steps = record_steps(recipe("digger rooms=30 locks=1"));
  for (int number = 1; number <= steps.size(); ++number) {
    if (stages.empty() || stages.back() != steps[number].stage) stages.push_back(steps[number].stage);
  }
  CHECK(stages ==
        std::vector{Stage::grow, Stage::prune, Stage::roles, Stage::locks, Stage::loops, Stage::shapes});
}

TEST_CASE("Each room leads to the step that made it, in the last attempt") {
  const Steps steps = record_steps(recipe("walk classic rules.boss.min_distance=5", 3));
  const Layout layout = steps.layout_at(steps.size());
  for (const Room& room : layout.rooms) {
    const int step = steps.step_that_made(room.id).value();
    CHECK(steps.layout_at(step).rooms.back().rects == room.rects);
    CHECK(steps.layout_at(step).rooms.back().id == room.id);
  }
  CHECK_FALSE(steps.step_that_made(99));
}

TEST_CASE("Hand edits are one last step") {
  const Layout generated = generate(recipe("walk"));
  const Layout edited = add_room(generated, {200, 200, 3, 3}, RoomKind::room).layout;
  Steps steps = record_steps(recipe("walk"));
  const int count = steps.size();
  steps.end_with(edited);
  REQUIRE(steps.size() == count + 1);
  CHECK(steps[count + 1].text == "Hand edits");
  CHECK(steps.layout_at(count + 1) == edited);
  CHECK(steps.layout_at(count) == generated);
  CHECK(steps.step_that_made(edited.rooms.back().id) == count + 1);
  steps.end_with(generated);
  CHECK(steps.size() == count);
}

TEST_CASE("A room has its final number in every step, on the map and in the sentence") {
  for (const char* settings : {"digger tabletop", "floorplan", "walk", "deck", "flow", "cave"}) {
    INFO(settings);
    const Layout finished = generate(recipe(settings, 4));
    const Steps steps = record_steps(recipe(settings, 4));
    for (int step = 1; step <= steps.size(); ++step)
      CHECK(steps[step].text.find('\x1f') == std::string::npos);
    for (const Room& room : finished.rooms) {
      if (room.kind == RoomKind::corridor) continue;
      const int made = steps.step_that_made(room.id).value();
      const Layout then = steps.layout_at(made);
      CHECK(find_item(then.rooms, room.id)->number == room.number);
      if (settings == std::string_view("digger tabletop"))
        CHECK_THAT(steps[made].text, has_text("Room " + std::to_string(room.number) + ","));
    }
  }
}

}  // namespace warren::test
