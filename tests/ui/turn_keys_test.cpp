#include "core/geometry/shape.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace warren::test {

TEST_CASE("Z and X say why when they turn nothing") {
  const Layout layout = drawn({"111+222", "111 222", "111 222"});
  Driver app(layout);
  for (const Point clicked : {Point{3, 4}, Point{1, 1}, Point{3, 0}}) {
    app.click_tile(clicked);
    for (const ui::Key pressed : {ui::Key{'Z'}, ui::Key{'X'}}) {
      app.session().notices.current = {};
      app.key(pressed);
      CHECK(app.session().notices.current.level == ui::Notice::Level::error);
    }
  }
  CHECK(app.layout() == layout);
}

TEST_CASE("Z turns a room while it is dragged, as one entry in the history") {
  Driver app(drawn({"1111111111111111 22222"}));
  app.press(app.at(Point{19, 0}));
  app.move(app.at(Point{19, 6}));
  app.key('Z');
  app.release();
  CHECK(app.room(2).rects == Shape{{19, 4, 1, 5}});
  CHECK(app.undo_entries() == 1);
}

TEST_CASE("Z turns a template on its way onto the map, and the next one begins as it was drawn") {
  Driver app(drawn({"1111111111111111111111"}));
  app.choose("more pages", "Library");
  app.press(app.at("template Arena"));
  app.move(app.at(Point{4, 8}));
  app.key('Z');
  const Shape ghost = app.editor().view.stamping.value().floor;
  app.release();
  CHECK(app.room(2).rects == Shape{{1, 4, 7, 9}});
  CHECK(app.room(2).rects == ghost);
  app.drag(app.at("template Arena"), app.at(Point{16, 8}));
  CHECK(bounds(app.room(3).rects).w == 9);
}

}  // namespace warren::test
