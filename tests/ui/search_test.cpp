#include <algorithm>

#include "core/base/lists.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "ui/state/files/manual.hpp"

namespace warren::test {
namespace {

void look_up(Driver& app, std::string_view words) {
  app.key('K', with_ctrl);
  app.type(words);
  app.key(ui::key::enter);
}

}  // namespace

TEST_CASE("The search runs a command") {
  Driver app;
  app.click("level's name");
  look_up(app, "NEXT seed");
  CHECK(app.layout().recipe == recipe("digger", 2));
  CHECK_FALSE(app.editor().prompts.any());
}

TEST_CASE("The search unfolds a setting and takes its value") {
  Driver app;
  app.key('B', with_ctrl);
  look_up(app, "corridor length");
  app.type("3..4");
  app.key(ui::key::enter);
  CHECK(app.layout().recipe == recipe("digger corridor_length=3..4"));
}

TEST_CASE("The search goes to a room on another floor") {
  Driver app;
  save_project(vault_below(), app.folder / "vault.json");
  app.workspace().drop({app.folder / "vault.json"});
  app.settle();
  look_up(app, "vault");
  CHECK(app.session().floor() == 1);
  CHECK(app.room(app.session().selection.rooms.at(0)).details.name == "Vault");
}

TEST_CASE("The search opens the manual at a heading, and does nothing for unknown words") {
  Driver app;
  look_up(app, "xyzzy");
  CHECK(app.says("Nothing has those words"));
  app.key(ui::key::escape);
  look_up(app, "counts and deletions");
  CHECK(app.editor().prompts.sheet == ui::Sheet::manual);
  CHECK(std::ranges::any_of(app.texts(), [](const ui::DrawnText& each) {
    return each.text == "Counts and deletions" && each.visible.Contains(each.box);
  }));
}

TEST_CASE("A page of the manual is read as headings, lists, tables and links") {
  using Kind = ui::ManualBlock::Kind;
  const ui::ManualPage page = ui::parse_manual_page("a.md",
                                                    "# Title\n\nSee **the** [pins](editor.md#pins).\n\n1. "
                                                    "One\n2. Two\n\n| x | y |\n| - | - |\n| `1` | 2 |\n");
  CHECK(page.title == "Title");
  REQUIRE(transformed(page.blocks, &ui::ManualBlock::kind) == std::vector{Kind::heading, Kind::paragraph,
                                                                          Kind::item, Kind::item,
                                                                          Kind::table_head, Kind::table_row});
  CHECK(page.blocks[1].cells.at(0) == "See the pins.");
  CHECK(page.blocks[1].links.at(0).place == "editor.md#pins");
  CHECK(page.blocks[3].level == 2);
  CHECK(page.blocks[5].cells == std::vector<std::string>{"1", "2"});
}

}  // namespace warren::test
