// What Warren makes of a designer's tileset, and when it asks.
#include <fmt/format.h>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/export.hpp"
#include "core/looks/surface.hpp"
#include "core/sheets/pixels.hpp"
#include "core/sheets/sheet.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

/// A tile for each shape of the colour `top` on `under`, with ids from `first`.
std::string wang_tiles(Matching matching, int top, int under, int first) {
  std::string tiles;
  for (const int shape : shapes_of(matching)) {
    std::vector<std::string> colors(8, "0");
    for (int place = 0; place < 8; ++place) {
      if (has_neighbour(shape_of(all_around, matching), place))
        colors[place] = std::to_string(has_neighbour(shape, place) ? top : under);
    }
    tiles += fmt::format(R"(<wangtile tileid="{}" wangid="{}"/>)", first++, joined(colors, ","));
  }
  return tiles;
}

std::string wang_set(const std::string& name, const Words& colors, const std::string& tiles) {
  std::string text = fmt::format(R"(<wangset name="{}" type="mixed">)", name);
  for (const std::string& color : colors) text += fmt::format(R"(<wangcolor name="{}"/>)", color);
  return text + tiles + "</wangset>";
}

const std::string corner_walls = wang_tiles(Matching::corner, 1, 2, 0);

/// Writes t.tsx, for an image of 8 × 8 tiles, and a.json, a room with a pool of two tiles and a pit.
Path write_set(const Scratch& folder, const std::string& sets, int image_width = 64) {
  write_file(folder / "t.png",
             png_bytes({image_width, 64, std::vector(static_cast<std::size_t>(image_width) * 64, white)}));
  write_file(folder / "t.tsx", R"(<tileset name="t" tilewidth="8" tileheight="8" tilecount="64" columns="8">
    <image source="t.png"/><wangsets>)" +
                                   sets + "</wangsets></tileset>");
  Layout layout = drawn({"11111", "11111", "11111"});
  layout.markers = {{1, "water", {1, 1}}, {2, "water", {2, 1}}, {3, "pit", {4, 2}}};
  save_layout(layout, folder / "a.json");
  return folder / "t.tsx";
}

int tile_on(const TileLayers& tiles, TileLayerPlace layer, Point p) {
  return tile_in(tiles.layers[layer].cells.at((p.y - tiles.box.y) * tiles.box.w + p.x - tiles.box.x));
}

/// Writes s.png: grainy walls on grainy ground, where a tileset has them.
Path paint_walls(const Scratch& folder, const Tileset& set) {
  const Rect last = tile_box(set, set.columns * set.rows - 1);
  Image image{last.right() + set.margin, last.bottom() + set.margin};
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  for (const int shape : shapes_of(set.matching)) {
    const auto* variants = find_piece(set, piece::shaped(piece::wall, shape, set.matching));
    if (variants == nullptr) continue;
    Pixels tile(image, tile_box(set, variants->front().tile));
    for_each_tile(tile.all(), [&](Point p) {
      const bool wall = shows_wall(shape, set.matching, {p.x, p.y * set.tile.x / set.tile.y}, set.tile.x);
      tile.set(p, mixed(rgb(wall ? 0x605850 : 0x508040), white,
                        static_cast<float>(tile_dice(p, shape).below(20)) / 100));
    });
  }
  write_file(folder / "s.png", png_bytes(image));
  return folder / "s.png";
}

}  // namespace

TEST_CASE("A tileset that is refused never becomes plain tiles") {
  const Scratch folder;
  const auto refusal = [&] {
    const Result art = warren(folder, "convert a.json m.png --tileset t.tsx");
    const Result map = warren(folder, "convert a.json m.tmx --tileset t.tsx");
    CHECK(map.status == 2);
    CHECK(map.err == art.err);
    CHECK_FALSE(std::filesystem::exists(folder / "m.tmx"));
    return map.err;
  };
  const std::string set = wang_set("set", {"wall", "floor"}, corner_walls);
  write_set(folder, set, 80);
  CHECK_THAT(refusal(), has_text("8 columns"));
  write_set(folder, wang_set("set", {}, corner_walls));
  CHECK_THAT(refusal(), has_text("1.5"));
  write_set(folder, set);
  std::filesystem::remove(folder / "t.png");
  CHECK_THAT(refusal(), has_text("t.png"));
  write_set(folder, "");
  const Result by_ids = warren(folder, "convert a.json m.tmx --tileset t.tsx");
  CHECK(by_ids.status == 0);
  CHECK_THAT(by_ids.err, has_text("--tile-ids"));
}

TEST_CASE("A terrain's name that two sets share must be told apart") {
  const Scratch folder;
  const std::string first = wang_set("cave", {"wall", "floor"}, corner_walls);
  const std::string tiles = wang_tiles(Matching::corner, 1, 2, 16);
  const Path file = write_set(folder, first + wang_set("hall", {"Wall", "floor"}, tiles));
  for (const auto& [wall, floor] : {std::pair("wall", "floor"), {"wall", ""}, {"", "floor"}, {"", ""}})
    CHECK_THROWS_MATCHES(import_tiled(file, wall, floor), Error, has_code("bad_file", {"cave/", "hall/"}));
  CHECK(import_tiled(file, "hall/wall", "floor").pieces.at("floor")[0].tile == 16);
  CHECK(import_tiled(file, "wall", "hall/floor").pieces.at("wall")[0].tile == 31);
  CHECK(wall_guesses(file).size() == 2);
  CHECK_FALSE(has_walls(import_guessing(file)));

  write_set(folder, wang_set("sketch", {"wall"}, wang_tiles(Matching::corner, 1, 1, 16)) + first);
  CHECK(import_tiled(file).wall_terrain == "cave/wall");
  write_set(folder, first + wang_set("hall", {"wall", "tiles"}, tiles));
  CHECK(import_tiled(file, "wall", "tiles").wall_terrain == "hall/wall");
  write_set(folder, first + wang_set("cave", {"wall", "floor"}, tiles));
  CHECK_THROWS_MATCHES(import_tiled(file, "cave", "floor"), Error, has_code("bad_file", {"cave/wall 2"}));
  CHECK(import_tiled(file, "cave/wall 2").pieces.at("wall")[0].tile == 31);
}

TEST_CASE("Water has banks by corners, by sides or by both, whatever the walls go by") {
  const Scratch folder;
  const Path file = write_set(folder, wang_set("set", {"wall", "floor", "water", "pit"},
                                               corner_walls + wang_tiles(Matching::corner, 3, 2, 16) +
                                                   R"(<wangtile tileid="40" wangid="0,4,0,4,0,4,0,4"/>)"));
  const Layout layout = load_layout(folder / "a.json");
  const TileLayers corners = tile_layers(layout, import_tiled(file));
  CHECK(corners.layers[terrain_layer].shifted);
  std::vector<int> banks;
  for_each_tile({1, 1, 4, 2}, [&](Point p) { banks.push_back(tile_on(corners, terrain_layer, p)); });
  CHECK(banks == std::vector{18, 22, 20, -1, 17, 25, 24, -1});
  CHECK(tile_on(corners, floor_layer, {4, 2}) == 40);
  REQUIRE(warren(folder, "convert a.json m.tmx --tileset t.tsx").status == 0);
  CHECK(field(named(field(as_tiled_reads(folder, "m.tmx").root(), "layers"), "Terrain"), "offsetx").text() ==
        "-4");
  REQUIRE(warren(folder, "convert a.json m.tscn --tileset t.tsx").status == 0);
  CHECK_THAT(read_file(folder / "m.tscn"), has_text("collision_enabled = false\nposition = Vector2(-4, -4)"));

  for (const Matching matching : {Matching::edge, Matching::blob}) {
    write_set(folder, wang_set("set", {"wall", "floor"}, corner_walls) +
                          wang_set("pools", {"Water", "floor"}, wang_tiles(matching, 1, 2, 16)));
    const TileLayers tiles = tile_layers(layout, import_tiled(file, "wall", "floor"));
    CHECK_FALSE(tiles.layers[terrain_layer].shifted);
    CHECK(tile_on(tiles, terrain_layer, {1, 1}) == 18);
  }
}

TEST_CASE("A sheet's order, tile size, margin and spacing are told from its pixels") {
  const Scratch folder;
  for (const SheetOrder& order : sheet_orders()) {
    INFO(order.name);
    std::vector<Tileset> sheets;
    for (const Tileset& cut : {Tileset{}, Tileset{.tile = {20, 20}}, Tileset{.margin = 1, .spacing = 2},
                               Tileset{.tile = {16, 24}}}) {
      sheets.push_back(cut);
      sheets.back().columns = order.columns;
      sheets.back().rows = order.rows();
      sheets.back() = with_order(sheets.back(), order);
    }
    if (std::ranges::is_sorted(order.shapes))
      sheets.push_back(with_order({.columns = 12, .rows = 4}, order, 0, true));
    for (Tileset& sheet : sheets) {
      sheet.pieces.erase("floor");  // The ground is left blank.
      const Tileset found = import_sheet(paint_walls(folder, sheet));
      CHECK(found.order == order.name);
      CHECK(tile_box(found, 1) == tile_box(sheet, 1));
      CHECK(found.pieces == sheet.pieces);
    }
    const PaintedSheet numbered = numbered_sheet(order, 16);
    write_file(folder / "s.png", png_bytes(numbered.image));
    CHECK(import_sheet(folder / "s.png").pieces == numbered.tileset.pieces);
  }
  write_file(folder / "s.png", png_bytes(own_sheet()));
  CHECK(import_sheet(folder / "s.png").pieces == own_tileset().pieces);
}

TEST_CASE("The command line follows a sheet's pixels, and asks when they fit no order") {
  const Scratch folder;
  save_layout(drawn({"1"}), folder / "a.json");
  Tileset set = with_order({.columns = 4, .rows = 4}, order_named("edge-count"));
  paint_walls(folder, set);
  REQUIRE(warren(folder, "convert a.json b.json --tileset s.png").err == "");
  CHECK(load_layout(folder / "b.json").tileset->order == "edge-count");
  CHECK_THAT(warren(folder, "convert a.json b.json --tileset s.png --sheet-order corner-4x4").err,
             has_text("looks like edge-count"));
  CHECK(load_layout(folder / "b.json").tileset->order == "corner-4x4");

  // Counted anticlockwise, east and west change places.
  for (const int rest : {0, 1, 16, 17})
    std::swap(set.pieces[piece::shaped(piece::wall, rest + 4, Matching::edge)],
              set.pieces[piece::shaped(piece::wall, rest + 64, Matching::edge)]);
  paint_walls(folder, set);
  const Result asked = warren(folder, "convert a.json m.tmj --tileset s.png");
  CHECK(asked.status == 2);
  CHECK_THAT(asked.err, has_text("--sheet-order"));
}

}  // namespace warren::test
