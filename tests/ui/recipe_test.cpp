#include <algorithm>

#include "core/generate/catalog.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/nudging.hpp"
#include "tests/support/soundness.hpp"
#include "tests/ui/driver.hpp"
#include "ui/actions/actions.hpp"
#include "warren/prepared.hpp"

namespace warren::test {

namespace key = ui::key;

TEST_CASE("The first start shows a dungeon, fitted to the view, with nothing to save") {
  Driver app;
  CHECK(app.layout() == generate(recipe("digger")));
  const ImRect map = app.editor().view.camera.to_screen(app.session().scene().extent());
  CHECK(app.editor().view.camera.view().Contains(map));
  CHECK(std::max(map.GetWidth() / app.editor().view.camera.view().GetWidth(),
                 map.GetHeight() / app.editor().view.camera.view().GetHeight()) > 0.85);
  CHECK(app.editor().files.window_title() == "Untitled - Warren");
  app.wait(1);
  CHECK_FALSE(app.workspace().longest_sleep());
}

TEST_CASE("The map follows a slider during the drag, which is one undo entry and keeps the seed") {
  Driver app;
  const Layout before = app.layout();
  app.press(app.at("rooms slider", 0.4F));
  const int first = count_rooms(app.layout());
  app.move(app.at("rooms slider", 0.5F));
  CHECK(first > 16);
  CHECK(count_rooms(app.layout()) > first);
  app.release();
  CHECK(app.undo_entries() == 1);
  CHECK(app.layout() == after_setting(before, "rooms=" + std::to_string(count_rooms(app.layout()))));
  app.key('Z', with_ctrl);
  CHECK(app.layout() == before);
  app.key('Y', with_ctrl);
  CHECK(app.undo_entries() == 1);
}

TEST_CASE("Undo, Escape or a reroll in the middle of a slider's drag ends it cleanly") {
  Driver app;
  const Layout before = app.layout();
  app.press(app.at("rooms slider", 0.5F));
  int entries = 0;
  SECTION("undo") {
    app.key('Z', with_ctrl);
  }
  SECTION("Escape") {
    app.key(key::escape);
  }
  SECTION("reroll") {
    app.key('R');
    entries = 2;
  }
  app.move(app.at("rooms slider", 0.2F));
  app.release();
  CHECK(app.undo_entries() == entries);
  app.session().go_to(0);
  CHECK(app.layout() == before);
}

TEST_CASE("Every type of value can be changed, typed and reset") {
  Driver app;
  app.fill("rooms field", "25");
  app.fill("room_height field", "3..6");
  app.drag(app.at("room_width slider", 0.45F), app.at("room_width slider", 0.99F));
  app.fill("corridor_after_room field", "50");
  app.click("rooms_at_corridor_ends");
  CHECK(app.layout() == generate(recipe("digger rooms=25 room_height=3..6 corridor_after_room=0.5 "
                                        "room_width=5..24 rooms_at_corridor_ends=off")));
  app.send(ui::Wheel{0, 20});
  app.click("rooms reset");
  CHECK(count_rooms(app.layout()) == 16);
  CHECK_FALSE(app.shows("rooms reset"));
  app.use_generator("walk");
  app.click("doors all");
  CHECK(app.layout() == after_setting(generate(recipe("walk")), "doors=all"));
}

TEST_CASE("A resting mouse brings up a parameter's tooltip, and a room's details") {
  Driver app;
  app.move(app.at("loops slider"));
  CHECK_FALSE(app.shows("tooltip: Loops"));
  app.wait(0.6);
  CHECK(app.shows("tooltip: Loops"));
  app.move(app.at(Point{app.room(1).rects[0].x, app.room(1).rects[0].y}));
  app.wait(0.6);
  CHECK(app.shows("tile details"));
}

TEST_CASE("Each preset is a card of the chooser, and gives what the library gives") {
  Driver app;
  app.fill("seed", "42");
  for (const Generator* generator : generators()) {
    for (const Preset& preset : generator->presets) {
      // Furniture would go into the flow of the last preset.
      if (preset.has_templates || preset.name == "furnished") app.pick("preset default", generator->label);
      app.pick("preset " + preset.name, generator->label);
      // A preset with the same sizes changes the map in hand.
      CHECK(generate(app.layout().recipe.value()) ==
            generate(recipe(generator->name + " " + preset.name, 42)));
      CHECK(level_fault(app.layout()).empty());
      // An entrance would stay through the next presets.
      if (preset.entrance) app.key('Z', with_ctrl);
    }
  }
}

TEST_CASE("A generator's settings wait for it while another is tried") {
  Driver app;
  app.fill("rooms field", "9");
  app.use_generator("walk");
  app.use_generator("digger");
  CHECK(app.layout() == generate(recipe("digger rooms=9")));
}

TEST_CASE("A bad value leaves a notice and the document as it was") {
  Driver app;
  const Layout before = app.layout();
  app.fill("rooms field", "0");
  CHECK_THAT(app.notice(), has_text("from 1 to 100000"));
  app.click("close notice");
  app.fill("seed", "-4");
  CHECK_THAT(app.notice(), has_text("\"-4\""));
  CHECK(app.layout() == before);
  CHECK(app.undo_entries() == 0);
}

TEST_CASE("Settings that cannot be met keep the last good map, until they are mended or reverted") {
  Driver app;
  const Layout before = app.layout();
  app.fill("room_width field", "230..240");
  CHECK_THAT(app.session().recipes.refusal(), has_text("larger than the map"));
  CHECK(app.layout() == before);
  SECTION("reverted") {
    app.click("refusal Revert");
    CHECK(*app.session().recipe() == before.recipe);
  }
  SECTION("mended") {
    app.fill("width field", "900");
    CHECK(app.layout() == generate(recipe("digger room_width=230..240 width=900")));
  }
  CHECK(app.session().recipes.refusal() == "");
}

TEST_CASE("Seeds are typed, stepped, rerolled, copied and revisited") {
  Driver app;
  const auto seed = [&] { return app.layout().recipe.value().seed.text(); };
  app.run("Generate", "seed.next");
  CHECK(seed() == "2");
  app.fill("seed", "red dragon, 2.");
  CHECK(seed() == "red dragon, 2.");
  CHECK(app.undo_entries() == 2);
  app.run("Generate", "seed.copy");
  CHECK(std::string(ImGui::GetClipboardText()) == "red dragon, 2.");
  app.key('R');
  const std::string rolled = seed();
  CHECK(rolled.size() == 6);
  app.fill("rooms field", "9");
  app.click("seed.back");
  app.click("seed.back");
  CHECK(app.layout() == generate(recipe("digger rooms=9", 2)));
  app.click("seed.forward");
  app.key(key::right, {.alt = true});
  CHECK(seed() == rolled);
  app.run("Generate", "seed.previous");
  CHECK(seed() == std::to_string(std::stoi(rolled) - 1));
}

TEST_CASE("Room rules are edited, added and removed in their table") {
  Driver app;
  app.size = {1280, 1400};
  app.click("rule boss");
  app.fill("rules.boss.min_distance field", "6");
  CHECK(app.session().scene().metrics().boss_rooms_away >= 6);
  app.fill("rules.boss.min_distance field", "30");
  CHECK_THAT(app.session().recipes.refusal(), has_text("“At least” for boss is 30"));
  app.key('Z', with_ctrl);
  app.click("rule boss");
  app.choose("add rule", "A role of your own…");
  app.type("shrine");
  app.key(key::enter);
  CHECK(room_with_role(app.layout(), "shrine") != nullptr);
  app.click("rule shrine");
  app.choose("rules.shrine.icon", "flask");
  CHECK(value_of<std::string>(app.layout().recipe.value().params, "rules.shrine.icon") == "flask");
  app.click("remove rule shrine");
  CHECK(app.layout().recipe == recipe("digger rules.boss.min_distance=6"));
  CHECK(problem_codes(app.layout()).empty());
}

TEST_CASE("A frozen layout ignores sliders, keys and tools") {
  Driver app;
  app.run("Edit", "edit.freeze");
  const Layout frozen = app.layout();
  app.click(app.at("rooms slider", 0.9F));
  app.pick("preset packed");
  app.key('R');
  const Point inside{app.room(1).rects[0].x + 1, app.room(1).rects[0].y + 1};
  app.drag_tiles(inside, inside + Point{-25, 20});
  app.key(key::del);
  CHECK(app.layout() == frozen);
  CHECK_THAT(app.notice(), has_text("frozen"));
  app.click("frozen Unfreeze");
  app.key('R');
  CHECK(app.layout().rooms != frozen.rooms);
}

TEST_CASE("A designer's own preset is there after a restart, and can be removed") {
  Driver app;
  app.fill("rooms field", "7");
  app.pick("save preset", "Your presets");
  app.type("Tiny ñ");
  app.key(key::enter);
  app.restart();
  // Declines to recover the level, if a copy was kept by then.
  app.key(key::escape);
  app.pick("own preset Tiny ñ", "Your presets");
  CHECK(app.layout().recipe == recipe("digger rooms=7"));
  CHECK(count_rooms(app.layout()) == 7);
  app.pick("remove own preset Tiny ñ", "Your presets");
  app.click("Remove");
  CHECK(app.editor().presets.all().empty());
}

TEST_CASE("A question has one way to say no, and Escape says it") {
  Driver app;
  int removed = 0;
  const auto remove = [&] { ++removed; };
  for (const bool has_own_no : {false, true}) {
    ui::Question question{"Remove it?", "", {{"Remove", remove}}};
    if (has_own_no) question.answers.insert(question.answers.begin(), {"Keep"});
    app.editor().prompts.question = question;
    app.wait(0.2);
    CHECK(app.shows("Keep") == has_own_no);
    CHECK(app.shows("Cancel") != has_own_no);
    app.key(key::escape);
    CHECK_FALSE(app.editor().prompts.any());
    CHECK(removed == 0);
  }
}

TEST_CASE("No two actions share a key") {
  for (const ui::Scope other : {ui::Scope::editing, ui::Scope::playing}) {
    std::vector<ui::Shortcut> seen;
    for (const ui::Action& action : ui::actions()) {
      for (const ui::Shortcut shortcut : action.scope == other ? std::vector<ui::Shortcut>() : action.keys) {
        INFO(action.id);
        CHECK(std::ranges::find(seen, shortcut) == seen.end());
        seen.push_back(shortcut);
      }
    }
  }
}

TEST_CASE("The window gives the level that a game gets for the same file and seed") {
  const Layout saved = set_details(generate(recipe("digger furnished")), {{3}}, {"Chapel"}).layout;
  Driver app(saved);
  app.fill("seed", "9");
  CHECK(app.layout() == Prepared(Project(saved)).generate(Seed(9)));
}

TEST_CASE("A preset keeps the passage width and the contents, and stocks a room that was named") {
  const Layout level = generate(recipe("digger passage_width=2"));
  Driver app(set_details(level, {{1}}, {"Gate"}).layout);
  app.session().recipes.set(
      "Rats", recipe("digger rooms=9 passage_width=2 contents.rats.kind=rat contents.rats.rooms=any"));
  app.pick("preset tabletop");
  CHECK(passage_width(app.layout()) == 2);
  CHECK(std::ranges::count(excerpt(app.layout(), {1}).markers, "rat", &Marker::kind) == 1);
}

TEST_CASE("A new flow, and the flow of the map, keep the passage width and the contents") {
  Driver app(generate(recipe("digger halls")));
  const Params contents = contents_of(app.layout().recipe.value().params);
  SECTION("new") {
    app.session().recipes.set_flow("New flow", recipe("flow wings").flow);
  }
  SECTION("taken") {
    app.session().recipes.take_flow();
  }
  app.settle();
  CHECK(app.layout().recipe.value().generator == "flow");
  CHECK(passage_width(app.layout()) == 2);
  CHECK(contents_of(app.layout().recipe.value().params) == contents);
}

}  // namespace warren::test
