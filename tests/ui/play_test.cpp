#include "core/geometry/shape.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "ui/playtest/playtest_tab.hpp"

namespace warren::test {
namespace {

namespace key = ui::key;

Layout hall() {
  Layout layout = drawn({"111+222+333"});
  layout.rooms[2].role = "boss";
  return layout;
}

void hold(Driver& app, ui::Key key, double seconds) {
  app.send(ui::KeyChange{key, true, {}});
  app.wait(seconds);
  app.send(ui::KeyChange{key, false, {}});
}

}  // namespace

TEST_CASE("F5 walks the level, no key edits it meanwhile, and Escape comes back") {
  Driver app(hall());
  const ui::Playtest& playtest = app.editor().playtest;
  app.click_tile({5, 0});
  app.key(key::f5);
  app.key('D');
  CHECK(playtest.playthrough()->position() == Point{2, 0});
  for (const ui::Key key : {key::del, ui::Key{'X'}, ui::Key{']'}, key::up}) app.key(key);
  app.key('D', with_ctrl);
  hold(app, key::right, 1.5);
  CHECK(playtest.playthrough()->finished());
  CHECK(app.shows("finished Replay"));
  app.key(key::escape);
  CHECK(app.editor().tab == ui::Tab::map);
  CHECK(app.layout() == hall());
  CHECK(app.undo_entries() == 0);
  app.key(key::f5, with_shift);
  CHECK(playtest.playthrough()->position() == Point{5, 0});
}

TEST_CASE("A click walks to ground that has been seen, and to no other") {
  Driver app(hall());
  app.click("tab Play");
  for (const Point tile : {Point{5, 0}, {3, 0}}) {
    app.click(app.editor().playtest.camera.to_screen(tile_rect(tile)).GetCenter());
    app.wait(1);
    CHECK(app.editor().playtest.playthrough()->position() == Point{tile.x == 3 ? 3 : 1, 0});
  }
}

TEST_CASE("First person goes on with the same playthrough, and the mouse turns the head") {
  Driver app(hall());
  const ui::Playtest& playtest = app.editor().playtest;
  app.key(key::f5);
  app.key('D');
  app.key(key::tab);
  hold(app, 'W', 0.5);
  CHECK(playtest.playthrough()->position() == Point{4, 0});
  const double heading = playtest.heading();
  app.click("playtest");
  app.move({100, 100});
  app.move({400, 100});
  CHECK(playtest.heading() > heading + 0.5);
  app.key(key::escape);
  CHECK_FALSE(playtest.mouse_look);
}

TEST_CASE("Autoplay's route replays with the timeline's keys, and shows on the map until a reroll") {
  Driver app;
  const ui::Playtest& playtest = app.editor().playtest;
  app.key(key::f5);
  app.click("playtest.autoplay");
  REQUIRE(playtest.playthrough()->finished());
  app.wait(1);
  CHECK(playtest.move() > 5);
  app.key(key::home);
  app.key('.');
  CHECK(playtest.move() == 1);
  app.click("replay scrubber");
  CHECK(std::abs(playtest.move() - playtest.playthrough()->last() / 2) <= 1);
  app.click("playtest.route");
  CHECK(app.editor().view.overlay == ui::Overlay::route);
  CHECK(app.workspace().map_panel().last_playthrough() != nullptr);
  app.key(']');
  CHECK(app.workspace().map_panel().last_playthrough() == nullptr);
}

TEST_CASE("A level with no start says so in the Play tab") {
  Layout layout = hall();
  layout.rooms[0].role = "";
  Driver app(layout);
  app.key(key::f5);
  for (const ui::Key key : std::vector<ui::Key>{'W', 'E', 'P', 'V', ' '}) app.key(key);
  CHECK_THAT(app.editor().playtest.obstacle(), has_text("no start"));
}

TEST_CASE("The minimap shows the rooms next door, but not a secret one") {
  Driver app(drawn({"4S1+2+3"}));
  app.key(key::f5);
  const auto known = [&](int node) {
    return ui::known(*app.editor().playtest.playthrough(), app.session().scene().graph(), node, 0);
  };
  CHECK(known(0) == ui::Known::entered);
  CHECK(known(1) == ui::Known::from_next_door);
  CHECK(known(2) == ui::Known::not_at_all);
  CHECK(known(3) == ui::Known::not_at_all);
}

}  // namespace warren::test
