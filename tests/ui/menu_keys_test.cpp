#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

#ifndef __APPLE__

namespace warren::test {
namespace {

constexpr ui::Modifiers with_alt{.alt = true};

void hold_alt(Driver& app, bool down) {
  app.send(ui::KeyChange{ui::key::alt, down, {.alt = down}});
}

}  // namespace

TEST_CASE("Alt and a letter open a menu, and the arrows, letters and Enter work it") {
  Driver app;
  // The mouse rests where the menus open, and must not steer them.
  app.move(app.at("menu View") + ImVec2(20, 60));
  app.key('H', with_alt);
  CHECK(app.shows("menu view.about"));
  app.key(ui::key::left);
  CHECK(app.shows("menu view.light"));
  app.key(ui::key::up);
  app.key(ui::key::right);
  CHECK(app.shows("menu 125%"));
  app.key(ui::key::left);
  CHECK_FALSE(app.shows("menu 125%"));
  app.key('M');  // Map
  app.key('M');  // Map colours
  app.key(ui::key::enter);
  app.key(ui::key::down);
  app.key(ui::key::enter);
  CHECK(app.editor().settings.palette == 1);
  CHECK_FALSE(ui::any_popup_open());
}

TEST_CASE("A menu's keys pass over what is disabled, and do not reach the map") {
  Driver app;
  const Layout first = app.layout();
  app.key('R');
  app.key('E', with_alt);
  app.key('R');
  app.key(ui::key::escape);
  CHECK(app.undo_entries() == 1);
  app.key('Z', with_ctrl);
  app.key('E', with_alt);
  app.key(ui::key::enter);  // on Redo, since there is nothing to undo
  CHECK(app.layout() != first);
}

TEST_CASE("A tap of Alt opens and closes the menus, and Alt with anything else does not") {
  Driver app;
  for (const bool opens : {true, false}) {
    hold_alt(app, true);
    hold_alt(app, false);
    CHECK(app.shows("menu file.open") == opens);
  }
  hold_alt(app, true);
  SECTION("a shortcut") {
    app.key('R', with_alt);
  }
  SECTION("a change of window") {
    app.send(ui::KeyChange{ui::key::none, false, {}});
  }
  SECTION("a click") {
    app.click(app.at("map"), with_alt);
  }
  hold_alt(app, false);
  CHECK_FALSE(ui::any_popup_open());
}

TEST_CASE("A field keeps what was typed when Alt opens a menu") {
  Driver app;
  app.click("seed");
  app.type("77");
  app.key('F', with_alt);
  CHECK(app.shows("menu file.open"));
  CHECK(app.layout().recipe->seed == Seed(77));
}

}  // namespace warren::test

#endif
