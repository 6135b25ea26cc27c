#include "core/edit/floors.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/edit/things.hpp"
#include "core/floors/stairs.hpp"
#include "core/formats/export.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/soundness.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

void floors_menu(Driver& app, const std::string& action) {
  app.click("menu Floors");
  app.click("menu floor." + action);
}

void open_run(Driver& app, const Project& project) {
  save_project(project, app.folder / "run.json");
  app.workspace().drop({app.folder / "run.json"});
  app.settle();
}

std::string room_counts(Driver& app) {
  std::string text;
  for (const Floor& floor : app.session().project().floors)
    text += std::to_string(count_rooms(*floor.layout)) + ' ';
  return text;
}

void double_click(Driver& app, Point tile) {
  app.wait(0.5);
  app.click_tile(tile);
  app.click_tile(tile);
}

/// Gives the tile of the new stairs.
Point link_first_floor_to_third(Driver& app) {
  open_run(app, project_of("digger", 3));
  const Point wall = wall_with_earth(app.layout(), "treasure");
  app.key('D');
  app.choose("door kind", "Stairs");
  app.click_tile(wall);
  app.key('V');
  app.choose("stairs' floor", "Floor 3");
  return wall;
}

}  // namespace

TEST_CASE("The strip appears with the second floor, and floors are added, renamed, moved and deleted in it") {
  Driver app(generate(recipe("digger")));
  const Project single = app.session().project();
  CHECK_FALSE(app.shows("floor 1"));
  floors_menu(app, "add");
  app.click("floor.add");
  CHECK(app.session().floor() == 2);
  floors_menu(app, "rename");
  app.type("Crypt");
  app.key(ui::key::enter);
  app.drag(app.at("floor 3"), app.at("floor 1") - ImVec2(0, 30));
  CHECK(app.session().project()[0].name == "Crypt");
  app.click(app.at("floor 2"), {}, ui::Button::right);
  app.click("menu floor.delete");
  CHECK(app.session().project().size() == 2);
  CHECK(problems_between_floors(app.session().project()).empty());
  for (int i = 0; i < 5; ++i) app.key('Z', with_ctrl);
  CHECK(app.session().project() == single);
  CHECK_FALSE(app.shows("floor 1"));
}

TEST_CASE("The sliders are those of all floors, with ramps, until a floor is given its own") {
  Driver app;
  open_run(app, project_of("digger", 3));
  app.fill("rooms field", "10");
  CHECK(room_counts(app) == "10 10 10 ");
  app.click("rooms ramp");
  app.fill("rooms last field", "20");
  CHECK(room_counts(app) == "10 15 20 ");

  app.click("floor 2");
  app.click("scope Only floor 2");
  app.fill("rooms field", "8");
  app.click("scope All floors");
  app.fill("rooms last field", "14");
  CHECK(room_counts(app) == "10 8 14 ");
  app.click("scope Only floor 2");
  app.use_generator("floorplan");
  app.use_generator("digger");
  CHECK(room_counts(app) == "10 8 14 ");
  app.click("rooms follow");
  CHECK(room_counts(app) == "10 12 14 ");

  app.use_generator("walk");
  CHECK(app.session().project().floors[1].overrides == Overrides{.generator = "walk"});
  CHECK(room_counts(app) == "10 12 14 ");
  app.click("scope All floors");
  const Project before = app.session().project();
  app.fill("seed", "ash");
  CHECK(app.session().project() == generate_project(before, Seed::parse("ash")));
}

TEST_CASE("Rerolling one floor in the window leaves the others") {
  Driver app;
  const Project before = project_of("digger", 3);
  open_run(app, before);
  app.key(ui::key::page_down);
  app.key('R', {.alt = true});
  const Project& after = app.session().project();
  CHECK(after[0].rooms == before[0].rooms);
  CHECK(after[1].rooms != before[1].rooms);
  CHECK(measure(after[2]) == measure(before[2]));
  CHECK(problems_between_floors(after).empty());
}

TEST_CASE("Stairs are linked to any floor by hand, and a double click goes through them") {
  Driver app;
  const Point wall = link_first_floor_to_third(app);
  double_click(app, wall);
  CHECK(app.session().floor() == 2);
  app.key('F');
  double_click(app, flight_of(app.layout(), Flight::up)->at);
  CHECK(app.session().floor() == 1);

  app.key(ui::key::del);
  CHECK(app.shows("problem stairs_lead_nowhere"));
  floors_menu(app, "join");
  CHECK(problems_between_floors(app.session().project()).empty());
}

TEST_CASE("The other end of stairs goes into any room, and a shortcut or a loose end is told of") {
  Driver app;
  link_first_floor_to_third(app);
  const Layout third = app.session().project()[2];
  const Room& boss = *std::ranges::find(third.rooms, role::boss, &Room::role);
  app.choose("stairs", capitalized(mention(third, boss.id)) + " (boss)");
  CHECK(app.session().project()[2].doors.size() == third.doors.size());
  CHECK(app.session().project()[2].doors.back().rooms[0] == boss.id);
  CHECK(app.session().notices.current.text.starts_with("These stairs end in"));
  app.session().go_to_floor(2);
  floors_menu(app, "delete");
  CHECK(app.session().notices.current.text.ends_with("of floor 1 led there, and now lead out of the level."));
}

TEST_CASE("Plates of stairs that lie side by side do not cover each other") {
  Layout layout;
  layout.rooms = {{1, RoomKind::room, {{0, 0, 6, 6}}}};
  layout.doors = {{1, DoorKind::exit, {1, -1}, 1, {1, 0}}, {2, DoorKind::exit, {3, -1}, 1, {1, 0}}};
  const StairSigns signs{{1, {2, "1"}}, {2, {3, "12"}}};
  const std::vector<StairPlate> plates = stair_plates(layout, &signs, 0);
  REQUIRE(plates.size() == 2);
  CHECK(plates[1].box.y + plates[1].box.h <= plates[0].box.y);
}

TEST_CASE("A template and a kind of marker are the same on every floor") {
  Driver app;
  open_run(app, project_of("digger templates", 3));
  app.session().changes.edit("Kind", [](Layout l) { return describe_kind(std::move(l), {"enemy", "blue"}); });
  const Template old = app.layout().recipe.value().templates[0];
  Template renamed = old;
  renamed.name = "Mine";
  app.editor().library.revise({{old, renamed}});
  for (const Floor& floor : app.session().project().floors) {
    CHECK(floor.layout->marker_kinds.at(0).color == "blue");
    CHECK(floor.layout->recipe.value().templates[0].name == "Mine");
    CHECK(floor.overrides == Overrides{});
  }
}

TEST_CASE("A flow is edited for all floors at once, and a new name moves no room") {
  Driver app;
  const Project before = project_of("flow", 2);
  open_run(app, before);
  app.click("tab Flow");
  app.click(app.workspace().flow_tab().graph().picture(before.recipe->flow).box(2).GetCenter());
  app.fill("node's name", "Nave");
  for (int floor = 0; floor < 2; ++floor) {
    const Layout& now = app.session().project()[floor];
    CHECK(std::ranges::count(now.rooms, "Nave", [](const Room& room) { return room.details.name; }) == 1);
    CHECK(now.doors == before[floor].doors);
  }
}

TEST_CASE(
    "The playtest goes down and back up in both views, shows a room's note, and autoplay ends on the last "
    "floor") {
  Layout lower = drawn({"111 222", "111+222", "111 222"});
  lower.rooms[0].details.note = "It is cold here.";
  lower.rooms[1].role = "boss";
  Driver app;
  open_run(app, insert_floors(drawn({"111", "111", "111"}), 1, {lower}));
  const ui::Playtest& playtest = app.editor().playtest;
  const auto hold = [&](ui::Key key) {
    app.workspace().push(ui::KeyChange{key, true, {}});
    app.wait(1);
    app.send(ui::KeyChange{key, false, {}});
  };
  app.key(ui::key::f5);
  CHECK_FALSE(app.shows("room's note"));
  app.click(playtest.camera.to_screen(tile_rect(flight_of(app.layout(), Flight::down)->at)).GetCenter());
  app.wait(1);
  CHECK(app.session().floor() == 1);
  CHECK(app.shows("room's note"));
  // The stairs are behind one who has just come through them.
  app.key('V');
  hold('S');
  CHECK(app.session().floor() == 0);
  hold('S');
  CHECK(app.session().floor() == 1);
  app.key('R');
  app.key('P');
  CHECK(playtest.journey()->finished());
  CHECK(app.session().floor() == 0);
  app.key(ui::key::end);
  CHECK(app.session().floor() == 1);
}

TEST_CASE("A crash loses no floor, and a project that has changed on disk is not overwritten unasked") {
  Driver app;
  open_run(app, project_of("walk", 3));
  app.click("rooms ramp");
  app.click("floor.add");
  const Project unsaved = app.session().project();
  app.wait(2);
  app.restart();
  app.click("Recover");
  CHECK(app.session().project() == unsaved);
  save_project(project_of("deck", 2), app.folder / "run.json");
  app.key('S', with_ctrl);
  app.click("Overwrite");
  CHECK(load_project(app.folder / "run.json") == unsaved);
}

TEST_CASE("The export sheet takes all floors or one, and asks before it replaces numbered files") {
  Driver app;
  open_run(app, project_of("walk", 2));
  write_file(app.folder / "run-2.txt", "mine");
  app.key('E', with_ctrl);
  app.click("Plain text");
  app.click("Export…");
  app.key(ui::key::enter);
  CHECK(read_file(app.folder / "run-2.txt") == "mine");
  app.click("Replace");
  CHECK(read_file(app.folder / "run-2.txt").find('#') != std::string::npos);
  app.key('E', with_ctrl);
  app.click("Warren layout");
  app.click("floors Only floor 1");
  app.click("Export…");
  app.key(ui::key::enter);
  CHECK(load_layout(app.folder / "run-copy-1.json") == detached(app.layout()));
}

TEST_CASE("Random changes to a project leave sound floors that save, and undo to the first project") {
  const Project first = mixed_project();
  Driver app;
  open_run(app, first);
  const std::vector<std::string> ids{"floor.add",    "floor.add_empty",  "floor.duplicate", "floor.delete",
                                     "floor.delete", "floor.raise",      "floor.lower",     "floor.above",
                                     "floor.below",  "floor.meet",       "floor.at_exit",   "floor.entrance",
                                     "floor.join",   "floor.show_below", "seed.next",       "edit.freeze",
                                     "edit.pin",     "edit.delete",      "edit.undo",       "flow.take"};
  Random random(4);
  for (int i = 0; i < 250; ++i) {
    const std::string& id = random.pick(ids);
    INFO("event " << i << ", " << id);
    if (!app.layout().rooms.empty()) app.session().selection = {{random.pick(app.layout().rooms).id}};
    if (random.below(6) == 0) app.session().recipes.set_all_floors(random.below(2) == 0);
    ui::run_action(app.editor(), ui::action(id));
    app.settle();
    for (const Floor& floor : app.session().project().floors) REQUIRE(geometry_fault(*floor.layout) == "");
    if (i % 10 == 0)
      REQUIRE(parse_project(format_project(app.session().project())) == app.session().project());
  }
  app.session().go_to(0);
  CHECK(app.session().project() == first);
}

TEST_CASE(
    "Following the other floors asks before a floor's own flow goes, and another generator for all leaves "
    "that flow") {
  Driver app;
  open_run(app, project_of("flow", 2));
  app.click("floor 2");
  app.click("scope Only floor 2");
  app.pick("preset wings");
  app.click("Follow all");
  app.key(ui::key::enter);
  CHECK(app.layout().recipe.value().flow == recipe("flow wings").flow);
  app.click("scope All floors");
  app.use_generator("walk");
  CHECK(app.layout().recipe.value().flow == recipe("flow wings").flow);
  app.click("Follow all");
  app.click("Follow the other floors");
  CHECK(app.layout().recipe.value().generator == "walk");
}

TEST_CASE("A kind of marker that lies on one floor is offered on the others") {
  Driver app;
  Project project = project_of("digger", 2);
  change_floor(project, 1, [](Layout& floor) {
    floor = add_marker(floor, middle(floor.rooms[0].rects[0]), "lever").layout;
  });
  open_run(app, project);
  app.key('M');
  app.choose("marker kind", "Lever");
  app.click_tile(middle(app.layout().rooms[0].rects[0]));
  CHECK(app.layout().markers.back().kind == "lever");
}

TEST_CASE("A lock names the floor of its key, and the key names the floor of its lock") {
  Project project = project_of("digger", 2);
  const Point tile = middle(largest_rect(room_with_role(project[0], "start")->rects));
  project.floors[0].layout = std::make_shared<const Layout>(add_marker(project[0], tile, "item").layout);
  const Marker key = project[0].markers.back();
  const Id lock = std::ranges::find(project[1].doors, DoorKind::door, &Door::kind)->id;
  project = with_needs(std::move(project), 1, lock, {key.gives});
  Driver app;
  open_run(app, project);
  app.session().selection = {.markers = {key.id}};
  app.settle();
  CHECK(app.says("1 lock on floor 2"));
  app.session().go_to_floor(1);
  app.session().selection = {.doors = {lock}};
  app.settle();
  CHECK(app.says("in room 1 on floor 1"));
}

}  // namespace warren::test
