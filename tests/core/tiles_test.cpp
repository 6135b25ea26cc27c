#include <set>

#include "core/edit/floors.hpp"
#include "core/floors/tilesets.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/shift.hpp"
#include "core/model/tile_grid.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/pieces.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

Cell cell_at(const TileLayers& tiles, TileLayerPlace layer, Point p) {
  return tiles.layers[layer].cells.at((p.y - tiles.box.y) * tiles.box.w + p.x - tiles.box.x);
}

/// Nine bits: the middles of a tile's thirds, as they look on the map.
std::array<bool, 9> look_of(const PaintedSheet& sheet, Cell cell) {
  std::array<bool, 9> wall{};
  const Rect box = tile_box(sheet.tileset, tile_in(cell));
  const Rect whole = tile_box(sheet.tileset, sheet.tileset.pieces.at("wall")[0].tile);
  const Color solid = sheet.image.pixels[whole.y * sheet.image.width + whole.x + 15];

  for_each_tile({0, 0, 3, 3}, [&](Point third) {
    Point p{(cell & cell_mirrored_x) != 0 ? 2 - third.x : third.x,
            (cell & cell_mirrored_y) != 0 ? 2 - third.y : third.y};
    if ((cell & cell_transposed) != 0) std::swap(p.x, p.y);
    wall[third.y * 3 + third.x] =
        sheet.image.pixels[(box.y + 1 + p.y * 14) * sheet.image.width + box.x + 1 + p.x * 14] == solid;
  });
  return wall;
}

/// The tiles of the Walls layer whose picture is not what their neighbours on the map ask for.
int misfits(const Layout& layout, const PaintedSheet& sheet) {
  const Tileset& set = sheet.tileset;
  const TileGrid grid(layout);
  const TileLayers tiles = tile_layers(layout, set);
  const bool corners = set.matching == Matching::corner;
  const auto wall = [&](Point p) {
    return grid[p] == Tile::earth ? set.earth_is_wall
                                  : !is_hollow(grid[p]) || (grid[p] == Tile::secret && !corners);
  };
  std::map<Cell, std::array<bool, 9>> looks{{0, {}}};
  int wrong = 0;
  for_each_tile(tiles.box, [&](Point p) {
    const Cell cell = cell_at(tiles, grid[p] == Tile::secret && !corners ? doors_layer : walls_layer, p);
    if (!looks.contains(cell)) looks[cell] = look_of(sheet, cell);
    const std::array<bool, 9>& look = looks[cell];
    bool fits = corners || (cell != 0) == wall(p);
    for (const Point to : mask_neighbours) {
      const bool diagonal = to.x != 0 && to.y != 0;
      const bool shown = look[(to.y + 1) * 3 + to.x + 1];
      if (corners && diagonal) fits = fits && shown == wall(p + Point{(to.x - 1) / 2, (to.y - 1) / 2});
      if (!corners && cell != 0 && (!diagonal || set.matching == Matching::blob))
        fits = fits && shown == (wall(p + to) && wall(p + Point{to.x, 0}) && wall(p + Point{0, to.y}));
    }
    wrong += fits ? 0 : 1;
  });
  return wrong;
}

Tileset small_set() {
  return {.image = "art.png", .columns = 8, .rows = 2, .pieces = {{"wall", {{0}}}, {"floor", {{1}}}}};
}

}  // namespace

TEST_CASE("Every order has each of its shapes once") {
  CHECK(shapes_of(Matching::blob).size() == 47);
  for (const SheetOrder& order : sheet_orders()) {
    std::vector<int> shapes = order.shapes;
    std::ranges::replace(shapes, SheetOrder::ground, 0);
    std::erase(shapes, SheetOrder::unused);
    std::ranges::sort(shapes);
    CHECK(shapes == shapes_of(order.matching));
  }
}

TEST_CASE("Each wall's picture agrees with its neighbours, in blob, edge and corner sets") {
  std::vector<PaintedSheet> sheets;
  for (const char* order : {"blob-12x4", "blob-8x6", "edge-4x4", "corner-4x4", "corner-count"})
    sheets.push_back(numbered_sheet(order_named(order), 32));
  sheets[1].tileset.earth_is_wall = sheets[4].tileset.earth_is_wall = false;
  for (const Generator* generator : generators()) {
    for (int seed = 1; seed <= seeds_to_try(3); ++seed) {
      const Layout layout = generate(recipe(generator->name, seed));
      for (const PaintedSheet& sheet : sheets) {
        INFO(generator->name << ' ' << seed << ' ' << sheet.tileset.order);
        REQUIRE(misfits(layout, sheet) == 0);
      }
    }
  }
}

TEST_CASE("Turned tiles fill the gaps of a set; without them the nearest stands in and is named") {
  PaintedSheet sheet = numbered_sheet(order_named("blob-12x4"), 32);
  // One of each shape that cannot be turned into another.
  const std::set<std::string> kept{"wall",    "wall.0",  "wall.1",   "wall.5",  "wall.7",
                                   "wall.17", "wall.21", "wall.23",  "wall.31", "wall.85",
                                   "wall.87", "wall.95", "wall.119", "wall.127"};
  std::erase_if(sheet.tileset.pieces, [&](const auto& piece) {
    return piece.first.starts_with("wall") && !kept.contains(piece.first);
  });
  const Layout layout = generate(recipe("cave"));
  CHECK(misfits(layout, sheet) > 0);
  CHECK(std::ranges::count(tile_layers(layout, sheet.tileset).lacking, "wall.124") == 1);
  sheet.tileset.turns = sheet.tileset.mirrors_x = true;
  CHECK(misfits(layout, sheet) == 0);
  CHECK(tile_layers(layout, sheet.tileset).lacking.empty());
}

TEST_CASE("Variants follow their weights, and an edit or a move changes none that it does not touch") {
  Tileset set = small_set();
  set.pieces["floor"] = {{1, 300}, {2, 100}, {3, 0}};
  Layout layout{{{{1, RoomKind::room, {{0, 0, 100, 100}}}}}};
  const TileLayers before = tile_layers(layout, set);
  const std::vector<Cell>& floor = before.layers[floor_layer].cells;
  CHECK(std::abs(std::ranges::count(floor, 3) - std::ssize(floor) / 4) < 200);
  CHECK(std::ranges::count(floor, 4) == 0);

  layout.rooms.push_back({2, RoomKind::room, {{-30, -20, 4, 4}}});
  shift(layout, {7, 9});
  const TileLayers after = tile_layers(layout, set);
  CHECK(all_tiles({0, 0, 100, 100}, [&](Point p) {
    return cell_at(before, floor_layer, p) == cell_at(after, floor_layer, p + Point{7, 9});
  }));
  layout.recipe = recipe("digger", 2);
  CHECK(tile_layers(layout, set) != after);
}

TEST_CASE("Doors, roles, faces and markers get their pieces, and nothing solid is invisible") {
  Layout layout = drawn({"111L222", "111 222", " +     ", "333    "});
  layout.rooms[1].role = "boss";
  layout.markers = {{1, "pit", {0, 1}}, {2, "loom", {2, 1}, {}, true}, {3, "chest", {5, 1}}};
  Tileset set = small_set();
  set.pieces.insert({{"door.across", {{2}}},
                     {"door.down", {{3}}},
                     {"role.boss", {{4}}},
                     {"face", {{5}}},
                     {"marker.chest", {{6}}}});
  const TileLayers tiles = tile_layers(layout, set);
  const auto tile = [&](TileLayerPlace layer, Point p) { return tile_in(cell_at(tiles, layer, p)); };
  CHECK(tile(doors_layer, {1, 2}) == 2);
  CHECK(tile(doors_layer, {3, 0}) == 3);
  CHECK(tile(floor_layer, {5, 1}) == 4);
  CHECK(tile(faces_layer, {5, 0}) == 5);
  CHECK(tile(faces_layer, {5, 1}) == -1);
  CHECK(tile(things_layer, {5, 1}) == 6);
  CHECK(tile(floor_layer, {0, 1}) == -1);
  CHECK(tile(things_layer, {2, 1}) == 0);
  CHECK(std::vector(tiles.solid.begin() + 18, tiles.solid.begin() + 27) ==
        std::vector<std::uint8_t>{1, 1, 0, 1, 1, 0, 0, 0, 1});
  CHECK(tiles.lacking == std::vector<std::string>{"locked.down", "marker.loom", "pit"});
}

TEST_CASE("Warren's own set has all that a preset's level needs, and the spawn point is free") {
  for (const std::string& preset : every_preset()) {
    INFO(preset);
    const Layout layout = generate(recipe(preset));
    const TileLayers tiles = tile_layers(layout, own_tileset());
    CHECK(tiles.lacking == std::vector<std::string>());
    const Point spawn = spawn_point(layout).value() - corner(tiles.box);
    CHECK(tiles.solid[spawn.y * tiles.box.w + spawn.x] == 0);
  }
}

TEST_CASE("A tileset is saved once for the floors that share it, by its path from the file") {
  const Scratch folder;
  std::filesystem::create_directory(folder / "levels");
  Tileset set = small_set();
  set.folder = path_text(folder / "art");
  Project project = project_of("digger", 3);
  share_tileset(project, set);
  Layout last = project[2];
  last.tileset = own_tileset();
  last.tileset->floors_own = true;
  replace_floor(project, 2, std::make_shared<const Layout>(last));
  project = add_floors(project, 3, 1, sparing_remake({}));
  save_project(project, folder / "levels/a.json");

  const std::string text = read_file(folder / "levels/a.json");
  CHECK(text.find(R"("image": "../art/art.png")") != std::string::npos);
  CHECK(text.find("art.png") == text.rfind("art.png"));
  const Project loaded = load_project(folder / "levels/a.json");
  CHECK(format_project(loaded) == text);
  for (const int floor : {0, 1, 3})
    CHECK(file_of(*loaded[floor].tileset, loaded[floor].tileset->image) == folder / "art/art.png");
  CHECK(generate_floor(loaded, 2, Seed(9)).tileset == last.tileset);
}

TEST_CASE("A broken tileset is refused by its place") {
  Layout layout = drawn({"1"});
  layout.tileset = small_set();
  layout.tileset->pieces["floor"] = {{16}};
  CHECK_THROWS_MATCHES(parse_layout(format_layout(layout)), Error,
                       has_code("bad_file", {"tileset.pieces.floor"}));
}

TEST_CASE("Pieces keep their place when the image grows, and an order that does not fit is refused") {
  Tileset set = toggle_variant(small_set(), "floor", 9);
  CHECK(fitted_to(set, {160, 64}).pieces["floor"] == std::vector<TileVariant>{{1}, {11}});
  CHECK(fitted_to(set, {128, 16}).pieces["floor"] == std::vector<TileVariant>{{1}});
  CHECK(with_order(set, order_named("edge-count")).pieces["wall"] == std::vector<TileVariant>{{15}});
  CHECK_THROWS_MATCHES(with_order(set, order_named("blob-7x7")), Error, has_code("refused", {"7 × 7"}));
}

}  // namespace warren::test
