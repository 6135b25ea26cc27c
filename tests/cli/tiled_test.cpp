#include <algorithm>

#include "core/geometry/shape.hpp"
#include "core/model/tile_grid.hpp"
#include "core/system/system.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// The tiles that Tiled draws otherwise than the layout has them.
int wrong_tiles(const Scratch& folder, const std::string& map, const Layout& layout) {
  output_of(folder, {"tmxrasterizer", "--no-smoothing", "--hide-layer", "Rooms", "--hide-layer", "Doorways",
                     "--hide-layer", "Markers", "--hide-layer", "Spawn", folder / map, folder / "drawn.png"});
  const Image drawn = read_png(folder / "drawn.png");
  const Image tiles = read_png(folder / "warren-tiles-16.png");
  const TileGrid tile_grid(layout);
  const Rect box = tile_grid.box();
  REQUIRE(Point{drawn.width, drawn.height} == Point{box.w, box.h} * 16);
  int wrong = 0;
  for_each_tile(box, [&](Point p) {
    const Point at = (p - corner(box)) * 16;
    bool same = true;
    for_each_tile({0, 0, 16, 16}, [&](Point in) {
      const Color expected = tile_grid[p] == Tile::earth
                                 ? rgb(0)
                                 : pixel(tiles, static_cast<int>(tile_grid[p]) * 16 + in.x, in.y);
      same = same && pixel(drawn, at.x + in.x, at.y + in.y) == expected;
    });
    wrong += same ? 0 : 1;
  });
  return wrong;
}

}  // namespace

TEST_CASE("Tiled draws both formats tile for tile") {
  for (const std::string map : {"m.tmj", "m.tmx"}) {
    for (const Layout& layout :
         {showpiece(), generate(recipe("digger furnished")), generate(recipe("deck"))}) {
      const Scratch folder;
      save_layout(layout, folder / "a.json");
      REQUIRE(warren(folder, "convert a.json --tiles plain " + map).status == 0);
      CHECK(wrong_tiles(folder, map, layout) == 0);
    }
  }
}

TEST_CASE("Tiled reads rooms, doors and markers with their properties") {
  const Scratch folder;
  save_layout(showpiece(), folder / "a.json");
  for (const std::string map : {"m.tmj", "m.tmx"}) {
    REQUIRE(warren(folder, "convert a.json --tile-size 10 " + map).status == 0);
    const JsonTree tree = as_tiled_reads(folder, map);
    const auto objects = [&](const char* layer) {
      return field(named(field(tree.root(), "layers"), layer), "objects");
    };
    const Json room = named(objects("Rooms"), hostile_text);
    CHECK(field(room, "x").text() == "100");
    CHECK(field(room, "polygon").items().size() == 6);
    CHECK(field(named(field(room, "properties"), "note"), "value").text() == "Whisper 地下城");
    CHECK(field(named(field(room, "properties"), "level"), "type").text() == "int");
    CHECK(objects("Doorways").items().size() == 8);
    CHECK(field(named(objects("Markers"), "Bonekey"), "y").text() == "35");
  }
}

TEST_CASE("Exporting again keeps an artist's layer where it was painted") {
  const Scratch folder;
  save_layout(drawn({" 1"}), folder / "a.json");
  save_layout(drawn({"11"}), folder / "wider.json");
  REQUIRE(warren(folder, "convert a.json m.tmx --tiles plain").status == 0);
  std::string text = read_file(folder / "m.tmx");
  text.insert(
      text.find("</map>"),
      R"(<layer id="40" name="Moss" width="3" height="3"><data encoding="csv">0,0,0,0,2,0,0,0,0</data></layer>)");
  write_file(folder / "m.tmx", text);
  output_of(folder, {"tiled", "--export-map", "json", folder / "m.tmx", folder / "m.tmj"});
  for (const std::string map : {"m.tmj", "m.tmx"}) {
    REQUIRE(warren(folder, "convert wider.json --tiles plain " + map).err == "");
    const JsonTree tree = as_tiled_reads(folder, map);
    const Json layers = field(tree.root(), "layers");
    CHECK(layers.items().size() == 8);
    CHECK(field(named(layers, "Moss"), "data").dump() == "[0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0]");
    CHECK(field(named(layers, "Walls"), "data").dump() == "[1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1]");
    const std::string before = read_file(folder / map);
    CHECK_THAT(warren(folder, "convert a.json --tile-size 32 " + map).err, has_text("layers of its own"));
    CHECK(read_file(folder / map) == before);
  }
}

TEST_CASE("A Tiled map can use the designer's tileset and ids") {
  const Scratch folder;
  save_layout(drawn({"1+2"}), folder / "a.json");
  REQUIRE(warren(folder, "convert a.json art.png --bare --tile-size 8").status == 0);
  REQUIRE(
      warren(folder, "convert a.json m.tmx --tileset art.png --tile-size 8 --tile-ids wall=4,floor=2,door=7")
          .err == "");
  CHECK(folder.listing() == "a.json art.png m.tmx");
  const JsonTree tree = as_tiled_reads(folder, "m.tmx");
  CHECK(field(field(tree.root(), "tilesets").items().at(0), "image").text() == "art.png");
  CHECK_THAT(field(named(field(tree.root(), "layers"), "Floor"), "data").dump(), has_text("0, 3, 3, 3, 0"));
  CHECK_THAT(field(named(field(tree.root(), "layers"), "Doors"), "data").dump(), has_text("0, 8, 0"));
  CHECK_THAT(warren(folder, "convert a.json n.tmx --tileset art.png --tile-ids wall=400").err,
             has_text("cannot be tile 400"));
}

}  // namespace warren::test
