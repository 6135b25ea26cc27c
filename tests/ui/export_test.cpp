#include "core/formats/export.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"

namespace warren::test {

namespace key = ui::key;

TEST_CASE("The export sheet writes what was chosen, again on request, and remembers it") {
  Driver app(drawn({"11S2"}));
  app.key('E', with_ctrl);
  app.click("Plain text");
  app.click("For players");
  app.click("Export…");
  app.key(key::enter);
  CHECK(read_file(app.folder / "map-players.txt") == "####\n#..#\n####\n");
  CHECK_FALSE(app.session().document().unsaved());
  app.click_tile({2, 0});
  app.choose("door kind", "Door");
  app.key('E', {.ctrl = true, .shift = true});
  CHECK(read_file(app.folder / "map-players.txt") == "######\n#..+.#\n######\n");
  app.wait(1);
  app.restart();
  CHECK(app.editor().settings.exports == ExportOptions{.format = Format::txt, .player = true, .table = true});
  CHECK(app.editor().exporter.last() == nullptr);
}

TEST_CASE("In the export sheet a wrong value is not taken, and choosing a tileset comes back to it") {
  Driver app(drawn({"1"}));
  write_export(render_export(app.layout(), {}, app.folder / "art.png"));
  app.key('E', with_ctrl);
  app.click("Tiled map, XML");
  app.click("tiles Plain");
  app.fill("tile-size", "32");
  app.fill("tile-size", "big");
  CHECK(app.editor().settings.exports.tile_size == 32);
  app.click("choose tileset");
  app.click("file art.png");
  app.click("Open");
  app.click("Export…");
  app.key(key::enter);
  CHECK_THAT(read_file(app.folder / "map.tmx"), has_text(R"(source="art.png")"));
}

TEST_CASE("An export never replaces the document's own file") {
  Driver app(drawn({"1S2"}));
  app.editor().settings.exports = {.format = Format::json, .player = true};
  app.key('E', with_ctrl);
  app.click("Export…");
  app.click("file map.json");
  app.click("Save");
  app.click("Replace");
  CHECK_THAT(app.notice(), has_text("came from"));
  CHECK(load_layout(app.folder / "map.json") == app.layout());
}

TEST_CASE("An import opens unsaved, and saving it leaves the original alone") {
  Driver app;
  const std::string original =
      R"({"rects": [{"x": 0, "y": 0, "w": 3, "h": 3, "rotunda": true}], "doors": []})";
  write_file(app.folder / "crypt.json", original);
  app.workspace().drop({app.folder / "crypt.json"});
  app.settle();
  CHECK(app.room(1).shape == RoomShape::round);
  CHECK(app.session().document().unsaved());
  app.key('S', with_ctrl);
  app.key(key::enter);
  CHECK(read_file(app.folder / "crypt.json") == original);
  CHECK(load_layout(app.folder / "crypt-warren.json") == app.layout());
}

TEST_CASE("The window asks before an export replaces a hand-made side file") {
  Driver app(drawn({"1"}));
  write_file(app.folder / "map.mtl", "mine");
  app.editor().settings.exports.format = Format::obj;
  app.key('E', with_ctrl);
  app.key(ui::key::enter);
  app.key(ui::key::enter);
  app.click("Keep mine");
  CHECK(read_file(app.folder / "map.mtl") == "mine");
  CHECK_THAT(read_file(app.folder / "map.obj"), has_text("mtllib map.mtl"));
  app.key('E', {.ctrl = true, .shift = true});
  CHECK(!app.editor().prompts.any());
  CHECK(read_file(app.folder / "map.mtl") == "mine");
  app.key('E', with_ctrl);
  app.key(ui::key::enter);
  app.key(ui::key::enter);
  app.click("Replace");  // the mesh
  app.click("Replace");  // its materials
  CHECK_THAT(read_file(app.folder / "map.mtl"), has_text("newmtl"));
}

TEST_CASE("After Save As, exporting again asks where to") {
  Driver app(drawn({"1"}));
  app.editor().settings.exports.format = Format::txt;
  app.key('E', with_ctrl);
  app.key(ui::key::enter);
  app.key(ui::key::enter);
  app.key('S', with_ctrl);
  REQUIRE(app.editor().exporter.last() != nullptr);
  app.key('S', {.ctrl = true, .shift = true});
  app.type("second");
  app.key(ui::key::enter);
  app.key('E', {.ctrl = true, .shift = true});
  CHECK(app.editor().prompts.sheet == ui::Sheet::exporting);
}

TEST_CASE("Renumbering warns, in the preview too, when a note may name a room") {
  Layout layout = drawn({"11+33+22"});
  const ExportOptions options{.format = Format::svg, .renumber = true};
  CHECK(render_export(layout, options, "map.svg").warnings.empty());
  layout.rooms[0].details.note = "The guards come from 3.";
  CHECK_THAT(render_export(layout, options, "map.svg").warnings.at(0), has_text("old one: 3 is now 2."));
  CHECK_THAT(preview_export(layout, options, {99, 99}).warning, has_text("still has its old one"));
}

}  // namespace warren::test
