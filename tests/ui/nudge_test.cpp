// Sliders on a map that has been edited.
#include "core/model/plan.hpp"
#include "core/model/story.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/nudging.hpp"
#include "tests/ui/driver.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

TEST_CASE("Dragging a slider away and back in one gesture leaves an edited map as it was") {
  const Layout whole = with_two_edited_rooms("digger rooms=30", 3, true);
  Driver app(remove_items(whole, {{room_with_role(whole, role::boss)->id}}).layout);
  for (const char* slider : {"rooms slider", "loops slider"}) {
    // A click beside the knob brings it there.
    app.click(app.at(slider, 0.3F));
    const Layout start = app.layout();
    const int entries = app.undo_entries();
    app.press(app.at(slider, 0.3F));
    app.move(app.at(slider, 0.6F));
    CHECK(app.layout() != start);
    app.move(app.at(slider, 0.3F));
    app.release();
    CHECK(app.layout() == start);
    CHECK(app.undo_entries() == entries);
  }
  CHECK(room_with_role(app.layout(), role::boss) == nullptr);
}

TEST_CASE("A nudge highlights what it changed for a moment, and keeps the selection") {
  Driver app;
  const Layout before = app.layout();
  app.session().selection = {{1}};
  app.fill("rooms field", "17");
  CHECK(app.session().changes.highlight().tiles.now == changed_tiles(before, app.layout()).now);
  CHECK_FALSE(app.session().changes.highlight().tiles.now.empty());
  CHECK(app.notice() == app.layout().story->chapters.back().text);
  CHECK(app.session().selection == Selection{{1}});
  app.wait(0.7);
  CHECK(app.workspace().longest_sleep());
  app.wait(2);
  CHECK(app.editor().view.highlight_ends < ImGui::GetTime());

  app.key('R');
  CHECK(app.session().changes.highlight().tiles.now.empty());
}

TEST_CASE("A return to a seed brings back its nudged map, and Lay out anew its first") {
  Driver app;
  app.fill("rooms field", "18");
  const Layout nudged = app.layout();
  app.session().recipes.reroll();
  app.session().recipes.revisit(-1);
  CHECK(app.layout() == nudged);
  app.session().recipes.lay_out_anew();
  CHECK(app.layout() == generate(recipe("digger rooms=18")));
}

TEST_CASE("Playback of a nudged map ends with the nudge") {
  Driver app;
  const Layout before = app.layout();
  app.fill("locks field", "1");
  app.session().playback.step(-1, false);
  app.await();
  CHECK(Plan(app.session().shown().layout()) == before);
}

TEST_CASE("A map with no generator gets sliders by one click, and nothing moves") {
  Layout imported = generate(recipe("digger", 8));
  imported.recipe.reset();
  Driver app(imported);
  app.click("Use sliders on this map");
  CHECK(changed_tiles(imported, app.layout()).now.empty());
  app.fill("rooms field", "19");
  CHECK(count_rooms(app.layout()) == 19);
  CHECK(changed_tiles(imported, app.layout()).gone.empty());
}

}  // namespace
}  // namespace warren::test
