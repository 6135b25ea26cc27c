#include <fmt/format.h>
#include <thread>

#include "core/generate/steps.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/playtest/journey.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "ui/actions/actions.hpp"
#include "ui/state/session/wording.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

using namespace warren;
using namespace warren::test;

namespace {

constexpr double no_patience = 0;
constexpr const char* large_map = "digger classic width=260 height=260 rooms=5000";

}  // namespace

TEST_CASE("a generation goes on in the background, and the newest request wins") {
  ui::Session session(generate(recipe("walk")), no_patience);
  const Layout first = session.layout();
  session.recipes.set("One", recipe("digger", 5));
  CHECK(session.layout() == first);
  CHECK(session.changes.generating() != nullptr);
  CHECK(*session.recipe() == recipe("digger", 5));
  CHECK_THAT(session.changes.obstacle(), has_text("being generated"));

  session.recipes.set_seed("Next", Seed(6));
  while (session.busy()) session.poll();
  CHECK(session.layout() == generate(recipe("digger", 6)));
  CHECK(session.document().entries() == 2);
  CHECK(session.changes.obstacle().empty());
}

TEST_CASE("a cancelled generation never lands") {
  ui::Session session(generate(recipe("walk")), no_patience);
  session.recipes.set("Large", recipe(large_map));
  session.changes.cancel();
  CHECK(*session.recipe() == recipe("walk"));
  session.set_favourite(Seed(3), true);
  session.recipes.set_seed("Next", Seed(2));
  session.changes.settle();
  CHECK(session.layout().rooms == generate(recipe("walk", 2)).rooms);
  CHECK(session.document().entries() == 3);
}

TEST_CASE("a generation reports its progress and stops when it is called off") {
  Progress watch;
  const Layout layout = generate(recipe("digger classic"), {&watch});
  CHECK(watch.rooms == std::ssize(layout.rooms));
  CHECK(watch.attempt == 1);
  watch.cancel = true;
  CHECK_THROWS_AS(generate(recipe("digger classic"), {&watch}), Cancelled);
}

TEST_CASE("work that was cancelled delivers nothing, and only the newest of what waits runs") {
  ui::Worker worker(no_patience);
  std::string delivered;
  const auto work = [&](char name, bool until_cancelled) {
    return [&delivered, name, until_cancelled](Progress& watch) -> ui::Worker::Then {
      while (until_cancelled && !watch.cancel) std::this_thread::yield();
      return [&delivered, name] { delivered += name; };
    };
  };
  worker.ask(work('a', true));
  worker.ask(work('b', false));
  worker.ask(work('c', false));
  CHECK(worker.busy());
  worker.cancel();
  CHECK_FALSE(worker.busy());
  worker.ask(work('d', false));
  worker.wait();
  CHECK(delivered == "d");
}

TEST_CASE("the window shows long work with a button that cancels it") {
  Driver app(no_patience);
  const Layout first = app.layout();
  // No seed meets this rule, and every attempt fills a map to find that out.
  app.session().recipes.set("Hopeless", recipe("digger packed attempts=10000 rules.boss.min_distance=200"));
  app.wait(0.02);
  REQUIRE(app.shows("progress Cancel"));
  app.click("progress Cancel");
  app.await();
  CHECK(app.layout() == first);
  CHECK(app.session().recipes.refusal().empty());
  CHECK(app.undo_entries() == 0);
}

TEST_CASE("saving waits for the generation under way") {
  Driver app(no_patience);
  save_layout(app.layout(), app.folder / "map.json");
  app.editor().files.load(app.folder / "map.json");
  app.session().recipes.set("Large", recipe(large_map));
  app.editor().files.save();
  app.await();
  CHECK(load_layout(app.folder / "map.json") == generate(recipe(large_map)));
  CHECK_FALSE(app.session().document().unsaved());
}

TEST_CASE("a large map is a picture, and is dragged on and scrubbed in the background") {
  Driver app(no_patience);
  app.session().recipes.set("Large", recipe(large_map));
  app.await();
  ui::Scene& scene = app.session().scene();
  REQUIRE(scene.picture.image);
  const auto pixel = [&](Point tile) {
    const Point at = tile - corner(scene.extent());
    return scene.picture.image->pixels[at.y * scene.picture.image->width + at.x];
  };
  int misdrawn = 0;
  for_each_tile(scene.extent(), [&](Point p) {
    const bool earth = scene.tiles().vacant(p) && !scene.tiles().wall(p);
    misdrawn += earth == (pixel(p) >> 24U == 0) ? 0 : 1;
  });
  CHECK(misdrawn == 0);

  const Rect floor = app.room(1).rects[0];
  app.editor().view.camera.look_at(floor);
  app.settle();
  app.key('E');
  app.drag_tiles(corner(floor), corner(floor) + Point{1, 0});
  CHECK(area(app.room(1).rects) == floor.w * floor.h - 2);
  CHECK(app.undo_entries() == 2);

  app.press(app.at("scrubber", 0.3F));
  app.await();
  app.move(app.at("scrubber", 0.6F));
  app.release();
  app.await();
  const ui::Playback& playback = app.session().playback;
  REQUIRE(playback.rewound());
  CHECK(app.session().shown().layout() == record_steps(recipe(large_map)).layout_at(playback.position()));
}

TEST_CASE("on a large map an edit and its undo land with their scene, and keys wait their turn") {
  Driver app(no_patience);
  app.session().recipes.set("Large", recipe(large_map));
  app.await();
  const Layout first = app.layout();
  CHECK(app.session().changes.edit("Delete", [](Layout l) { return remove_items(std::move(l), {{5}}); }));
  CHECK(app.editor().landing());
  CHECK(app.undo_entries() == 1);
  app.key('Z', with_ctrl);
  app.await();
  CHECK(app.layout() == first);
  CHECK(app.session().document().can_redo());

  app.session().go_to(2);
  CHECK(app.undo_entries() == 1);
  while (app.session().busy()) app.session().poll();
  CHECK(find_item(app.layout().rooms, 5) == nullptr);
  CHECK(app.session().scene().picture.image);

  app.session().selection = {{6}};
  ui::run_action(app.editor(), ui::action("edit.delete"));
  CHECK(find_item(app.layout().rooms, 6) != nullptr);
  app.await();
  CHECK(find_item(app.layout().rooms, 6) == nullptr);

  // Changes that follow each other within a frame all land, in order.
  app.session().set_favourite(Seed(3), true);
  app.session().set_favourite(Seed(4), true);
  app.await();
  CHECK(app.layout().favourites == std::vector{Seed(3), Seed(4)});
}

TEST_CASE("files are read and written in the background, and a change during a save stays unsaved") {
  Driver app(no_patience);
  const Layout saved = generate(recipe("walk"));
  save_layout(saved, app.folder / "map.json");
  app.editor().files.open(app.folder / "map.json");
  CHECK(app.layout() != saved);
  CHECK_THAT(app.notice(), has_text("Opening"));
  app.await();
  CHECK(app.layout() == saved);

  app.session().set_favourite(Seed(3), true);
  app.editor().files.save();
  app.session().set_favourite(Seed(4), true);
  app.await();
  CHECK(load_layout(app.folder / "map.json").favourites == std::vector{Seed(3)});
  CHECK(app.session().document().unsaved());

  app.editor().files.open(app.folder / "missing.json");
  app.await();
  CHECK_THAT(app.notice(), has_text("missing.json"));
  CHECK_FALSE(app.editor().prompts.any());
}

TEST_CASE("exports and the explorer say how far they are") {
  const Project project = project_of("digger", 3);
  const Scratch folder;
  Progress watch;
  CHECK(ui::how_far("Exporting", watch) == "Exporting");
  render_export(project, {.format = Format::obj}, folder / "map.obj", &watch);
  const auto rooms = std::ssize(project[2].rooms);
  CHECK(ui::how_far("Exporting", watch) ==
        fmt::format("Exporting, floor 3 of 3: rooms, {}%", (rooms - 1) * 100 / rooms));

  Journey journey(project, 0, 0);
  explore(journey, &watch);
  CHECK_THAT(ui::how_far("Walking", watch), has_text("Walking, floor 3 of 3: rooms entered, "));
  CHECK(watch.step.done > 1);
}

TEST_CASE("a scene finds what is in an area as a search of everything would") {
  ui::Scene scene(
      std::make_shared<const Layout>(generate(recipe("digger rooms=60 room_width=3..50 corridor_width=3"))));
  for (int i = 0; i < 200; ++i) {
    const Rect area{i * 7 % 230 - 15, i * 13 % 170 - 10, 1 + i % 40, 1 + i * 3 % 70};
    std::vector<int> rooms;
    for (int node = 0; node < scene.graph().size(); ++node) {
      if (overlap(bounds(scene.layout().rooms[node].rects), area)) rooms.push_back(node);
    }
    CHECK(scene.within(area).rooms == rooms);
  }
}

TEST_CASE("text is typed on a large map as on a small one") {
  Driver app(no_patience);
  app.session().recipes.set("Large", recipe(large_map));
  app.await();
  app.session().selection = {{5}};
  app.wait(0.1);
  for (const char* field : {"name", "note"}) {
    app.click(field);
    app.type("abc");
    app.key(ui::key::escape);
    app.await();
  }
  CHECK(app.room(5).details == Details{"abc", "abc"});
}

TEST_CASE("a change's warning is shown when the change lands") {
  ui::Session session(project_of("digger", 2), no_patience);
  session.recipes.set_generator("cave");
  session.changes.settle();
  CHECK_THAT(session.notices.current.text, has_text("generator of all floors"));
  CHECK(session.notices.current.offers_undo);
}
