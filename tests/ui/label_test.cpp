#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

Layout hall_with_a_label() {
  Layout layout = drawn(std::vector<std::string>(9, std::string(15, '1')));
  layout.labels = {{"Cistern", {350, 250}}};
  return layout;
}

}  // namespace

TEST_CASE("The text tool writes a label where it is clicked, as one entry that pins nothing") {
  Driver app(drawn(std::vector<std::string>(9, std::string(15, '1'))));
  app.key('T', with_shift);
  app.click_tile({7, 4});
  app.type("Süd ## gate");
  app.key(ui::key::enter);
  CHECK(app.layout().labels == std::vector<Label>{{"Süd ## gate", {750, 450}}});
  CHECK(app.undo_entries() == 1);
  CHECK_FALSE(app.room(1).pinned);
  app.click("label size Large");
  app.click("Players see it");
  CHECK(app.layout().labels == std::vector<Label>{{"Süd ## gate", {750, 450}, 160, true}});
  app.session().go_to(0);
  CHECK(app.layout().labels.empty());
}

TEST_CASE("A click elsewhere keeps what was typed, and a field that is left empty adds nothing") {
  Driver app(hall_with_a_label());
  app.click("tools Things");
  app.click("tool.text");
  app.click_tile({7, 7});
  app.key(ui::key::escape);
  CHECK(app.undo_entries() == 0);
  app.click_tile({7, 5});
  app.type("Well");
  app.click_tile({13, 0});
  REQUIRE(app.layout().labels.size() == 2);
  CHECK(app.layout().labels[1].text == "Well");
  CHECK_FALSE(app.shows(ui::label_field));
}

TEST_CASE("The select tool drags, renames and deletes a label, and leaves the room under it alone") {
  Driver app(hall_with_a_label());
  app.drag_tiles({3, 2}, {9, 6});
  CHECK(app.layout().labels.at(0).at == Point{950, 650});
  CHECK(app.undo_entries() == 1);
  app.key(ui::key::f2);
  app.type("Sump");
  app.key(ui::key::enter);
  CHECK(app.layout().labels == std::vector<Label>{{"Sump", {950, 650}}});
  app.key(ui::key::del);
  CHECK(app.layout().labels.empty());
  CHECK(app.layout().rooms == hall_with_a_label().rooms);
}

TEST_CASE("A frozen map opens no field for a label") {
  Layout layout = hall_with_a_label();
  layout.frozen = true;
  Driver app(layout);
  app.key('T', with_shift);
  app.click_tile({7, 7});
  CHECK_FALSE(app.shows(ui::label_field));
  CHECK(app.notice() == ui::frozen_message);
}

TEST_CASE("Labels outlast a slider, a reroll and another generator") {
  Layout layout = generate(recipe("digger"));
  layout.labels = {{"The Deeps", {2000, 1000}}};
  Driver app(layout);
  app.fill("rooms field", "25");
  CHECK(app.layout().labels == layout.labels);
  app.key('R');
  CHECK(app.layout().recipe->seed != layout.recipe->seed);
  CHECK(app.layout().labels == layout.labels);
  app.use_generator("cave");
  CHECK(app.layout().recipe->generator == "cave");
  CHECK(app.layout().labels == layout.labels);
}

}  // namespace warren::test
