#include <algorithm>

#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace warren::test {
namespace {

float map_share(const Driver& app) {
  return app.widgets().at("map").GetWidth() / app.size.x;
}

}  // namespace

TEST_CASE("The first screen shows a sound, furnished level and at most 45 controls") {
  Driver app;
  app.size = {1366, 768};
  app.editor().open_showcase();
  app.settle();
  CHECK(problem_codes(app.layout()).empty());
  CHECK(app.layout().markers.size() > 20);
  CHECK(app.editor().files.window_title() == "Untitled - Warren");
  CHECK(app.undo_entries() == 0);
  std::vector<std::string> controls;
  for (const auto& [name, place] : app.widgets()) {
    // The rest are areas, and the edges between them.
    if (name != "map" && name != "parameters" && !name.ends_with(" splitter")) controls.push_back(name);
  }
  INFO(joined(controls));
  CHECK(controls.size() <= 45);
}

TEST_CASE("The map has 60% of a small screen, with floors too, and all of it once the panels are folded") {
  Driver app;
  app.size = {1366, 768};
  app.settle();
  CHECK(map_share(app) >= 0.6F);
  app.run("Floors", "floor.add");
  REQUIRE(app.shows("floor 2"));
  CHECK(map_share(app) >= 0.6F);
  app.key('B', with_ctrl);
  app.click("view.right");
  CHECK(map_share(app) == 1);
  app.wait(0.5);
  app.restart();
  CHECK(map_share(app) == 1);
  app.click("view.left");
  app.key('J', with_ctrl);
  CHECK(app.shows("rooms slider"));
  CHECK(app.shows("tab Inspector"));
}

TEST_CASE("A generator shows its few main settings and its own tab, and folds the rest") {
  for (const Generator* generator : generators()) {
    INFO(generator->name);
    Driver app(generate(recipe(generator->name)));
    CHECK(generator->main_params.size() <= 6);
    CHECK(app.at("More settings section").y < 600);
    CHECK_FALSE(app.shows("add rule"));
    CHECK(app.shows("tab Deck") == (generator->name == "deck"));
    CHECK(app.shows("tab Flow") == (generator->name == "flow" || generator->name == "mission"));
  }
}

TEST_CASE("More settings counts the changes that it hides, and stays as it was left") {
  Driver app;
  app.fill("rooms field", "9");
  CHECK_FALSE(app.says(" changed"));
  app.fill("corridor_after_room field", "50");
  app.wait(0.5);
  app.move(app.widgets().at("parameters").GetBL() + ImVec2(4, -30));
  app.send(ui::Wheel{0, 40});
  app.click("More settings section");
  CHECK_FALSE(app.shows("corridor_after_room field"));
  CHECK(app.says("1 changed"));
  app.click("More settings section");
  app.wait(0.5);
  app.restart();
  CHECK(app.shows("corridor_after_room field"));
}

TEST_CASE("One setting gives the width of passages, or of corridors alone") {
  Driver app;
  app.fill("passage_width field", "2");
  CHECK(app.layout().recipe == recipe("digger passage_width=2"));
  CHECK_FALSE(app.shows("corridor_width field"));
  app.click("Only for corridors");
  app.fill("corridor_width field", "3");
  CHECK(app.layout().recipe == recipe("digger corridor_width=3"));
  CHECK_FALSE(app.shows("passage_width field"));
  app.press(app.at("corridor_width slider", 0));
  app.move(app.at("corridor_width slider", 1));
  app.release();
  CHECK(app.layout().recipe == recipe("digger corridor_width=4"));
}

TEST_CASE("A size that replaces the rooms of an edited map says so, and offers undo") {
  Driver app;
  app.fill("room_width field", "5..12");
  CHECK_FALSE(app.shows("notice Undo"));
  app.session().selection = {{app.layout().rooms[0].id}};
  app.key('P');
  const Layout edited = app.layout();
  app.fill("room_width field", "7..13");
  CHECK_THAT(app.notice(), has_text("rebuilds the map"));
  app.click("notice Undo");
  CHECK(app.layout() == edited);
}

TEST_CASE("A slider stays under the mouse while it gives a floor its own value") {
  Driver app;
  app.run("Floors", "floor.add");
  app.click("scope Only floor 2");
  const ImVec2 slider = app.at("rooms slider", 0.4F);
  app.press(slider);
  CHECK(app.at("rooms slider").y == slider.y);
  app.release();
  CHECK(app.says("Floor 2 has its own rooms"));
}

TEST_CASE("A new start offers the last file") {
  const Layout saved = generate(recipe("walk"));
  Driver app(saved);
  CHECK_FALSE(app.shows("file.open_last"));
  app.wait(0.5);
  app.restart();
  app.click("file.open_last");
  CHECK(app.layout() == saved);
}

TEST_CASE("A setting that is put back gives the map back, unless something else was done between") {
  Driver app;
  app.fill("loops field", "4");
  const Layout before = app.layout();
  for (const char* rooms : {"11", "13", "16"}) app.fill("rooms field", rooms);
  CHECK(app.layout() == before);
  for (const char* width : {"7..13", "5..11"}) app.fill("room_width field", width);
  CHECK(app.layout() == before);
  CHECK(app.notice() == "The map is back as it was.");
  app.fill("rooms field", "11");
  app.fill("level's name", "Crypt");
  app.fill("rooms field", "16");
  CHECK(app.layout().name == "Crypt");
}

TEST_CASE("One step back after a reroll is the seed just left") {
  Driver app;
  app.key('R');
  app.key('R');
  app.click("seed.back");
  app.click("seed.back");
  app.key('R');
  app.click("seed.back");
  CHECK(app.layout() == generate(recipe("digger")));
  CHECK_FALSE(app.session().recipes.can_revisit(-1));
}

TEST_CASE("The door tool digs a corridor when it is dragged from room to room") {
  Driver app(drawn({"111     222", "111     222", "111     222"}));
  app.key('D');
  app.drag_tiles({1, 1}, {9, 1});
  CHECK(app.layout().doors.size() == 2);
  CHECK(app.layout().rooms.back().kind == RoomKind::corridor);
}

TEST_CASE("The timeline is one bar until playback is used") {
  Driver app;
  const ImVec2 scrubber = app.at("scrubber");
  CHECK_FALSE(app.shows("playback.forward"));
  app.click(scrubber);
  CHECK(app.shows("playback.forward"));
  CHECK(app.at("scrubber").y == scrubber.y);
  app.click("close timeline");
  CHECK_FALSE(app.shows("playback.forward"));
  CHECK_FALSE(app.session().playback.rewound());
}

}  // namespace warren::test
