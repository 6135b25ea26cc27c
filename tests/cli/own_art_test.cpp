// Exports in Warren's own art, which is what they have by default.
#include "core/formats/art/art.hpp"
#include "core/formats/export.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/surface.hpp"
#include "core/model/plan.hpp"
#include "core/sheets/sheet.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/tiles.hpp"

namespace warren::test {
namespace {

Image in_tiles(const Layout& layout, bool player) {
  const Scratch folder;
  write_export(render_export(layout, {.format = Format::art, .player = player}, folder / "m.png"));
  return load_png(folder / "m.png");
}

/// The pixels that are not the same in two pictures of one size.
std::vector<Point> differences(const Image& a, const Image& b) {
  std::vector<Point> all;
  for_each_tile({0, 0, a.width, a.height}, [&](Point p) {
    if (pixel(a, p.x, p.y) != pixel(b, p.x, p.y)) all.push_back(p);
  });
  return all;
}

}  // namespace

TEST_CASE("The command line and the window begin each export with the same options") {
  const Scratch folder;
  save_layout(showpiece(), folder / "a.json");
  for (const Format format :
       {Format::uvtt, Format::tmj, Format::tmx, Format::tscn, Format::art, Format::png, Format::glb}) {
    const std::string name = "m" + std::string(info(format).extension);
    INFO(name);
    const std::string window =
        render_export(showpiece(), default_options(format), folder / name).files[0].bytes;
    REQUIRE(warren(folder, "convert a.json " + name + " --to " + std::string(info(format).name)).status == 0);
    CHECK((read_file(folder / name) == window));
  }
  CHECK_THAT(read_file(folder / "m.tmx"), has_text(R"(name="Solid")") && has_text("warren-art.png"));
  for (const bool player : {false, true}) {
    REQUIRE(warren(folder, player ? "convert a.json m.dd2vtt --player" : "convert a.json m.dd2vtt --no-table")
                .status == 0);
    CHECK((read_file(folder / "m.dd2vtt") ==
           render_export(showpiece(), {.format = Format::uvtt, .player = player}, "m").files[0].bytes));
  }
}

TEST_CASE("Warren's art scales to a tile size, and takes the place of its plain tiles") {
  const Scratch folder;
  save_layout(drawn({"1"}), folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.tmj --tile-size 32 --tiles plain").status == 0);
  REQUIRE(warren(folder, "convert a.json m.tmj --tile-size 32").status == 0);
  const JsonTree map = as_tiled_reads(folder, "m.tmj");
  CHECK(field(field(map.root(), "tilesets").items().at(0), "image").text() == "warren-art-32.png");
  CHECK(pixel(load_png(folder / "warren-art-32.png"), 101, 41) == pixel(own_sheet(), 50, 20));
}

TEST_CASE("An arrow shows which way a one-way door leads, but not to players") {
  for (const Layout& plain :
       {drawn({"1+2"}), drawn({"2+1"}), drawn({"1", "+", "2"}), drawn({"2", "+", "1"})}) {
    Layout one_way = plain;
    one_way.doors[0].one_way = true;
    const Point ahead = directions[side_of(plain, plain.doors[0])];
    const Image marked = in_tiles(one_way, false);
    // The head of an arrow is heavier than its shaft.
    int weight = 0;
    for (const Point p : differences(marked, in_tiles(plain, false))) {
      if (channel(pixel(marked, p.x, p.y), 2) > 0.8F)
        weight += (2 * (p.x % 16) > 15 ? 1 : -1) * ahead.x + (2 * (p.y % 16) > 15 ? 1 : -1) * ahead.y;
    }
    CHECK(weight == 10);
    CHECK(differences(in_tiles(one_way, true), in_tiles(plain, true)).empty());
  }
}

TEST_CASE("A secret door has a sign, and for players is wall") {
  const Layout secret = drawn({"1+2", "1 2", "1S2"});
  const Layout without = drawn({"1+2", "1 2", "1 2"});
  CHECK(differences(in_tiles(secret, false), in_tiles(without, false)).size() > 64);
  CHECK(differences(in_tiles(secret, true), in_tiles(without, true)).empty());
}

TEST_CASE("A shorter sheet that was painted over gets the rows it lacks, and the next tileset makes room") {
  const Scratch folder;
  save_layout(drawn({"1"}), folder / "a.json");
  write_file(folder / "warren-art.png", png_bytes({256, 128, std::vector(std::size_t{256} * 128, white)}));
  write_file(folder / "m.tmx",
             R"(<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="warren-art" tilewidth="16" tileheight="16" tilecount="128" columns="16"><image source="warren-art.png"/></tileset>
    <tileset firstgid="129" source="props.tsx"/>
    <layer id="1" name="Moss" width="3" height="3"><data encoding="csv">128,129,2147483778,0,0,0,0,0,0</data></layer>
    <objectgroup id="2" name="Props"><object id="1" gid="131" x="0" y="0"/></objectgroup></map>)");
  REQUIRE(warren(folder, "convert a.json m.tmx").err == "");
  const unsigned next = 16 * own_tileset().rows + 1;
  CHECK_THAT(read_file(folder / "m.tmx"),
             has_text("firstgid=\"" + std::to_string(next) + '"') &&
                 has_text("128," + std::to_string(next) + ',' + std::to_string(cell_mirrored_x + next + 1)) &&
                 has_text(" gid=\"" + std::to_string(next + 2) + '"'));
  const Image sheet = load_png(folder / "warren-art.png");
  CHECK(pixel(sheet, 8, 127) == white);
  CHECK(pixel(sheet, 8, 136) == pixel(own_sheet(), 8, 136));
}

}  // namespace warren::test
