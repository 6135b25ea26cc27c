#include <set>

#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"

namespace warren::test {

TEST_CASE("A level is stranded with small keys, stepped through, and mended") {
  Driver app(
      set_role(drawn({"444+111L222", "444 111 222", "     L     ", "    333    "}), {3}, "boss").layout);
  app.key('M');
  app.choose("marker kind", "Key");
  app.click("Small key");
  app.click_tile({0, 0});
  app.key('V');
  app.click_tile({7, 0});
  app.choose("add need", "Small key  (room 4)");
  app.click("problem trap");
  CHECK(app.says("Now the boss is out of reach."));
  app.key(',');
  CHECK(app.says("Holds Small key."));
  app.key(ui::key::home);
  CHECK(app.says("Begin in room 1."));
  app.key('M');
  app.click_tile({10, 1});
  CHECK_FALSE(app.session().route);
  CHECK_FALSE(app.shows("problem trap"));
  CHECK(problem_codes(app.layout()) == "");
}

TEST_CASE("Any marker gives a thing, and its lock follows a new name") {
  Driver app(add_marker(drawn({"111+222", "111 222"}), {0, 0}, "enemy").layout);
  app.click_tile({0, 0});
  app.fill("gives", "Fang");
  app.click_tile({3, 0});
  app.choose("door kind", "Locked door");
  CHECK(app.layout().doors[0].needs == Things{"Fang"});
  app.choose("direction", "Shortcut from room 1");
  CHECK(app.layout().doors[0].shortcut);
  app.click_tile({0, 0});
  app.fill("gives", "Tooth");
  app.click("used up");
  CHECK(app.layout().doors[0].needs == Things{"Tooth"});
  CHECK(app.layout().used_up == Things{"Tooth"});
}

TEST_CASE("The arrow keys step while playback shows an earlier step") {
  Driver app;
  app.key(ui::key::home);
  app.key(ui::key::right);
  CHECK(app.session().playback.position() > 1);
  app.key(ui::key::left);
  CHECK(app.session().playback.position() == 1);
}

TEST_CASE("The overlay of locks gives each zone its own colour, and each small key one lock") {
  Driver app(load_layout(WARREN_SOURCE "/examples/adventure.json"));
  app.key('4');
  ui::Scene& scene = app.session().scene();
  const ui::Zones& zones = scene.zones();
  CHECK(std::set(zones.colors.begin(), zones.colors.end()).size() == scene.unlock_order().opened.size());
  std::multiset<int> keys;
  std::multiset<int> locks;
  for (const ui::KeyLine line : zones.lines) {
    if (app.layout().markers[line.marker].gives != "Small key") continue;
    keys.insert(line.marker);
    locks.insert(line.door);
  }
  REQUIRE(keys.size() > 1);
  for (const int marker : keys) CHECK(keys.count(marker) == 1);
  for (const int door : locks) CHECK(locks.count(door) == app.layout().doors[door].needs.size());
  CHECK(app.says("1. " + app.layout().doors[scene.unlock_order().opened[0]].needs[0]));
}

}  // namespace warren::test
