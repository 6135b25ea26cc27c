// The designer's templates, presets and settings survive other editors, other people's files and faults.

#include <fmt/format.h>

#include "core/templates/templates.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

Template hall(int width, std::string name = "Hall") {
  return {std::move(name), {{0, 0, width, 7}}, {{1, -1}}};
}

std::string names_in(const Path& library) {
  std::string names;
  for (const Template& each : load_library(library))
    names += fmt::format("{}:{} ", each.name, each.rects[0].w);
  return names;
}

Path install_own_hall(Driver& app) {
  std::filesystem::create_directories(app.folder / "settings");
  save_library({hall(9)}, app.folder / "settings/library.json");
  app.restart();
  return app.folder / "settings/library.json";
}

}  // namespace

TEST_CASE("Two editors keep each other's templates") {
  const Scratch folder;
  ui::Session session({});
  ui::Library first(session, folder / "library.json");
  ui::Library second(session, folder / "library.json");
  for (const Template& each : {hall(3, "One"), hall(3)}) first.add(each);
  for (const Template& each : {hall(4, "Two"), hall(4)}) second.add(each);
  first.keep_in_step();
  second.keep_in_step();
  CHECK(names_in(folder / "library.json") == "One:3 Hall:3 Two:4 Hall 2:4 ");
  CHECK_THAT(second.trouble, has_text("Hall 2"));
  first.remove("One");
  first.keep_in_step();
  second.keep_in_step();
  CHECK(first.is_own("Two"));
  CHECK_FALSE(second.is_own("One"));
}

TEST_CASE("Two editors keep each other's settings and presets") {
  const Scratch folder;
  write_file(folder / "settings.json", R"({"from_a_later_version": 1})");
  ui::Settings first;
  ui::Settings second;
  first.light_theme = true;
  first.remember("/a.json");
  second.palette = 2;
  second.remember("/b.json");
  save_settings(first, {}, folder / "settings.json");
  save_settings(second, {}, folder / "settings.json");
  const ui::Settings both = ui::load_settings(folder / "settings.json");
  CHECK(both.light_theme);
  CHECK(both.palette == 2);
  CHECK(both.recent == std::vector<Path>{"/b.json", "/a.json"});
  CHECK_THAT(read_file(folder / "settings.json"), has_text("from_a_later_version"));

  ui::OwnPresets here(folder / "presets");
  ui::OwnPresets(folder / "presets").save("Theirs", recipe("walk"));
  write_file(folder / "presets/walk/broken.json", "{");
  here.keep_in_step();
  CHECK(here.all().at(0).name == "Theirs");
  CHECK_THAT(here.trouble, has_text("broken.json"));
}

TEST_CASE("A loaded namesake does not replace the designer's template") {
  Driver app(generate(recipe("digger")));
  const Path own = install_own_hall(app);
  save_library({hall(3)}, app.folder / "colleague.json");
  for (int times = 0; times < 2; ++times) {
    app.editor().library.load(app.folder / "colleague.json");
    app.settle();
    CHECK(names_in(own) == "Hall:9 Hall 2:3 ");
    CHECK_THAT(app.notice(), has_text("\"Hall\" as \"Hall 2\""));
  }
}

TEST_CASE("Changing a level's copy of a template leaves the designer's different one alone") {
  Recipe theirs = recipe("walk");
  theirs.templates = {hall(3)};
  Driver app(generate(theirs));
  const Path own = install_own_hall(app);
  app.workspace().drop({app.folder / "map.json"});
  app.choose("more pages", "Library");
  app.click("template Hall");
  app.click("Mirrored");
  CHECK_FALSE(app.layout().recipe.value().templates.at(0).mirrors);
  CHECK(load_library(own) == std::vector{hall(9)});
}

TEST_CASE(
    "A library that cannot be read is mentioned after a file is opened, and is left alone until it is "
    "mended") {
  Driver app(drawn({"1"}));
  const Path own = install_own_hall(app);
  write_file(own, "{");
  app.restart();
  app.workspace().drop({app.folder / "map.json"});
  app.editor().library.add({hall(3, "New")});
  app.settle();
  CHECK_THAT(app.editor().library.trouble, has_text("library.json"));
  CHECK(read_file(own) == "{");
  save_library({hall(9)}, own);
  app.settle();
  CHECK(names_in(own) == "Hall:9 New:3 ");
  CHECK(app.editor().library.trouble == "");
}

}  // namespace warren::test
