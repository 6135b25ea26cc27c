// tests/saved/0.1 and tests/saved/0.2 hold what the windows of those releases left behind.
#include "core/generate/catalog.hpp"
#include "core/model/plan.hpp"
#include "core/system/system.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

bool warns(Driver& app) {
  return app.session().notices.current.level == ui::Notice::Level::warning;
}

}  // namespace

TEST_CASE("The settings, presets, library and unsaved work of an old release are all there") {
  for (const std::string release : {"0.1", "0.2"}) {
    INFO(release);
    Driver app;
    const Path old = WARREN_SOURCE "/tests/saved/" + release;
    std::filesystem::copy(
        old, app.folder.path(),
        std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
    app.restart();
    CHECK(app.editor().settings.recent == std::vector<Path>{"/levels/d.json"});
    CHECK(app.editor().settings.recent_folders == std::vector<Path>{"/levels"});
    CHECK(app.editor().library.trouble.empty());
    CHECK(app.editor().library.is_own("Store"));
    CHECK(read_file(app.folder / "settings/library.json") == read_file(old / "settings/library.json"));
    REQUIRE(app.editor().presets.all().size() == 1);
    CHECK(count_rooms(generate(app.editor().presets.all()[0].recipe)) == 5);

    app.key(ui::key::enter);
    CHECK(app.layout() == load_layout(old / "state/recovery/unsaved-1.json"));
    CHECK(app.layout().name == "Salt mine");
    CHECK(app.editor().files.name() == "d.json");
    CHECK(warns(app));
  }
}

TEST_CASE("A map of another revision opens as saved, with one notice and no hand edits") {
  Layout old = generate(recipe("digger", 1));
  old.recipe.value().seed = Seed(2);
  old.recipe.value().revision = 1;
  Driver app(old);
  CHECK(app.layout() == old);
  CHECK(warns(app));
  CHECK(app.session().playback.steps() == nullptr);
  CHECK_FALSE(app.session().playback.obstacle().empty());

  app.session().recipes.set_seed("Seed", Seed(3));
  app.settle();
  CHECK_FALSE(warns(app));
  CHECK_FALSE(is_from_another_revision(app.layout()));
  CHECK(app.session().playback.obstacle().empty());
  app.key('Z', with_ctrl);
  CHECK(app.layout() == old);
  CHECK_FALSE(warns(app));

  app.key('R');
  app.click("seed.back");
  CHECK(app.layout().rooms == old.rooms);
}

TEST_CASE("A map of another revision can be played back if its recipe still gives it") {
  Layout old = generate(recipe("walk"));
  old.recipe.value().revision = 1;
  Driver app(old);
  CHECK(app.session().playback.steps() != nullptr);
}

}  // namespace warren::test
