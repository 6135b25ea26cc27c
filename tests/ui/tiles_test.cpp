#include "core/formats/art/art.hpp"
#include "core/geometry/shape.hpp"
#include "core/sheets/sheet.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

/// A sheet of one row of four tiles, in one colour.
void paint_sheet(Driver& app, Color color) {
  write_file(app.folder / "row.png", png_bytes({64, 16, std::vector<Color>(64 * 16, color)}));
  // A file system's clock may be coarser than a test.
  std::filesystem::last_write_time(app.folder / "row.png", std::filesystem::file_time_type::clock::now() +
                                                               std::chrono::seconds(color & 0xFFU));
}

Color shown_at(Driver& app, Point tile) {
  const auto& [image, tiles] = app.session().scene().in_art(app.session().art()).part(tile_rect(tile), 1, 0);
  return image->pixels.at((tile.y - tiles.y) * image->width + tile.x - tiles.x);
}

}  // namespace

TEST_CASE("Clicks on a sheet say what is floor, with weighted variants, and can be undone") {
  Driver app(drawn({"11+2"}));
  paint_sheet(app, rgb(0x102030));
  app.workspace().drop({app.folder / "row.png"});
  app.settle();
  app.click(app.at("sheet", 0.4F));
  app.click(app.at("sheet", 0.9F), with_shift);
  app.fill("weight of 3", "7");
  CHECK(app.layout().tileset->pieces.at("floor") == std::vector<TileVariant>{{1}, {3, 7}});
  app.click("pieces Doors");
  app.click("piece door.down");
  app.click(app.at("sheet", 0.6F));
  CHECK(app.layout().tileset->pieces.at("door.down") == std::vector<TileVariant>{{2}});
  app.key('Z', with_ctrl);
  CHECK_FALSE(app.layout().tileset->pieces.contains("door.down"));
  CHECK(app.editor().settings.tiles);
  app.key('I');
  CHECK_FALSE(app.editor().settings.tiles);
}

TEST_CASE("The map follows its image on disk, and without it the level still saves its tileset") {
  Driver app(drawn({"11+2"}));
  paint_sheet(app, rgb(0x102030));
  app.workspace().drop({app.folder / "row.png"});
  app.settle();
  app.click(app.at("sheet", 0.1F));
  CHECK(shown_at(app, {0, 0}) == rgb(0x102030));
  paint_sheet(app, rgb(0x405060));
  CHECK(app.workspace().longest_sleep().has_value());
  CHECK(shown_at(app, {0, 0}) == rgb(0x405060));

  std::filesystem::remove(app.folder / "row.png");
  app.key('S', with_ctrl);
  CHECK_THAT(app.session().arts.trouble(), has_text("row.png"));
  CHECK_FALSE(app.shows("sheet"));
  CHECK(load_layout(app.folder / "map.json").tileset == app.layout().tileset);
}

TEST_CASE("A new sheet to paint over is the level's tileset, through a reroll too") {
  Driver app;
  app.key('Q');
  app.choose("tileset", "New sheet to paint over…");
  app.click("16 by corners");
  app.key(ui::key::enter);
  app.type(path_text(app.folder / "mine.png"));
  app.key(ui::key::enter);
  app.key('R');
  REQUIRE(app.session().art() != nullptr);
  CHECK(app.session().art()->tileset.matching == Matching::corner);
  CHECK(app.session().art()->sheet->pixels == numbered_sheet(order_named("corner-4x4"), 32).image.pixels);
}

TEST_CASE("A sheet's order is taken from its pixels, or else chosen among pictures") {
  Driver app(drawn({"11+2"}));
  write_file(app.folder / "dual.png", png_bytes(numbered_sheet(order_named("corner-4x4"), 16).image));
  app.workspace().drop({app.folder / "dual.png"});
  app.settle();
  CHECK(app.layout().tileset->order == "corner-4x4");
  CHECK_FALSE(app.shows("walls corner-4x4"));

  write_file(app.folder / "flat.png", png_bytes({64, 64, std::vector(std::size_t{64} * 64, rgb(0x102030))}));
  app.workspace().drop({app.folder / "flat.png"});
  app.settle();
  CHECK(app.layout().tileset->pieces.empty());
  CHECK_FALSE(app.shows("walls blob-12x4"));
  app.click("walls edge-count");
  CHECK(app.layout().tileset->pieces.at("wall.1") == std::vector<TileVariant>{{1}});
  CHECK_FALSE(app.shows("walls edge-count"));
}

}  // namespace warren::test
