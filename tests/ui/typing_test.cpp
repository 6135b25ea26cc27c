#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {

namespace key = ui::key;

TEST_CASE("Any text survives being looked at, and being edited around") {
  // An emoji, a rare Chinese character, a zero, a character among the stand-ins, and a replacement character.
  const std::string odd = std::string("Dragon 🐉 𠮷") + '\0' + "ꀀ\uFFFD lair";
  Layout layout = drawn({"111"});
  layout.rooms[0].details = {odd, odd, {{"é🐉", "\"🐉\""}}};
  Driver app(layout);
  app.click_tile({1, 0});
  for (const char* field : {"name", "note", "property 0 name", "property 0 value", "name"}) app.click(field);
  app.click("tab Inspector");
  CHECK(app.layout() == layout);

  for (const char* field : {"name", "note"}) {
    app.click(field);
    app.key(key::end, with_ctrl);
    app.type("!🦇🦇");
    app.key(key::backspace);
    app.key(key::escape);
  }
  CHECK(app.room(1).details.name == odd + "!🦇");
  CHECK(app.room(1).details.note == odd + "!🦇");
}

TEST_CASE("An emoji goes through the clipboard as itself") {
  Driver app(drawn({"111"}));
  app.editor().platform.clipboard.set("🐉 lair");
  app.click("level's name");
  app.key('V', with_ctrl);
  app.type("🦇");
  app.key('A', with_ctrl);
  app.key('C', with_ctrl);
  CHECK(app.layout().name == "🐉 lair🦇");
  CHECK(app.editor().platform.clipboard.get() == "🐉 lair🦇");
}

TEST_CASE("What is typed after adding a property is its name") {
  Driver app(drawn({"111"}));
  app.size = {1280, 1000};
  app.click_tile({1, 0});
  app.click("add property");
  app.workspace().push(ui::KeyChange{'E', true, {}});
  app.type("e");
  app.key(key::enter);
  CHECK(app.room(1).details.properties.at(0).name == "e");
  CHECK(app.editor().view.tool == ui::Tool::select);
}

TEST_CASE("What is being typed is kept by a save, by Escape and by closing the window") {
  Layout layout = drawn({"111"});
  layout.rooms[0].details.properties = {{"gold", "1"}};
  Driver app(layout);
  app.size = {1280, 1000};
  app.click_tile({1, 0});
  const auto type_value = [&](const char* text) {
    app.click("property 0 value");
    app.type(text);
  };
  type_value("20");
  app.key('S', with_ctrl);
  CHECK(load_layout(app.folder / "map.json").rooms[0].details.properties[0].json == "20");
  type_value("30");
  app.key(key::escape);
  CHECK(app.room(1).details.properties[0].json == "30");
  app.key('S', with_ctrl);
  type_value("40");
  app.workspace().close();
  app.settle();
  CHECK(!app.editor().files.quitting());
  app.click("Save");
  CHECK(load_layout(app.folder / "map.json").rooms[0].details.properties[0].json == "40");
}

TEST_CASE("A key that types a bracket is that shortcut alone") {
  Driver app(generate(recipe("walk", 5)));
  app.workspace().push(ui::KeyChange{'5', true, {}});
  app.type("[");
  CHECK(app.layout().recipe.value().seed == Seed(4));
  CHECK(app.editor().view.overlay == ui::Overlay::none);
  app.workspace().push(ui::KeyChange{'5', true, {}});
  app.type("(");
  CHECK(app.editor().view.overlay == ui::Overlay::route);
}

TEST_CASE("The keys that walk go by their place") {
  Driver app(drawn({"111", "111", "111"}));
  app.key(key::f5);
  const Point from = app.editor().playtest.playthrough()->position();
  app.workspace().push(ui::KeyChange{'Z', true, {}, false, 'W'});
  app.send(ui::KeyChange{'Z', false, {}, false, 'W'});
  CHECK(app.editor().playtest.playthrough()->position() == from - Point{0, 1});
}

TEST_CASE("Renaming a card or a row of contents, or recolouring a role, moves nothing") {
  Driver app(
      set_pinned(
          generate(recipe("deck forward cards.Lair.pile_2=1 cards.Lair.role=none contents.foes.kind=enemy")),
          {3, 5}, true)
          .layout);
  Layout expected = app.layout();
  app.size = {1280, 2400};
  app.settle();
  app.click("tab Stock");
  app.click("contents foes");
  app.fill("contents.foes.name field", "Ghouls");
  app.click("tab Map");
  app.click("rule boss");
  app.choose("rules.boss.color", "blue");
  app.key('3', with_ctrl);
  app.click("rename Lair");
  app.type("Z. den");
  app.key(key::enter);
  CHECK(app.undo_entries() == 3);
  CHECK(Plan(app.layout()) != Plan(expected));
  for (Room& room : expected.rooms) room.details.name = room.details.name == "Lair" ? "Z. den" : "";
  CHECK(Plan(app.layout()) == Plan(expected));
  CHECK(generate(*parse_layout(format_layout(app.layout())).recipe).markers == expected.markers);
}

TEST_CASE("Of two rooms with one id, one gets a new id if the designer agrees") {
  Driver app;
  std::string text = format_layout(drawn({"1+2+3"}));
  text.replace(text.find(R"("id": 3)"), 7, R"("id": 2)");
  text.replace(text.find("[2, 3]"), 6, "[2, 2]");
  write_file(app.folder / "merged.json", text);
  app.workspace().drop({app.folder / "merged.json"});
  app.settle();
  CHECK_THAT(app.editor().prompts.question.value().text, has_text("lines 6 and 7"));
  app.click("Give a new id");
  CHECK(app.layout() == drawn({"1+2+3"}));
  CHECK(app.session().document().unsaved());
}

TEST_CASE("Ctrl+Insert copies and Shift+Insert pastes, in a field and on the map") {
  Driver app(drawn({"1"}));
  app.key('A', with_ctrl);
  app.key(key::insert, with_ctrl);
  app.key(key::insert, with_shift);
  CHECK(app.layout().rooms.size() == 2);
  app.editor().platform.clipboard.set("pasted");
  app.key('S', {.ctrl = true, .shift = true});
  app.key(key::insert, with_shift);
  app.key(key::enter);
  CHECK(app.editor().files.name() == "pasted.json");
}

TEST_CASE("What is being typed is kept by a click on another floor, and by a right click") {
  for (const bool other_floor : {false, true}) {
    Layout layout = drawn({"111 222", "111+222"});
    layout.rooms[0].details.properties = {{"gold", "1"}};
    Driver app(layout);
    app.size = {1280, 1000};
    app.run("Floors", "floor.add");
    app.click("floor 1");
    app.click_tile({1, 0});
    app.click("property 0 value");
    app.type("25");
    other_floor ? app.click("floor 2") : app.click(app.at(Point{5, 0}), {}, ui::Button::right);
    CHECK(app.session().floor() == (other_floor ? 1 : 0));
    CHECK(app.session().project()[0].rooms[0].details.properties == Fields{{"gold", "25"}});
  }
}

TEST_CASE("A cut takes only what it copies") {
  Driver app(add_marker(drawn({"111 222", "111+222"}), {1, 0}, "chest").layout);
  app.session().selection = {.rooms = {2}, .markers = {1}};
  app.key('X', with_ctrl);
  CHECK(app.layout().rooms.size() == 1);
  CHECK(app.layout().markers.size() == 1);
}

}  // namespace warren::test
