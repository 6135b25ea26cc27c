#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/geometry/shape.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/pieces.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// `set.tsx` and its image: noise in tiles of 12 with a margin and spacing, and a terrain set with a tile for
/// each shape that `wanted` holds for. Stone has the shapes, and lies on Grass.
void write_terrains(
    const Scratch& folder, Matching matching, const std::string& more = "",
    const std::function<bool(int)>& wanted = [](int) { return true; }) {
  Image image{114, 86, std::vector<Color>(114 * 86)};
  for (std::size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = rgb(i * 2654435761U >> 8U);
  write_file(folder / "set.png", png_bytes(image));
  std::string tiles;
  int id = 0;
  for (const int shape : shapes_of(matching)) {
    std::vector<std::string> colors(8, "0");
    for (int place = 0; place < 8; ++place) {
      if (has_neighbour(shape_of(all_around, matching), place))
        colors[place] = has_neighbour(shape, place) ? "2" : "1";
    }
    if (wanted(shape))
      tiles += fmt::format(R"(<wangtile tileid="{}" wangid="{}"/>)", id, joined(colors, ","));
    ++id;
  }
  write_file(
      folder / "set.tsx",
      fmt::format(
          R"(<tileset version="1.8" name="set" tilewidth="12" tileheight="12" margin="2" spacing="2" tilecount="48" columns="8">
         <image source="set.png" width="114" height="86"/>{}<wangsets><wangset name="Ground" type="{}" tile="-1">
         <wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/><wangcolor name="Stone" color="#ff0000" tile="-1" probability="1"/>
         {}</wangset></wangsets></tileset>)",
          more, std::array{"mixed", "edge", "corner"}[static_cast<std::size_t>(matching)], tiles));
}

/// Whether Tiled draws the map just as Warren's PNG has the level.
bool drawn_alike(const Scratch& folder, const std::string& map, const std::string& options) {
  REQUIRE(warren(folder, fmt::format("convert a.json {} {}", map, options)).status == 0);
  REQUIRE(warren(folder, "convert a.json own.png --to art" + (options.empty() ? "" : ' ' + options)).status ==
          0);
  Words command{"tmxrasterizer", "--no-smoothing"};
  for (const char* layer : {"Rooms", "Doorways", "Markers", "Spawn"})
    command.insert(command.end(), {"--hide-layer", layer});
  command.insert(command.end(), {folder / map, folder / "tiled.png"});
  output_of(folder, command);
  const Image tiled = load_png(folder / "tiled.png");
  const Image own = load_png(folder / "own.png");
  REQUIRE(Point{tiled.width, tiled.height} == Point{own.width, own.height});
  return tiled.pixels == own.pixels;
}

const std::string stone_walls = "--tileset set.tsx --wall-terrain Stone --floor-terrain Grass";

}  // namespace

TEST_CASE("Tiled's rasterizer and the PNG agree, in Warren's art and in each kind of terrain set") {
  for (const std::string map : {"m.tmj", "m.tmx"}) {
    INFO(map);
    for (const Layout& layout : {showpiece(), generate(recipe("digger furnished rooms=6"))}) {
      const Scratch folder;
      save_layout(layout, folder / "a.json");
      CHECK(drawn_alike(folder, map, ""));
    }
    for (const Matching matching : {Matching::blob, Matching::edge, Matching::corner}) {
      const Scratch folder;
      save_layout(showpiece(), folder / "a.json");
      write_terrains(folder, matching,
                     R"(<transformations hflip="1" vflip="0" rotate="1" preferuntransformed="0"/>)",
                     [](int shape) { return shape < 128 || shape == 170 || shape == 255; });
      CHECK(drawn_alike(folder, map, stone_walls));
    }
  }
}

TEST_CASE("Terrains give walls, floors, weights and pieces by class, from .tsx and .tsj alike") {
  const Scratch folder;
  write_terrains(folder, Matching::blob, R"(<tile id="0" probability="0.25"/><tile id="47" type="Chest"/>)");
  const Tileset set = import_tiled(folder / "set.tsx", "stone");
  CHECK(set.floor_terrain == "Grass");
  CHECK(set.pieces.at("floor") == std::vector<TileVariant>{{0, 25}});
  CHECK(set.pieces.at("wall.4") == std::vector<TileVariant>{{2}});
  CHECK(set.pieces.at("wall") == std::vector<TileVariant>{{46}});
  CHECK(set.pieces.at("marker.chest") == std::vector<TileVariant>{{47}});
  output_of(folder, {"tiled", "--export-tileset", "json", folder / "set.tsx", folder / "set.tsj"});
  CHECK(import_tiled(folder / "set.tsj", "stone").pieces == set.pieces);

  const Tileset inverse = import_tiled(folder / "set.tsx", "Grass", "Stone");
  CHECK(inverse.pieces.at("wall") == set.pieces.at("floor"));
  CHECK(inverse.pieces.at("floor.4") == set.pieces.at("wall.4"));
}

TEST_CASE("A tileset that cannot be used gets one message that names the cause") {
  const Scratch folder;
  save_layout(showpiece(), folder / "a.json");
  write_terrains(folder, Matching::edge);
  const auto refusal = [&](const std::string& options) {
    const Result result = warren(folder, "convert a.json m.tmj " + options);
    CHECK(result.status == 2);
    return result.err;
  };
  CHECK_THAT(refusal("--tileset set.tsx --wall-terrain Stome"), has_text("Stone"));
  CHECK_THAT(refusal("--tileset set.tsx --wall-terrain Stone --floor-terrain Stone"), has_text("both"));
  CHECK_THAT(refusal(stone_walls + " --tile-ids wall=1"), has_text("tile-ids"));
  REQUIRE(warren(folder, "convert a.json b.json " + stone_walls).status == 0);
  write_file(folder / "set.png", read_file(folder / "set.png").substr(0, 200));
  CHECK_THAT(refusal(stone_walls), has_text("set.png is damaged"));
  write_file(folder / "set.png", png_bytes({8193, 1, std::vector<Color>(8193)}));
  CHECK_THAT(refusal(stone_walls), has_text("8192"));
  CHECK(warren(folder, "convert b.json c.json").status == 0);
  CHECK(read_file(folder / "c.json") == read_file(folder / "b.json"));
}

TEST_CASE("A map in art keeps the tileset's collisions, adds the walls', and has a spawn point") {
  const Scratch folder;
  Layout layout = showpiece();
  layout.rooms[0].made_from = "Hall";
  save_layout(layout, folder / "a.json");
  write_terrains(
      folder, Matching::edge,
      R"(<tile id="5"><objectgroup><object id="1" x="3" y="0" width="7" height="12"/></objectgroup></tile>)");
  REQUIRE(warren(folder, "convert a.json m.tmj " + stone_walls).status == 0);
  const JsonTree tree = as_tiled_reads(folder, "m.tmj");
  std::map<int, std::string> widths;
  for (const Json tile : field(field(tree.root(), "tilesets").items().at(0), "tiles").items()) {
    if (const auto shapes = JsonObject(tile).optional("objectgroup"))
      widths[field(tile, "id").whole(0, 99)] = field(field(*shapes, "objects").items().at(0), "width").text();
  }
  CHECK(widths[5] == "7");
  CHECK(widths[15] == "12");
  CHECK_FALSE(widths.contains(0));
  const auto objects = [&](const char* layer) {
    return field(named(field(tree.root(), "layers"), layer), "objects");
  };
  CHECK(field(named(objects("Spawn"), "spawn"), "x").text() == "42");
  CHECK(field(named(field(objects("Rooms").items().at(0), "properties"), "template"), "value").text() ==
        "Hall");
  // Back to plain tiles, nothing of the art is left.
  REQUIRE(warren(folder, "convert a.json m.tmj --tiles plain").status == 0);
  const JsonTree plain = as_tiled_reads(folder, "m.tmj");
  for (const Json gid : field(named(field(plain.root(), "layers"), "Solid"), "data").items())
    REQUIRE(gid.text() == "0");
}

}  // namespace warren::test
