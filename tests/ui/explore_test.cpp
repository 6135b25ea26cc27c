#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

const ui::Exploration& explored(Driver& app) {
  app.await_view();
  return app.workspace().explore_tab().exploration();
}

std::string first_seed(Driver& app) {
  const ui::Exploration& exploration = explored(app);
  return std::to_string(exploration.rows()[exploration.gallery().at(0)].seed);
}

}  // namespace

TEST_CASE("A seed from the gallery goes to one floor, and leaves the All floors switch alone") {
  Driver app(generate(recipe("walk")));
  app.run("Floors", "floor.add");
  const Layout upper = app.session().project()[0];
  REQUIRE(app.session().floor() == 1);
  app.click("tab Explore");
  const std::string seed = first_seed(app);
  app.click("seed " + seed);
  CHECK(app.layout().recipe.value().seed.text() == seed);
  CHECK(app.session().project()[0].rooms == upper.rooms);
  CHECK(app.session().recipes.all_floors());
}

TEST_CASE("The gallery is sorted and filtered, and a click opens a seed that fits") {
  Driver app(generate(recipe("walk")));
  app.click("tab Explore");
  CHECK(explored(app).survey().seeds == 10'000);
  app.choose("sort", "Dead ends");
  app.click("sort direction");
  app.fill("brief", "boss_rooms_away=6..7, junctions>=1");
  const std::uint64_t hits = explored(app).search().hits();
  CHECK(hits > 100);
  CHECK(hits < 9000);
  app.click("seed " + first_seed(app));
  CHECK(app.editor().tab == ui::Tab::map);
  const Metrics opened = measure(app.layout());
  CHECK((opened.boss_rooms_away == 6 || opened.boss_rooms_away == 7));
  CHECK(opened.dead_ends >= 7);
  app.key('Z', with_ctrl);
  CHECK(app.layout() == generate(recipe("walk")));
}

TEST_CASE("Dragging over a histogram filters, and a brief with no hit names its rare condition") {
  Driver app(generate(recipe("walk")));
  app.click("tab Explore");
  explored(app);
  app.drag(app.at("histogram dead_ends", 0.99F), app.at("histogram dead_ends", 0.6F));
  const Condition dragged = explored(app).search().conditions().at(0);
  CHECK(dragged.range.max == explored(app).survey().metrics[dragged.metric].extremes().max);
  CHECK(explored(app).search().hits() < 5000);
  app.fill("brief", "rooms=14, loops>0");
  CHECK(app.shows("no hit"));
  CHECK_THAT(explored(app).search().why_no_hit(), has_text("loops>=1"));
  app.fill("brief", "lops>0");
  CHECK_THAT(app.notice(), has_text("Did you mean"));
}

TEST_CASE("The survey follows the sliders, can be stopped, and counts failed seeds") {
  Driver app(generate(recipe("walk classic rules.boss.min_distance=5 attempts=3", 2)));
  app.click("tab Explore");
  CHECK(explored(app).survey().failed > 0);
  CHECK(app.shows("failed seeds"));
  app.click("hold recipe");
  app.choose("seed count", "1,000,000 seeds");
  app.fill("rooms field", "900");
  while (app.workspace().explore_tab().exploration().rows().empty()) app.settle();
  app.click("Stop");
  CHECK(explored(app).survey().seeds < 1'000'000);
  CHECK(explored(app).survey().metrics[0].extremes() == Range{900, 900});
}

TEST_CASE("Stars outlast rerolls, and are saved with the file") {
  Driver app(generate(recipe("walk")));
  app.click("tab Explore");
  explored(app);
  app.click("star 3");
  app.click("star 2");
  app.click("star 3");
  app.key('R');
  app.click("Favourites");
  explored(app);
  CHECK(app.shows("seed 2"));
  CHECK_FALSE(app.shows("seed 3"));
  app.key('S', with_ctrl);
  CHECK(load_layout(app.folder / "map.json").favourites == std::vector{Seed(2)});
}

TEST_CASE("A click on a thumbnail after typing a brief opens that thumbnail's seed") {
  Driver app(generate(recipe("walk")));
  app.click("tab Explore");
  explored(app);
  app.click("brief");
  app.type("dead_ends>=7");
  const std::string seed = first_seed(app);
  app.click("seed " + seed);
  CHECK(app.layout().recipe.value().seed.text() == seed);
  CHECK(measure(app.layout()).dead_ends >= 7);
}

TEST_CASE("A star says when the settings have changed, and leads back to the map that was starred") {
  for (const int seed : {1, 2}) {
    Driver app(generate(recipe("digger")));
    const std::string back = "as starred " + std::to_string(seed);
    app.click("tab Explore");
    explored(app);
    app.click("star " + std::to_string(seed));
    app.click("Favourites");
    CHECK_FALSE(app.shows(back));
    app.fill("rooms field", "22");
    explored(app);
    CHECK(app.says("Settings have changed"));
    app.click(back);
    CHECK(app.layout().rooms == generate(recipe("digger", seed)).rooms);
    CHECK_FALSE(app.session().recipes.has_left_star(Seed(seed)));
    app.key('Z', with_ctrl);
    CHECK(app.session().recipes.has_left_star(Seed(seed)));
  }
}

}  // namespace warren::test
