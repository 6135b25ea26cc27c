#include <cctype>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// As a keyboard does it, with a key for each character and some seconds between the keys.
void type_on_keys(Driver& app, std::string_view text, double seconds) {
  for (const char letter : text) {
    const ui::Modifiers held{.shift = std::isupper(letter) != 0};
    app.workspace().push(ui::KeyChange{std::toupper(letter), true, held});
    app.workspace().push(ui::Typed{static_cast<char32_t>(letter)});
    app.workspace().push(ui::KeyChange{std::toupper(letter), false, {}});
    app.wait(seconds);
  }
  app.settle();
}

void select_start(Driver& app) {
  app.click_tile(middle(room_with_role(app.layout(), role::start)->rects[0]));
}

}  // namespace

TEST_CASE("Words after a click beside a field change nothing, at any speed, and can be copied") {
  const std::string words = GENERATE("Guard room", "rat den", "r", "3 rats, [2] bats?");
  const double seconds = GENERATE(0.0, 0.15, 1.0);
  Driver app(generate(recipe("digger")));
  select_start(app);
  const Layout before = app.layout();
  const Selection selected = app.session().selection;
  const ui::Settings settings = app.editor().settings;
  app.click(app.at("name", -0.1F));
  app.key(ui::key::backspace);
  type_on_keys(app, words, seconds);
  app.key(ui::key::del);
  CHECK(app.layout() == before);
  CHECK(app.session().selection == selected);
  CHECK(app.editor().settings == settings);
  CHECK(app.editor().view.tool == ui::Tool::select);
  CHECK(!app.session().playback.rewound());
  app.click("stray typing Copy text");
  CHECK(app.editor().platform.clipboard.get() == words);
  CHECK(!app.shows("stray typing Copy text"));
}

TEST_CASE("Words are caught even if the mouse went onto the map after the miss") {
  Driver app(generate(recipe("digger")));
  select_start(app);
  app.click(app.at("name", -0.1F));
  app.move(app.at("map"));
  type_on_keys(app, "rat den", 0.3);
  CHECK(app.undo_entries() == 0);
  CHECK(app.editor().stray_typing.text() == "rat den");
}

TEST_CASE("R rerolls when it is meant to") {
  const std::string keys = GENERATE("r", "rrr");
  Driver app(generate(recipe("digger")));
  select_start(app);
  app.click(app.at("name", -0.1F));
  SECTION("with the mouse on the map") {
    app.move(app.at("map"));
  }
  SECTION("with the mouse on the map, after words were caught") {
    type_on_keys(app, "rat", 0.1);
    app.move(app.at("map"));
  }
  SECTION("after a slider") {
    app.click("rooms slider");
  }
  SECTION("after Escape") {
    type_on_keys(app, "rat", 0.1);
    app.key(ui::key::escape);
  }
  const int entries = app.undo_entries();
  type_on_keys(app, keys, 0.1);
  CHECK(app.undo_entries() == entries + std::ssize(keys));
  CHECK(!app.editor().stray_typing.caught());
}

}  // namespace warren::test
