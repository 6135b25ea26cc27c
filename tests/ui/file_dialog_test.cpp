#include "core/base/fail.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

/// Stands in for the system's dialog, and gives the same answer each time.
void answer_with(Driver& app, const Path& answer, std::vector<ui::FilePrompt>& asked) {
  app.editor().files.use_system_dialog([answer, &asked](const ui::FilePrompt& prompt) {
    asked.push_back(prompt);
    return answer;
  });
}

}  // namespace

TEST_CASE("The first save offers Documents, and a later one the last level's folder") {
  Driver app;
  std::filesystem::create_directory(app.folder / "Documents");
  app.key('S', with_ctrl);
  CHECK(same_file(app.editor().prompts.file->folder, app.folder / "Documents"));
  app.fill("file name", "../first");
  app.key('N', with_ctrl);
  app.editor().settings.remember_folder(app.folder / "Documents");
  app.key('S', with_ctrl);
  CHECK(same_file(app.editor().prompts.file->folder, app.folder.path()));
}

TEST_CASE("Documents and the folders of earlier choices are a click away, after a restart too") {
  Driver app;
  for (const char* name : {"Documents", "shelf"}) std::filesystem::create_directory(app.folder / name);
  app.run("File", "file.save_library");
  app.fill("file name", path_text(app.folder / "shelf/rooms"));
  app.wait(1);
  app.restart();
  app.key('O', with_ctrl);
  app.click("place shelf");
  CHECK(app.shows("file rooms.json"));
  app.click("place Documents");
  CHECK_FALSE(app.shows("file rooms.json"));
}

TEST_CASE("After a refused name the designer types on, and a path may be in quotes") {
  Driver app;
  save_layout(drawn({"1+2"}), app.folder / "two words.json");
  app.key('O', with_ctrl);
  app.type("missing");
  SECTION("refused on Enter") {
    app.key(ui::key::enter);
  }
  SECTION("refused on a click") {
    app.click("Open");
  }
  REQUIRE(app.says("There is no file"));
  app.key('A', with_ctrl);
  app.type('"' + path_text(app.folder / "two words.json") + '"');
  app.key(ui::key::enter);
  CHECK(app.layout() == drawn({"1+2"}));
}

TEST_CASE("Warren asks before replacing only a file that the system's dialog has not asked about") {
  Driver app(drawn({"1+2"}));
  save_layout(drawn({"1"}), app.folder / "taken.json");
  std::vector<ui::FilePrompt> asked;
  const bool whole_name = GENERATE(true, false);
  answer_with(app, app.folder / (whole_name ? "taken.json" : "taken"), asked);
  app.key('S', {.ctrl = true, .shift = true});
  app.await();
  REQUIRE(asked.size() == 1);
  CHECK(asked[0].name == "map.json");
  CHECK(app.shows("Replace") == !whole_name);
  CHECK((load_layout(app.folder / "taken.json") == app.layout()) == whole_name);
}

TEST_CASE("Cancelling the system's dialog on the way out keeps the editor open") {
  Driver app;
  std::vector<ui::FilePrompt> asked;
  answer_with(app, {}, asked);
  app.key('R');
  app.key('Q', with_ctrl);
  app.click("Save");
  app.await();
  CHECK(asked.size() == 1);
  CHECK_FALSE(app.editor().files.quitting());
  CHECK_FALSE(app.editor().prompts.any());
}

TEST_CASE("The system's dialog is asked for a folder or for a file, never for either") {
  Driver app;
  std::vector<ui::FilePrompt> asked;
  answer_with(app, WARREN_SOURCE "/examples/rooms", asked);
  app.run("File", "rooms.add");
  app.click("A folder…");
  app.await();
  CHECK(asked.at(0).wanted == ui::FilePrompt::Wanted::folder);
  CHECK(app.editor().prompts.sheet == ui::Sheet::rooms);
}

TEST_CASE("If the system's dialog fails, Warren's own takes its place") {
  Driver app;
  app.editor().files.use_system_dialog([](const ui::FilePrompt&) -> Path { fail("No dialog."); });
  app.key('S', with_ctrl);
  app.await();
  app.fill("file name", path_text(app.folder / "saved"));
  CHECK(load_layout(app.folder / "saved.json") == app.layout());
}

}  // namespace warren::test
