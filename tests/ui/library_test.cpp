#include <algorithm>

#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/soundness.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"

namespace warren::test {

namespace key = ui::key;

TEST_CASE("A boss arena drawn in the window is the boss room in 100 rerolls, and after save and reopen") {
  for (const Generator* generator : generators()) {
    INFO(generator->name);
    Driver app(generate(recipe(generator->name)));
    app.send(ui::Wheel{0, -3});
    const Rect extent = app.session().scene().extent();
    const Point at{extent.right() + 18, middle(extent).y};
    app.key('A');
    app.drag_tiles(at, app.layout().lattice ? at : at + Point{12, 10});
    const Rect floor = app.layout().rooms.back().rects[0];
    app.choose("role", "Boss");
    app.key('M');
    app.choose("marker kind", "Rock");
    app.drag_tiles({floor.x + 1, floor.y + 1}, {floor.x + 4, floor.y + 1});
    app.click_tile({floor.x + 2, floor.y + 1}, with_shift);
    app.key('V');
    app.click_tile(middle(floor));
    app.key('T', with_ctrl);
    app.type("My arena");
    app.key(key::enter);
    app.click("edit.release_all");
    const auto check_boss = [&] {
      const Room& boss = *room_with_role(app.layout(), "boss");
      REQUIRE(app.session().recipes.refusal() == "");
      REQUIRE(boss.made_from == "My arena");
      REQUIRE(area(boss.rects) == area({floor}));
      REQUIRE(excerpt(app.layout(), {boss.id}).markers.size() == 3);
      REQUIRE(level_fault(app.layout()) == "");
    };
    for (int i = 0; i < 100; ++i) {
      app.session().recipes.set_seed("Next", Seed(2 + i));
      check_boss();
    }
    app.key('S', with_ctrl);
    std::filesystem::remove(app.folder / "settings/library.json");
    app.restart();
    app.workspace().drop(app.folder / "map.json");
    app.click("seed.next");
    check_boss();
  }
}

TEST_CASE("A template is stamped by dragging it onto the map") {
  Driver app(drawn({"1111111111111111111111"}));
  app.click("tab Library");
  app.press(app.at("template Arena"));
  app.move(app.at(Point{10, 1}));
  CHECK(app.editor().view.stamping.value().refusal == "It would overlap room 1.");
  app.move(app.at(Point{10, 8}));
  SECTION("and released") {
    app.release();
    CHECK(app.room(2).rects == Shape{{6, 5, 9, 7}});
    CHECK(app.room(2).role == "boss");
    CHECK(app.layout().markers.size() == 18);
    CHECK(app.undo_entries() == 1);
  }
  SECTION("or taken back") {
    app.move(app.at("tab Library"));
    app.release();
    CHECK(app.undo_entries() == 0);
  }
}

TEST_CASE("Templates are put to use, changed, saved as a library and loaded") {
  Driver app(generate(recipe("digger")));
  app.click("tab Library");
  app.click("use Vault");
  CHECK(room_with_role(app.layout(), "treasure")->made_from == "Vault");
  app.click("template Vault");
  app.click("serves treasure");
  app.fill("most field", "2");
  app.key(key::escape);
  CHECK(std::ranges::count(app.layout().rooms, "Vault", &Room::made_from) == 2);
  const std::vector<Template> used = app.layout().recipe.value().templates;
  app.click("file.save_library");
  app.key(key::enter);
  CHECK(load_library(app.folder / "library.json") == used);
  app.click("Use none");
  CHECK(app.layout() == generate(recipe("digger")));
  app.click("file.load_library");
  app.type("library");
  app.key(key::enter);
  CHECK(app.layout().recipe.value().templates == used);
  app.restart();
  CHECK(*app.editor().library.named("Vault") == used[0]);
}

TEST_CASE("Changing or rerolling contents moves no room, even after new pins") {
  Driver app(set_pinned(generate(recipe("walk")), {5, 9}, true).layout);
  const std::vector<Room> rooms = app.layout().rooms;
  app.size = {1280, 1600};
  app.settle();
  app.choose("add contents", "Enemy");
  app.fill("contents.enemy.far field", "5");
  const std::vector<Marker> first = app.layout().markers;
  CHECK(first.size() > 10);
  app.click("seed.reroll_contents");
  CHECK(app.layout().markers != first);
  const Layout level = app.layout();
  const Id chosen = room_at(level, level.markers.back().at)->id;
  app.session().selection = {{chosen}};
  for (int i = 0; i < 3; ++i) app.key('R', with_ctrl);
  for (const Room& room : rooms)
    CHECK((excerpt(app.layout(), {room.id}) == excerpt(level, {room.id})) == (room.id != chosen));
  CHECK(app.layout().rooms == rooms);
  CHECK(excerpt(app.layout(), {5, 9}).markers.empty());
}

}  // namespace warren::test
