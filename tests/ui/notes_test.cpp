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

}  // namespace warren::test
