#include <set>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/generate.hpp"

namespace warren::test {

namespace key = ui::key;

TEST_CASE("The wheel zooms about the cursor, both kinds of drag pan, and F fits") {
  Driver app;
  const Point tile = corner(app.room(1).rects[0]);
  const ImVec2 fitted = app.at(tile);
  const float zoom = app.editor().view.camera.zoom();
  app.move(fitted);
  app.send(ui::Wheel{0, 5});
  CHECK(app.editor().view.camera.zoom() > 2 * zoom);
  CHECK(app.editor().view.camera.tile_at(fitted) == tile);

  const ImVec2 before = app.at(tile);
  app.press(before, {}, ui::Button::middle);
  app.move(before + ImVec2(40, 0));
  app.release(ui::Button::middle);
  app.send(ui::KeyChange{key::space, true, {}});
  app.drag(before, before + ImVec2(0, -30));
  app.send(ui::KeyChange{key::space, false, {}});
  CHECK(ImLengthSqr(app.at(tile) - before - ImVec2(40, -30)) < 3);
  CHECK_FALSE(app.session().playback.rewound());
  CHECK(app.undo_entries() == 0);

  app.key('F');
  CHECK(ImLengthSqr(app.at(tile) - fitted) < 1);
}

TEST_CASE("A view that is being worked in stays put when the legend changes its height") {
  Driver app(drawn({"11+22"}));
  const ImVec2 before = app.at(Point{0, 0});
  app.key('L');
  CHECK(ImLengthSqr(app.at(Point{0, 0}) - before) < 1);
}

TEST_CASE("Playback steps, plays, pauses and scrubs, and never changes the document") {
  const Layout layout = generate(recipe("digger"));
  const Steps steps = record_steps(recipe("digger"));
  Driver app(layout);
  const ui::Playback& playback = app.session().playback;
  const auto shows_its_step = [&] {
    return app.session().shown().layout() == steps.layout_at(playback.position());
  };
  app.key(key::home);
  CHECK(app.session().shown().layout().rooms.size() == 1);
  app.type("...,");
  CHECK(playback.position() == 3);
  app.key(key::space);
  app.wait(1);
  app.click("playback.toggle");
  const int paused = playback.position();
  app.wait(0.5);
  CHECK(paused > 15);
  CHECK(playback.position() == paused);
  CHECK(shows_its_step());
  app.drag(app.at("scrubber", 0.1F), app.at("scrubber", 0.45F));
  CHECK(playback.position() > steps.size() / 2);
  CHECK(shows_its_step());
  app.choose("speed", "1000 / s");
  app.key(key::space);
  app.wait(0.2);
  CHECK_FALSE(playback.rewound());
  CHECK(app.layout() == layout);
  CHECK_FALSE(app.session().document().unsaved());
}

TEST_CASE("With failed tries hidden, every step changes the map") {
  Driver app;
  const ui::Playback& playback = app.session().playback;
  app.key(key::home);
  app.click("Failed tries");
  app.key(key::home);
  int seen = 0;
  for (; playback.rewound(); ++seen, app.click("playback.forward"))
    CHECK_FALSE((*playback.steps())[playback.position()].idle());
  CHECK(seen < playback.steps()->size() - 10);
}

TEST_CASE("A room leads to the step that made it, which can be kept, and that undone") {
  Driver app;
  const Layout whole = app.layout();
  const Room boss = *room_with_role(whole, "boss");
  app.click(app.at(middle(largest_rect(boss.rects))), {}, ui::Button::right);
  app.click("menu playback.origin");
  CHECK(app.session().shown().layout().rooms.back().id == boss.id);
  app.key(key::del);
  CHECK_THAT(app.notice(), has_text("earlier step"));
  app.click("playback.keep");
  CHECK(app.layout().rooms.back().id == boss.id);
  CHECK_FALSE(app.session().playback.rewound());
  app.key('Z', with_ctrl);
  CHECK(app.layout() == whole);
}

TEST_CASE("Clicking a problem selects what it is about and brings that into view") {
  Layout layout = drawn({"1+2"});
  layout.rooms.push_back({3, RoomKind::room, {{300, 200, 3, 3}}});
  Driver app(layout);
  app.click("problem unreachable");
  CHECK(app.session().selection.rooms == std::vector{3});
  CHECK(manhattan(middle(app.editor().view.camera.visible()), {301, 201}) <= 2);
}

TEST_CASE("Every overlay changes what is drawn, on any map") {
  const auto picture = [] {
    std::uint64_t sum = 0;
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
      if (std::string_view(data.CmdLists[i]->_OwnerName).find("/map") == std::string_view::npos) continue;
      for (const ImDrawVert& vertex : data.CmdLists[i]->VtxBuffer) sum += vertex.col;
    }
    return sum;
  };
  Driver app(generate(recipe("digger keep")));
  app.move({0, 0});
  std::set<std::uint64_t> pictures{picture()};
  for (const char* overlay : {"menu view.distance", "menu view.path", "menu view.graph", "menu view.zones"}) {
    app.choose("show", overlay);
    pictures.insert(picture());
  }
  CHECK(pictures.size() == 5);
  app.key('N', {.ctrl = true, .shift = true});
  for (ui::Key overlay = '1'; overlay <= '4'; ++overlay) app.key(overlay);
  CHECK(app.editor().view.overlay == ui::Overlay::zones);
}

TEST_CASE("The history lists each change, and goes to the one that is clicked") {
  Driver app;
  app.run("Generate", "seed.next");
  app.run("Generate", "seed.next");
  app.choose("more pages", "History");
  app.click("Next: seed 2");
  CHECK(app.layout() == generate(recipe("digger", 2)));
  app.click("Next: seed 3");
  CHECK(app.layout() == generate(recipe("digger", 3)));
}

TEST_CASE("Panels, scale and theme are remembered") {
  Driver app;
  app.size = {1600, 900};
  app.settle();
  app.drag(app.at("left splitter"), app.at("left splitter") + ImVec2(50, 0));
  app.click("menu View");
  app.click("menu view.light");
  app.click("menu View");
  app.click("menu Interface scale");
  app.click("menu 125%");
  app.wait(1);
  app.restart();
  CHECK(std::abs(app.editor().settings.left_width - 314) <= 1);
  CHECK(app.editor().settings.light_theme);
  CHECK(ui::px(100) == 125);
}

TEST_CASE("The interface is as large as is asked for, as far as the window holds it") {
  Driver app;
  app.editor().settings.scale_percent = 200;
  for (const auto& [window, percent] :
       {std::pair(ImVec2(2560, 1440), 200), {ImVec2(1920, 940), 150}, {ImVec2(800, 500), 80}}) {
    app.size = window;
    app.settle();
    CHECK(std::lround(ui::px(100)) == percent);
  }
}

TEST_CASE("While the list of shortcuts is open, keys do not reach the map") {
  Driver app;
  app.key(key::f1);
  CHECK(app.shows("Close"));
  app.key('R');
  app.key(key::escape);
  CHECK_FALSE(app.shows("Close"));
  CHECK(app.undo_entries() == 0);
}

TEST_CASE("The map tells a room that a name pins from one that is pinned by hand") {
  Driver app;
  const Room room = *room_with_role(app.layout(), "boss");
  app.session().changes.edit(
      "Name", [&](Layout layout) { return set_details(std::move(layout), {{room.id}}, {.name = "Lair"}); });
  app.settle();
  CHECK(app.session().scene().inventory().pinned_by_words == std::vector{room.id});
  CHECK(app.says("Pinned by name or note"));
  app.session().selection = {{room.id}};
  app.key('P');
  app.key('P');
  CHECK(app.room(room.id).pinned);
  CHECK(app.session().scene().inventory().pinned_by_words.empty());
  CHECK_FALSE(app.says("Pinned by name or note"));
}

TEST_CASE("A notice takes its own strip, and covers none of the map") {
  Driver app;
  const float height = app.widgets().at("map").GetHeight();
  app.session().notices.warn("Mind the step.");
  app.settle();
  CHECK(app.widgets().at("close notice").Max.y <= app.widgets().at("map").Min.y);
  app.click("close notice");
  CHECK(app.widgets().at("map").GetHeight() == height);
}

TEST_CASE("A fitted map that has been edited stays whole as panels, the legend and notices take space") {
  Driver app;
  const ui::Camera& camera = app.editor().view.camera;
  const auto is_whole = [&] {
    return camera.view().Contains(camera.to_screen(app.session().scene().extent()));
  };
  const auto place_chest = [&](const char* role) {
    app.key('M');
    app.click_tile(middle(largest_rect(room_with_role(app.layout(), role)->rects)));
    REQUIRE_FALSE(camera.fitting());
  };
  place_chest("start");
  app.session().notices.warn("One\nTwo\nThree\nFour\nFive\nSix");
  app.settle();
  CHECK(is_whole());
  place_chest("boss");
  app.key('Q');
  CHECK(camera.fitting());
  CHECK(is_whole());

  app.move(camera.view().GetCenter());
  app.send(ui::Wheel{0, 5});
  const float zoom = camera.zoom();
  app.key('J', with_ctrl);
  CHECK(camera.zoom() == zoom);
}

}  // namespace warren::test
