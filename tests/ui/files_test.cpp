#include "core/document/host.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "ui/actions/dropped_files.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {

namespace key = ui::key;
namespace fs = std::filesystem;

TEST_CASE("Saving asks for a name once, and the title tells whether there is more to save") {
  Driver app;
  app.key('R');
  CHECK(app.editor().files.window_title() == "Untitled (unsaved) - Warren");
  app.key('S', with_ctrl);
  app.type(path_text(app.folder / "mi cueva ñ"));
  app.key(key::enter);
  CHECK(app.editor().files.window_title() == "mi cueva ñ.json - Warren");
  app.key('R');
  app.key('S', with_ctrl);
  CHECK(load_layout(app.folder / "mi cueva ñ.json") == app.layout());
  app.key('Z', with_ctrl);
  CHECK(app.editor().files.window_title() == "mi cueva ñ.json (unsaved) - Warren");
}

TEST_CASE("After a recovery, a save asks only if another program has changed the file") {
  for (const bool touched : {false, true}) {
    Driver app(generate(recipe("walk")));
    app.key('R');
    app.wait(2);
    if (touched) save_layout(drawn({"1"}), app.folder / "map.json");
    app.restart();
    app.click("Recover");
    app.key('S', with_ctrl);
    CHECK(app.shows("Overwrite") == touched);
  }
}

TEST_CASE("Typing replaces the offered file name, each time") {
  Driver app(drawn({"1"}));
  for (const std::string name : {"b", "c"}) {
    app.key('S', {.ctrl = true, .shift = true});
    app.type(name);
    app.key(key::enter);
    CHECK(app.editor().files.name() == name + ".json");
  }
}

TEST_CASE("Files are opened from the browser and from the recent ones") {
  Driver app(drawn({"1"}));
  fs::create_directory(app.folder / "caves");
  save_layout(drawn({"1+2"}), app.folder / "caves/b.json");
  app.key('O', with_ctrl);
  app.click("file caves");
  app.click("Open");
  app.click("file b.json");
  app.click("Open");
  CHECK(app.layout() == drawn({"1+2"}));
  app.wait(1);
  app.restart();
  CHECK(app.editor().settings.recent_folders.at(0) == fs::canonical(app.folder / "caves"));
  app.click("menu File");
  app.click("menu Open recent");
  app.click("map.json");
  CHECK(app.layout() == drawn({"1"}));
}

TEST_CASE("Closing or opening over unsaved work asks first") {
  const Layout saved = generate(recipe("walk"));
  Driver app(saved);
  app.key('R');
  const Layout changed = app.layout();
  save_layout(drawn({"1"}), app.folder / "other.json");
  app.workspace().close();
  app.settle();
  app.key(key::escape);
  app.key('N', with_ctrl);
  app.click("Cancel");
  CHECK_FALSE(app.editor().files.quitting());
  CHECK(app.layout() == changed);
  SECTION("and saves") {
    app.key('Q', with_ctrl);
    app.click("Save");
    CHECK(app.editor().files.quitting());
    CHECK(load_layout(app.folder / "map.json") == changed);
  }
  SECTION("and gives it up") {
    app.workspace().drop({app.folder / "other.json"});
    app.settle();
    app.click("Don't save");
    CHECK(app.layout() == drawn({"1"}));
    CHECK(load_layout(app.folder / "map.json") == saved);
  }
}

TEST_CASE("A broken file leaves a notice and the open document") {
  Driver app;
  app.key('R');
  const Layout open = app.layout();
  write_file(app.folder / "bad.json", "{\n  \"rooms\": [1,]\n}");
  app.workspace().drop({app.folder / "bad.json"});
  app.settle();
  CHECK_THAT(app.notice(), has_text("bad.json: line 2"));
  CHECK_FALSE(app.editor().prompts.any());
  CHECK(app.layout() == open);
}

TEST_CASE("Whatever can be dropped on the window can be dropped on the program") {
  Driver app;
  const Path examples = WARREN_SOURCE "/examples";
  ui::start_with(app.editor(), {examples / "gaol.json"});
  CHECK(app.editor().files.name() == "gaol.json");
  ui::start_with(app.editor(), {examples / "crypt-stock.csv"});
  CHECK(app.editor().tab == ui::Tab::stock);
  app.editor().session.changes.mark_saved();
  ui::start_with(app.editor(), {examples / "gaol.json", examples / "rooms/cave_den.tmx"});
  CHECK_THAT(app.notice(), has_text("one file at a time"));
  CHECK_THROWS_WITH(ui::start_with(app.editor(), {examples / "none.csv"}), has_text("none.csv"));
}

TEST_CASE("A failed save says why, leaves the document unsaved, and does not quit") {
  Driver app(generate(recipe("walk")));
  app.key('R');
  fs::remove(app.folder / "map.json");
  fs::create_directory(app.folder / "map.json");
  app.key('Q', with_ctrl);
  app.key(key::enter);
  CHECK_THAT(app.notice(), has_text("map.json: Is a directory"));
  CHECK(app.session().document().unsaved());
  CHECK_FALSE(app.editor().files.quitting());
}

TEST_CASE("Another program's change, or another file, is overwritten only on request") {
  Driver app(generate(recipe("walk")));
  std::string name = "map.json";
  std::string consent = "Overwrite";
  SECTION("a change") {
    save_layout(drawn({"1"}), app.folder / name);
    app.key('S', with_ctrl);
  }
  SECTION("another file") {
    name = "taken.json";
    consent = "Replace";
    save_layout(drawn({"1"}), app.folder / name);
    app.key('S', {.ctrl = true, .shift = true});
    app.type(name);
    app.key(key::enter);
  }
  CHECK(load_layout(app.folder / name) == drawn({"1"}));
  app.click(consent);
  CHECK(load_layout(app.folder / name) == app.layout());
}

TEST_CASE("Unsaved work comes back after a crash, and the designer's file stays as it was") {
  const Layout saved = generate(recipe("walk"));
  Driver app(saved);
  app.key('R');
  const Layout unsaved = app.layout();
  app.wait(2);
  app.restart();
  app.click("Later");
  app.restart();
  app.click("Recover");
  CHECK(app.layout() == unsaved);
  CHECK(app.editor().files.window_title() == "map.json (unsaved) - Warren");
  CHECK(load_layout(app.folder / "map.json") == saved);
  SECTION("also after a second crash") {
    app.restart();
    app.click("Discard");
  }
  SECTION("until it is saved") {
    app.key('S', with_ctrl);
  }
  app.restart();
  CHECK_FALSE(app.editor().prompts.any());
}

TEST_CASE("Broken settings give way to the defaults, value by value") {
  const Scratch folder;
  write_file(folder / "s.json", R"({"left_width": "wide", "right_width": 300, "recent": 3})");
  CHECK(ui::load_settings(folder / "s.json") == ui::Settings{.right_width = 300});
  write_file(folder / "s.json", "{");
  CHECK(ui::load_settings(folder / "s.json") == ui::Settings{});
}

TEST_CASE("Each example opens from the File menu as an untitled level") {
  Driver app;
  for (const auto& entry : std::filesystem::directory_iterator(bundled("examples").value())) {
    if (entry.path().extension() != ".json") continue;
    app.click("menu File");
    app.click("menu file.examples");
    app.await();
    app.click(path_text(entry.path().filename()));
    CHECK(app.session().project() == load_project(entry.path()));
    CHECK(app.editor().files.name() == "Untitled");
  }
}

}  // namespace warren::test
