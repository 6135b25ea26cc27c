#include "core/geometry/shape.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/soundness.hpp"
#include "tests/ui/driver.hpp"

namespace warren::test {

TEST_CASE("A round room and a cave are drawn, and a room is made a cave") {
  Driver app(drawn(
      {"111" + std::string(24, ' ') + "22", "111", "111", "", "", "", "", "", "", "", "", "", "", "3"}));
  app.key('O');
  app.drag_tiles({5, 1}, {11, 7});
  CHECK(app.room(4).shape == RoomShape::round);
  CHECK(app.room(4).rects == ellipse_in({5, 1, 7, 7}));
  app.key('U');
  app.drag_tiles({17, 6}, {22, 9});
  CHECK(app.room(5).shape == RoomShape::cave);
  app.key('V');
  app.click_tile({1, 1});
  app.click("shape Cave");
  CHECK(app.room(1).shape == RoomShape::cave);
  CHECK(geometry_fault(app.layout()) == "");
}

TEST_CASE("Every room is named and given a note in one list") {
  Driver app(drawn({"11 22", "11+22"}));
  app.key('W');
  app.fill("name of 2", "Chapel");
  app.click("note on 1");
  app.type("Damp.");
  app.click("show 2");
  CHECK(app.room(2).details.name == "Chapel");
  CHECK(app.room(1).details.note == "Damp.");
  CHECK(app.undo_entries() == 2);
}

}  // namespace warren::test
