#include <algorithm>

#include "core/base/lists.hpp"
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
    CHECK(app.layout().recipe.value().templates.empty());
    app.click("use My arena");
    app.click("edit.release_all");
    const auto check_boss = [&] {
      const Room& boss = *room_with_role(app.layout(), "boss");
      REQUIRE(app.session().recipes.refusal() == "");
      REQUIRE(boss.made_from == "My arena");
      REQUIRE(area(boss.rects) == area({floor}));
      REQUIRE(std::ranges::count(excerpt(app.layout(), {boss.id}).markers, "rock", &Marker::kind) == 3);
      REQUIRE(level_fault(app.layout()) == "");
    };
    for (int i = 0; i < 100; ++i) {
      app.session().recipes.set_seed("Next", Seed(2 + i));
      check_boss();
    }
    app.key('S', with_ctrl);
    std::filesystem::remove(app.folder / "settings/library.json");
    app.restart();
    app.workspace().drop({app.folder / "map.json"});
    app.run("Generate", "seed.next");
    check_boss();
  }
}

TEST_CASE("A template is stamped by dragging it onto the map") {
  Driver app(drawn({"1111111111111111111111"}));
  app.choose("more pages", "Library");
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
    app.move(app.at("tab Notes"));
    app.release();
    CHECK(app.undo_entries() == 0);
  }
}

TEST_CASE("Templates are put to use, changed, saved as a library and loaded") {
  Driver app(generate(recipe("digger")));
  app.choose("more pages", "Library");
  app.click("use Vault");
  CHECK(room_with_role(app.layout(), "treasure")->made_from == "Vault");
  app.click("template Vault");
  app.click("serves treasure");
  app.fill("most field", "2");
  app.key(key::escape);
  CHECK(std::ranges::count(app.layout().rooms, "Vault", &Room::made_from) == 2);
  const std::vector<Template> used = app.layout().recipe.value().templates;
  app.choose("library menu", "Save library…");
  app.key(key::enter);
  CHECK(load_library(app.folder / "library.json") == used);
  app.choose("library menu", "Use none");
  CHECK(app.layout() == generate(recipe("digger")));
  app.choose("library menu", "Load library…");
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
  app.click("tab Stock");
  app.click("In every room section");
  app.choose("add contents", "Enemy");
  app.fill("contents.enemy.far field", "5");
  const std::vector<Marker> first = app.layout().markers;
  CHECK(first.size() > 10);
  app.click("tab Map");
  app.key('R', with_ctrl);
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

TEST_CASE("A template is edited with the map's tools, and the level's rooms follow in place") {
  Driver app(generate(recipe("digger templates")));
  const Layout before = app.layout();
  app.choose("more pages", "Library");
  app.fill("search templates", "boss");
  CHECK_FALSE(app.shows("template Vault"));
  app.click("template Arena");
  app.click("edit template");
  app.key('M');
  app.choose("marker kind", "Enemy");
  app.click_tile({4, 1});
  app.key('D');
  app.click_tile({-1, 2});
  app.click_tile({-1, 4});
  app.key('Z', with_ctrl);
  app.key('V');
  app.click_tile({4, 3});
  app.click("add property");
  app.fill("property 0 name", "music");
  app.fill("property 0 value", "drums");
  app.fill("template's name", "Pit of doom");
  CHECK(app.layout() == before);
  app.click("save template");

  const Template saved = *app.editor().library.named("Pit of doom");
  CHECK(saved.spots.size() == 5);
  CHECK(saved.difficulty == 5);
  CHECK(std::ranges::equal(app.layout().rooms, before.rooms, {}, &Room::rects, &Room::rects));
  // The new enemy counts against the budget, so the stock may change.
  const auto drawn = [](const Layout& level) { return std::ranges::count(level.markers, "", &Marker::rule); };
  CHECK(drawn(app.layout()) == drawn(before) + 1);
  const Room& boss = *room_with_role(app.layout(), "boss");
  CHECK(boss.made_from == "Pit of doom");
  CHECK(boss.details.properties == Fields{{"music", "\"drums\""}});
  CHECK(parse_layout(format_layout(app.layout())) == app.layout());
  CHECK(app.undo_entries() == 1);
  app.restart();
  CHECK(*app.editor().library.named("Pit of doom") == saved);
}

TEST_CASE("The designer sees that a level's template differs from the library's, and chooses") {
  Driver app(generate(recipe("digger templates")));
  Template own = *app.editor().library.named("Arena");
  own.markers.pop_back();
  app.editor().library.add(own);
  app.settle();
  CHECK(app.editor().library.first_differing() == "Arena");
  const std::size_t markers = app.layout().markers.size();
  app.choose("more pages", "Library");
  app.click("template Arena");
  app.click("choose version");
  SECTION("the library's") {
    app.click("The library's");
    CHECK(app.layout().markers.size() == markers - 1);
  }
  SECTION("both") {
    app.click("Keep both");
    CHECK(app.undo_entries() == 0);
    CHECK(app.editor().library.named("Arena 2")->markers == own.markers);
  }
  CHECK(app.editor().library.first_differing() == "");
}

TEST_CASE("Markers are boxed, duplicated, pasted and changed together") {
  Driver app(
      paint_markers(drawn(std::vector<std::string>(7, "111111111111")), {{1, 1}, {2, 1}}, "enemy", false)
          .layout);
  app.drag_tiles({0, 0}, {3, 2}, with_shift);
  app.key('D', with_ctrl);
  app.key('C', with_ctrl);
  app.move(app.at(Point{9, 5}));
  app.key('V', with_ctrl);
  REQUIRE(app.layout().markers.size() == 6);
  CHECK(app.layout().markers.back().at == Point{9, 5});

  app.key('A', {.ctrl = true, .shift = true});
  app.choose("marker kind", "Chest");
  app.click("add property");
  app.fill("property 0 name", "gold");
  app.fill("property 0 value", "5");
  app.choose("kind's colour", "Teal");
  app.click("add default property");
  app.fill("default property 0 name", "trapped");
  app.fill("default property 0 value", "true");
  const Layout saved = parse_layout(format_layout(app.layout()));
  CHECK(saved.marker_kinds.at(0).color == "teal");
  for (const Marker& marker : saved.markers) {
    CHECK(marker.kind == "chest");
    CHECK(properties_of(saved, marker) == Fields{{"gold", "5"}, {"trapped", "true"}});
  }
}

TEST_CASE("After a template is revised, a reroll warns only of edits made by hand") {
  const Template small{"Cell", {{0, 0, 5, 5}}, {{2, -1}, {5, 2}, {2, 5}, {-1, 2}}};
  const Template large{"Cell", {{0, 0, 9, 9}}, {{4, -1}, {9, 4}, {4, 9}, {-1, 4}}};
  for (const bool edited : {false, true}) {
    Recipe settings = recipe("digger");
    settings.templates = {small};
    Layout layout = generate(settings);
    if (edited) layout.rooms[0].details.name = "Unpinned";
    Driver app(layout);
    app.editor().library.revise({{small, large}});
    REQUIRE_THAT(app.notice(), has_text("does not fit"));
    app.session().changes.edit(
        "Pin", [](const Layout& now) { return set_pinned(now, {room_with_role(now, "boss")->id}, true); });
    app.key('R');
    CHECK((app.notice().find("drops the changes to 1 unpinned room.") != std::string::npos) == edited);
    CHECK((app.notice().find("drops") != std::string::npos) == edited);
  }
}

TEST_CASE("A change to the level's template leaves the library's namesake alone") {
  Driver app;
  ui::Library& library = app.editor().library;
  Template mine = built_in_templates()[0];
  mine.name = "Crypt";
  library.add(mine);
  Template levels = mine;
  levels.weight += 1;
  library.set_in_use({levels}, true);
  Template changed = levels;
  changed.weight += 1;
  library.revise({{levels, changed}});
  CHECK(*library.named("Crypt") == changed);
  REQUIRE(library.other_version("Crypt") != nullptr);
  CHECK(*library.other_version("Crypt") == mine);
}

TEST_CASE("A save that fails is told of while a template is open") {
  Driver app(drawn({"111"}));
  app.editor().templates.open_new();
  app.editor().files.save_as();
  app.editor().prompts.file.value().run(app.folder / "map.json/below/a file.json");
  app.editor().prompts = {};
  app.wait(0.1);
  CHECK(app.says("a file.json"));
  CHECK(app.editor().active().notices.current.level == ui::Notice::Level::error);
}

TEST_CASE("A preset brings the designer's theme to another level") {
  Driver app;
  Recipe own = recipe("digger");
  own.furnishing.themes = {{"Mine", {{"library", 1}}}};
  own.params["theme"] = std::string("Mine");
  app.editor().presets.save("Bookish", own);
  app.pick("own preset Bookish", "Your presets");
  CHECK(app.session().recipes.refusal().empty());
  CHECK(has_item(app.layout().rooms, "library", &Room::purpose));
}

}  // namespace warren::test
