#include <algorithm>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace warren::test {
namespace {

/// Drops a copy of the example rooms, with one map that cannot be used.
void drop_example_rooms(Driver& app) {
  std::filesystem::copy(WARREN_SOURCE "/examples/rooms", app.folder / "rooms");
  write_file(app.folder / "rooms/broken.tmx", "<map");
  app.workspace().drop({app.folder / "rooms"});
  app.settle();
  app.await_view();
  // The sheet takes some frames to find its size.
  app.wait(0.2);
}

}  // namespace

TEST_CASE("A dropped folder shows its rooms, takes corrections for all of them, and goes into use") {
  Driver app;
  drop_example_rooms(app);
  CHECK(app.shows("room broken.tmx"));
  CHECK(app.says("not XML"));
  app.click("May be turned");
  app.click("Growth");
  app.await_view();
  app.wait(0.2);
  app.click("room cave_bend");
  app.click("Add this room");
  app.click("Add 11 rooms");
  const std::vector<Template> used = app.layout().recipe->templates;
  REQUIRE(used.size() == 11);
  CHECK(std::ranges::all_of(used, &Template::turns));
  CHECK(find_named(used, "cave_pool")->painting->layers.size() == 2);
  CHECK(app.undo_entries() == 1);
  app.restart();
  CHECK(*app.editor().library.named("cave_pool") == *find_named(used, "cave_pool"));
}

TEST_CASE("Saving a map in Tiled updates the level, and a broken save leaves it as it was") {
  Driver app;
  drop_example_rooms(app);
  app.click("Add 12 rooms");
  app.wait(1);
  const auto lights = [&] { return std::ranges::count(app.layout().markers, "campfire", &Marker::kind); };
  REQUIRE(room_with_role(app.layout(), "start")->made_from == "cave_start");
  const auto before = lights();
  const Path map = app.folder / "rooms/cave_start.tmx";
  std::string text = read_file(map);
  write_file(map, text.replace(text.find("\"light\""), 7, "\"campfire\""));
  app.wait(1);
  CHECK(lights() == before + 1);
  write_file(map, "<map");
  app.wait(1);
  CHECK(lights() == before + 1);
  CHECK(app.notice().find("cave_start.tmx") != std::string::npos);
}

TEST_CASE("A room that is written for Tiled comes back with its floor") {
  Driver app;
  const Room room = *room_with_role(app.layout(), "start");
  app.click_tile(middle(room.rects[0]));
  app.run("Edit", "rooms.write");
  app.fill("file name", path_text(app.folder / "mine.tmx"));
  app.workspace().drop({app.folder / "mine.tmx"});
  app.settle();
  app.await_view();
  app.wait(0.2);
  app.click("Add 1 room");
  REQUIRE(app.editor().library.in_use("mine"));
  CHECK(area(app.editor().library.named("mine")->rects) == area(room.rects));
}

TEST_CASE("Maps that changed while the level was closed are taken in one click, which is one step to undo") {
  Driver app;
  drop_example_rooms(app);
  app.click("Add 12 rooms");
  app.wait(1);
  app.key('S', with_ctrl);
  app.fill("file name", path_text(app.folder / "level.json"));
  const Layout saved = app.layout();
  for (const char* name : {"cave_start.tmx", "exit_stair.tmj"}) {
    std::string text = read_file(app.folder / "rooms" / name);
    write_file(app.folder / "rooms" / name, text.replace(text.find("\"light\""), 7, "\"campfire\""));
  }
  app.editor().files.load(app.folder / "level.json");
  app.wait(1);
  CHECK(app.layout().markers == saved.markers);
  CHECK(app.says("2 Tiled maps"));
  app.click("maps Update the level");
  CHECK(std::ranges::count(app.layout().markers, "campfire", &Marker::kind) > 0);
  CHECK(app.undo_entries() == 1);
  CHECK_FALSE(app.shows("maps Update the level"));
  app.key('Z', with_ctrl);
  CHECK(app.layout().markers == saved.markers);
}

TEST_CASE("The template editor shows a painted template's art, and none for a plain template") {
  Driver app;
  drop_example_rooms(app);
  app.click("Add 12 rooms");
  const Template painted = *app.editor().library.named("cave_pool");
  const ui::Backdrop& art = app.editor().templates.view.backdrop;
  app.editor().templates.open(painted);
  app.settle();
  REQUIRE(art.image != nullptr);
  CHECK(art.tiles == painted.painting->box);
  CHECK(art.image->width == art.tiles.w * painted.painting->tile.x);
  app.editor().templates.open_new();
  app.settle();
  CHECK(art.image == nullptr);
}

}  // namespace warren::test
