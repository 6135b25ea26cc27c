#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace warren::test {

namespace key = ui::key;

TEST_CASE("Escape leaves a name or a note, and keeps what was typed") {
  Driver app(drawn({"111"}));
  app.click_tile({1, 0});
  for (const char* field : {"name", "note"}) {
    app.click(field);
    app.type("Crypt");
    app.key(key::escape);
    CHECK_FALSE(ui::typing());
  }
  CHECK(app.room(1).details == Details{"Crypt", "Crypt"});
  CHECK(app.undo_entries() == 2);
}

TEST_CASE("A long note wraps in its box, and holds only the line breaks that were typed") {
  Driver app(drawn({"111"}));
  app.click_tile({1, 0});
  const float below = app.at("add property").y;
  app.click("note");
  Random random(3, "note", 0);
  const std::vector<std::string> pieces{
      "a", "torch ", " ", "ñ", "地下城的秘密入口在这里", "corridor and stairs "};
  std::u32string typed;
  const auto expected = [&] {
    std::string text;
    for (const char32_t character : typed) append_character(text, character);
    return text;
  };
  for (int i = 0; i < 250; ++i) {
    if (const int roll = random.below(30); roll == 0) {
      app.key(key::enter);
      typed += U'\n';
    } else if (roll < 22 && !typed.empty()) {
      app.key(key::backspace);
      typed.pop_back();
    } else {
      std::string_view piece = random.pick(pieces);
      app.type(piece);
      while (!piece.empty()) typed += take_character(piece).value();
    }
    REQUIRE(app.room(1).details.note == expected());
  }
  CHECK(app.at("add property").y > below + 40);
  app.key(key::home, with_ctrl);
  app.type("First ");
  for (int i = 0; i < 60; ++i) app.key(key::del);
  typed = U"First " + typed.substr(60);
  CHECK(app.room(1).details.note == expected());
}

TEST_CASE("The title and the introduction are each one step to undo, and outlast a reroll") {
  Driver app;
  app.click("tab Notes");
  for (const char* field : {"title", "introduction"}) {
    app.click(field);
    app.type("The Bell");
    app.key(key::escape);
  }
  app.key('R');
  CHECK(app.undo_entries() == 3);
  CHECK(app.session().project().introduction == "The Bell");
  app.key('Z', with_ctrl);
  app.key('Z', with_ctrl);
  CHECK(app.session().project().introduction == "");
  CHECK(app.session().project().title == "The Bell");
}

TEST_CASE("Rows pasted from a spreadsheet fill a room each, as one step to undo") {
  Driver app(drawn({"11+22+33"}));
  app.click("tab Notes");
  const auto paste = [&](const char* field, const char* text) {
    app.editor().platform.clipboard.set(text);
    app.click(field);
    app.key('V', with_ctrl);
  };
  SECTION("from the field down") {
    paste("name of 2", "Hall\t\"Cold.\nIt says \"\"no\"\".\"\r\nCrypt\t\"Run\"\r\nAttic\t\r\n");
    CHECK(app.room(1).details == Details{});
    CHECK(app.room(2).details == Details{"Hall", "Cold.\nIt says \"no\"."});
    CHECK(app.room(3).details == Details{"Crypt", "\"Run\""});
    CHECK_THAT(app.notice(), has_text("Attic"));
  }
  SECTION("by number, under a title and a header") {
    paste("name of 1", "Level one\n\nNotes\tRoom\tLoot\tNAME\nDamp\t3\tGold\tWell\n\n\t1\t\tGate\n");
    CHECK(app.room(1).details == Details{"Gate"});
    CHECK(app.room(3).details == Details{"Well", "Damp\nLoot: Gold"});
  }
  SECTION("by number, where some are of no room here") {
    paste("name of 1", "1-3\tWell\n4a\tNook\n2-2\tBelow\n");
    CHECK(app.room(3).details == Details{"Well"});
    CHECK(app.room(2).details == Details{});
    CHECK_THAT(app.notice(), has_text("2 pasted rows") && has_text("4a Nook"));
  }
  SECTION("by floor and number") {
    paste("name of 1", "Floor\tRoom\tName\n2\t2\tBelow\n1\t2\tHall\n");
    CHECK(app.room(2).details == Details{"Hall"});
  }
  SECTION("as one column of notes, after a question") {
    paste("note on 1", "Dark\nWet\n");
    app.click("A line to each room");
    CHECK(app.room(2).details == Details{"", "Wet"});
  }
  SECTION("but a passage stays one note") {
    paste("note on 1", "Dark\nWet");
    app.key(key::escape);
    CHECK(app.room(1).details.note == "Dark\nWet");
  }
  CHECK(app.undo_entries() == 1);
}

TEST_CASE("The inspector and the notes say that a room stays once it is written on") {
  Driver app(drawn({"111+222"}));
  app.click_tile({5, 0});
  CHECK(app.shows("may be rerolled"));
  app.click("name");
  app.type("G");
  CHECK(app.shows("stays"));
  app.click("tab Notes");
  CHECK(app.shows("2 stays"));
  CHECK(!app.shows("1 stays"));
}

}  // namespace warren::test
