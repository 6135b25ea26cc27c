#include <algorithm>

#include "core/fonts/font_files.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/soundness.hpp"
#include "tests/ui/driver.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

namespace key = ui::key;

Layout three_rooms() {
  return drawn({
      "11111 22222      33333",
      "11111 22222      33333",
      "11111+22222+aaaa+33333",
      "11111 22222      33333",
      "11111 22222      33333",
  });
}

}  // namespace

TEST_CASE("Click, shift-click and a box select rooms") {
  Driver app(three_rooms());
  const std::vector<Id>& selected = app.session().selection.rooms;
  app.click_tile({1, 1});
  app.click_tile({19, 1}, with_shift);
  CHECK(selected == std::vector{1, 3});
  app.click_tile({1, 1}, with_shift);
  CHECK(selected == std::vector{3});
  app.drag_tiles({8, -3}, {13, 6});
  CHECK(selected == std::vector{2, 11});
  app.click_tile({8, -3});
  CHECK(selected.empty());
  CHECK(app.undo_entries() == 0);
}

TEST_CASE("A dragged room is previewed with its corridor, then pinned, as one undo entry") {
  Driver app(three_rooms());
  app.press(app.at(Point{19, 2}));
  app.move(app.at(Point{20, 6}));
  app.move(app.at(Point{22, 10}));
  CHECK(app.room(3).rects == Shape{{20, 8, 5, 5}});
  CHECK(level_fault(app.layout()) == "");
  CHECK(app.undo_entries() == 0);
  app.release();
  CHECK(app.undo_entries() == 1);
  CHECK(app.room(3).pinned);
  app.key(key::left);
  CHECK(app.room(3).rects == Shape{{19, 8, 5, 5}});
}

TEST_CASE("A drag that is refused, cancelled, undone or brought back changes nothing") {
  Driver app(three_rooms());
  app.press(app.at(Point{19, 2}));
  app.move(app.at(Point{22, 10}));
  SECTION("refused") {
    app.move(app.at(Point{2, 4}));
    CHECK(app.editor().view.drag.value().refusal == "It would overlap room 1.");
  }
  SECTION("cancelled") {
    app.key(key::escape);
    app.move(app.at(Point{22, 9}));
  }
  SECTION("undone") {
    app.key('Z', with_ctrl);
    app.move(app.at(Point{22, 9}));
  }
  SECTION("brought back") {
    app.move(app.at(Point{19, 2}));
  }
  app.release();
  CHECK(app.layout() == three_rooms());
  CHECK(app.undo_entries() == 0);
}

TEST_CASE("A reroll in the middle of a drag drops the drag") {
  Driver app;
  const Point inside = middle(largest_rect(room_with_role(app.layout(), "boss")->rects));
  app.press(app.at(inside));
  for (const Point step : directions) {
    if (app.session().scene().inventory().pins == 0) app.move(app.at(inside + step * 2));
  }
  REQUIRE(app.session().scene().inventory().pins == 1);
  app.key('R');
  app.move(app.at("map"));
  app.release();
  CHECK(app.undo_entries() == 1);
  CHECK(app.session().scene().inventory().pins == 0);
  CHECK(level_fault(app.layout()) == "");
}

TEST_CASE("Handles and the inspector resize a room") {
  Driver app(three_rooms());
  app.click_tile({19, 1});
  const ui::Camera& camera = app.editor().view.camera;
  app.drag(camera.to_screen(Point{22, 5}), camera.to_screen(Point{24, 8}));
  CHECK(app.room(3).rects == Shape{{17, 0, 7, 8}});
  app.fill("h", "4");
  app.fill("y", "-1");
  CHECK(app.room(3).rects == Shape{{17, -1, 7, 4}});
  app.key('Z');
  CHECK(app.room(3).rects == Shape{{18, -2, 4, 7}});
  CHECK(level_fault(app.layout()) == "");
}

TEST_CASE("A level can be drawn from an empty map, and a generator grown around it") {
  Driver app;
  app.click("menu File");
  app.click("menu file.new_empty");
  app.drag_tiles({10, 10}, {15, 14});
  app.drag_tiles({30, 22}, {26, 18});
  app.click("tool.corridor");
  app.drag_tiles({12, 12}, {28, 20});
  const Layout by_hand = app.layout();
  CHECK(by_hand.rooms.size() == 3);
  CHECK(level_fault(by_hand) == "");
  app.use_generator("digger");
  CHECK(count_rooms(app.layout()) == 16);
  CHECK(excerpt(app.layout(), {1, 2, 3}) == Plan(by_hand));
}

TEST_CASE("Floor is painted, mirrored and erased") {
  Driver app(three_rooms());
  app.key('B');
  app.drag_tiles({0, 4}, {0, 8});
  CHECK(app.room(1).rects == Shape{{0, 0, 5, 5}, {0, 5, 1, 4}});
  app.key('X');
  CHECK(app.room(1).rects == Shape{{0, 0, 5, 5}, {4, 5, 1, 4}});
  app.click("tool.erase");
  app.click("brush 3×3");
  app.drag_tiles({4, 6}, {4, 8});
  CHECK(app.room(1).rects == Shape{{0, 0, 5, 5}});
}

TEST_CASE("Rooms are split and merged") {
  Driver app(three_rooms());
  app.click("tool.split");
  app.drag_tiles({19, 3}, {21, 3});
  CHECK(app.room(12).rects == Shape{{17, 4, 5, 1}});
  CHECK(level_fault(app.layout()) == "");
  app.click("edit.merge");
  CHECK(app.room(3).rects == Shape{{17, 0, 5, 5}});
}

TEST_CASE("A door is deleted, added, dragged, widened, locked and tied to a key") {
  Driver app(three_rooms());
  app.click_tile({5, 2});
  app.key(key::del);
  CHECK(app.shows("problem unreachable"));
  app.key('D');
  app.drag_tiles({5, 0}, {5, 1});
  CHECK(door_tiles(app.layout(), app.layout().doors.back()) == Rect{5, 0, 1, 2});
  CHECK(app.session().scene().inventory().pins == 2);
  app.key('M');
  app.choose("marker kind", "Key");
  app.click_tile({1, 1});
  app.key('V');
  app.drag_tiles({1, 1}, {3, 3});
  app.drag_tiles({5, 0}, {6, 2});
  app.click("wider");
  app.choose("door kind", "Locked door");
  CHECK(app.layout().doors.back().needs == Things{"Gold key"});
  app.click("drop need Gold key");
  CHECK(app.shows("problem lock_without_key"));
  app.choose("add need", "Gold key  (room 1)");
  CHECK(app.layout().doors.back() == Door{4, DoorKind::locked, {5, 2}, 3, {2, 1}, {"Gold key"}});
  CHECK(app.layout().markers.at(0).at == Point{3, 3});
  CHECK(problem_codes(app.layout()) == "");
}

TEST_CASE("A role, a name, a note and properties are set in the inspector, in any script") {
  Driver app(three_rooms());
  app.size.y = 900;
  app.settle();
  app.click_tile({19, 1});
  app.choose("role", "Boss");
  app.key(key::f2);
  const std::string name = "Зал ## 100%s 地下のへや, R.";
  app.type(name);
  app.click("note");
  app.type("one");
  app.key(key::enter);
  app.type("two");
  app.click("add property");
  app.fill("property 0 name", "hp");
  app.fill("property 0 value", "12");
  app.click("add property");
  app.fill("property 1 value", "007");
  CHECK(app.room(3).role == "boss");
  CHECK(app.room(3).details == Details{name, "one\ntwo", {{"hp", "12"}, {"property", "\"007\""}}});
  CHECK(app.session().document().label(2) == "Name room 3");
  CHECK(app.session().document().label(3) == "Write a note on room 3");
  for (const ImWchar character : {u'З', u'ñ'}) CHECK(ui::has_glyph(ui::font(ui::Font::normal), character));
  if (find_fonts("", U'地').empty())
    throw std::runtime_error("This test needs a font for Chinese and Japanese");
  for (const ImWchar character : {u'地', u'の'}) CHECK(ui::has_glyph(ui::font(ui::Font::normal), character));
}

TEST_CASE("A name being typed stays with its room when another is clicked") {
  Driver app(three_rooms());
  app.click_tile({1, 1});
  app.click("name");
  app.type("Gate");
  app.click_tile({19, 1});
  CHECK(app.room(1).details.name == "Gate");
  CHECK(app.room(3).details.name == "");
  CHECK(app.session().selection.rooms == std::vector{3});
}

TEST_CASE("Rooms are duplicated, cut, and pasted at the cursor") {
  Driver app(three_rooms());
  app.click_tile({1, 1});
  app.key('D', with_ctrl);
  CHECK(count_rooms(app.layout()) == 4);
  app.key('X', with_ctrl);
  CHECK(app.layout().rooms.size() == 4);
  app.move(app.at(Point{10, 11}));
  app.key('V', with_ctrl);
  CHECK(app.room(12).rects == Shape{{8, 9, 5, 5}});
  ImGui::SetClipboardText("a shopping list");
  app.key('V', with_ctrl);
  CHECK(app.notice() == "The clipboard holds no rooms or markers.");
}

TEST_CASE("On a lattice, editing snaps to cells unless that is switched off") {
  Driver app(generate(recipe("walk classic rooms=1")));
  app.send(ui::Wheel{0, -3});
  app.key('A');
  app.drag_tiles({12, 2}, {14, 3});
  CHECK(app.room(2).rects == Shape{{10, 0, 9, 7}});
  app.key('V');
  app.drag_tiles({14, 3}, {15, 10});
  CHECK(app.room(2).rects == Shape{{10, 8, 9, 7}});
  app.key('B');
  app.drag_tiles({14, 10}, {4, 10});
  CHECK(app.room(2).rects == Shape{{0, 8, 19, 7}});
  app.key('E');
  app.click_tile({14, 10});
  CHECK(app.room(2).rects == Shape{{0, 8, 9, 7}});
  app.click("Snap to cells");
  app.key(key::down);
  CHECK(app.room(2).rects == Shape{{0, 9, 9, 7}});
}

TEST_CASE("Pins survive rerolls and sliders, and are released together") {
  Driver app;
  const Id boss = room_with_role(app.layout(), "boss")->id;
  app.click_tile(middle(largest_rect(app.room(boss).rects)));
  app.key('P');
  const Room pinned = app.room(boss);
  app.run("Generate", "seed.next");
  app.click(app.at("rooms slider", 0.35F));
  CHECK(app.room(boss) == pinned);
  CHECK(level_fault(app.layout()) == "");
  app.click("edit.release_all");
  CHECK(app.session().scene().inventory().pins == 0);
}

TEST_CASE("A reroll that drops a deletion says so, and offers undo") {
  Driver app;
  app.click_tile(middle(largest_rect(room_with_role(app.layout(), "boss")->rects)));
  app.key(key::del);
  const Layout edited = app.layout();
  app.key('R');
  CHECK_THAT(app.notice(), has_text("drops the deletion of 1 room"));
  app.click("notice Undo");
  CHECK(app.layout() == edited);
}

TEST_CASE("An area or the selection is rerolled, and the rest stays") {
  Driver app;
  const Layout before = app.layout();
  const Room eastmost =
      std::ranges::max(before.rooms, {}, [](const Room& room) { return bounds(room.rects).right(); });
  const Rect extent = app.session().scene().extent();
  SECTION("an area") {
    app.click("tool.reroll");
    app.drag_tiles(corner(extent), {extent.x + extent.w / 2, extent.bottom()});
  }
  SECTION("the selection") {
    app.drag_tiles(corner(extent), {extent.x + extent.w / 3, extent.bottom()});
    app.key('R', with_shift);
  }
  CHECK(app.layout().rooms != before.rooms);
  CHECK(app.layout().recipe.value().seed == Seed(1));
  CHECK(app.room(eastmost.id) == eastmost);
  CHECK(count_rooms(app.layout()) == 16);
  CHECK(level_fault(app.layout()) == "");
}

TEST_CASE("A painted no-build area stays empty through a reroll, and can be cleared") {
  Driver app(generate(recipe("digger planned=off")));  // which stays in the middle of its ground
  const Rect area{80, 60, 15, 20};
  app.key('N');
  app.drag_tiles(corner(area), far_corner(area));
  app.run("Generate", "seed.next");
  CHECK(app.layout().no_build == Shape{area});
  CHECK(
      std::ranges::none_of(app.layout().rooms, [&](const Room& room) { return overlap(room.rects, area); }));
  app.click("no-build Clear");
  app.drag_tiles({90, 75}, {94, 79});
  CHECK_FALSE(overlap(app.layout().no_build, {90, 75, 5, 5}));
}

TEST_CASE("The door tool locks a door that is there, and the next key opens it") {
  Driver app(drawn({"111+222"}));
  app.key('D');
  app.choose("door kind", "Locked door");
  app.click_tile({3, 0});
  app.key('M');
  app.session().selection = {};
  app.settle();
  app.choose("marker kind", "Key");
  app.click_tile({0, 0});
  CHECK(app.layout().doors.at(0).needs == Things{app.layout().markers.at(0).gives});
  CHECK(problem_codes(app.layout()) == "");
}

}  // namespace warren::test
