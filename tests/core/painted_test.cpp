#include "tests/support/painted.hpp"

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/tile_grid.hpp"
#include "core/tiles/painted_rooms.hpp"
#include "core/tiles/pieces.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"

namespace warren::test {
namespace {

Cell cell_on(const TileLayers& tiles, const std::string& layer, Point p) {
  return tiles.layers.at(place_with(tiles.layers, layer, &TileLayer::name))
      .cells.at((p.y - tiles.box.y) * tiles.box.w + p.x - tiles.box.x);
}

/// A tile of the first painted sheet; negative for any other, and for none.
int cave_tile(const TileLayers& tiles, const std::string& layer, Point p) {
  return tile_in(cell_on(tiles, layer, p)) + 1 - static_cast<int>(tiles.sheets.at(0).first);
}

/// Two caves, whose maps begin at (0,0) and (0,-10) and so share a row. The door there is narrower than the
/// gap.
Layout joined_caves(DoorKind kind = DoorKind::door) {
  const Template cave = painted_cave("Cave", "cave.png");
  Layout layout = with_stamps({{cave, {1, 1}, {}}, {cave, {1, -9}, {}}});
  layout.doors = {{1, kind, {6, 0}, 1, {1, 2}}};
  return layout;
}

/// East of the first cave, a corridor leads to a plain room.
Layout cave_with_corridor() {
  Layout layout = joined_caves();
  layout.rooms.push_back({3, RoomKind::corridor, {{13, 5, 6, 1}}});
  layout.rooms.push_back({4, RoomKind::room, {{20, 3, 5, 5}}});
  layout.doors.push_back({2, DoorKind::open, {12, 5}, 1, {1, 3}});
  layout.doors.push_back({3, DoorKind::door, {19, 5}, 1, {3, 4}});
  return layout;
}

}  // namespace

TEST_CASE("A painted room keeps its layers, and Warren draws nothing twice") {
  Layout layout = joined_caves();
  layout.markers.push_back(key_at(9, {8, 6}, "Key"));
  const TileLayers tiles = tile_layers(layout, own_tileset());
  CHECK(names_of(tiles.layers) == std::vector<std::string>{"Painted Ground", "Painted Walls",
                                                           "Painted Things", "Floor", "Terrain", "Faces",
                                                           "Walls", "Doors", "Things"});
  CHECK(tiles.box == Rect{0, -10, 13, 21});
  CHECK(cave_tile(tiles, "Painted Things", {3, 3}) == statue_tile);
  const TileGrid grid(layout);
  for_each_tile(tiles.box, [&](Point p) {
    for (const char* layer : {"Floor", "Faces", "Walls"}) CHECK(cell_on(tiles, layer, p) == 0);
    CHECK((cell_on(tiles, "Things", p) != 0) == (p == Point{8, 6}));
    CHECK((cell_on(tiles, "Doors", p) != 0) == (p == Point{6, 0}));
    CHECK((cell_on(tiles, "Painted Walls", p) == 0) == is_hollow(grid[p]));
    const bool statue = cell_on(tiles, "Painted Things", p) != 0;
    CHECK((tiles.solid[(p.y + 10) * 13 + p.x] != 0) == (statue || !is_hollow(grid[p])));
  });
}

TEST_CASE("An unused gap gets the wall that its painter uses on that side") {
  const TileLayers tiles = tile_layers(joined_caves(), own_tileset());
  CHECK(cave_tile(tiles, "Painted Walls", {6, -10}) == north_wall);
  CHECK(cave_tile(tiles, "Painted Walls", {12, 5}) == north_wall + 1);
  CHECK(cave_tile(tiles, "Painted Walls", {6, 10}) == north_wall + 2);
  CHECK(cave_tile(tiles, "Painted Walls", {0, 5}) == north_wall + 3);
  CHECK(cave_tile(tiles, "Painted Walls", {0, 4}) == corner_tile);
}

TEST_CASE("A secret door in a painted wall is that wall, over floor") {
  const TileLayers tiles = tile_layers(joined_caves(DoorKind::secret), own_tileset());
  CHECK(cave_tile(tiles, "Doors", {6, 0}) == north_wall);
  CHECK(cave_tile(tiles, "Painted Ground", {6, 0}) == ground_tile);
  CHECK(cell_on(tiles, "Painted Walls", {6, 0}) == 0);
}

TEST_CASE("Corridors take the painted rooms' manner, unless a tileset is chosen") {
  const Layout layout = cave_with_corridor();
  const TileLayers learnt = tile_layers(layout, own_tileset());
  CHECK(cave_tile(learnt, "Painted Ground", {15, 5}) == ground_tile);
  CHECK(cave_tile(learnt, "Painted Walls", {15, 4}) == north_wall);
  CHECK(cave_tile(learnt, "Painted Walls", {25, 4}) == north_wall + 1);
  CHECK(cave_tile(learnt, "Painted Walls", {20, -8}) == rock_tile);

  Tileset chosen = own_tileset();
  chosen.image = "mine.png";
  const TileLayers mixed = tile_layers(layout, chosen);
  CHECK(cell_on(mixed, "Floor", {15, 5}) != 0);
  CHECK(cell_on(mixed, "Walls", {15, 4}) != 0);
  CHECK(cell_on(mixed, "Painted Walls", {15, 4}) == 0);
  CHECK(cave_tile(mixed, "Painted Walls", {5, 8}) >= north_wall);

  chosen.tile = {32, 32};
  const TileLayers larger = tile_layers(layout, chosen);
  CHECK(larger.left_out == std::vector<std::string>{"Cave"});
  CHECK(larger.layers == unpainted_layers(layout, chosen).layers);
}

TEST_CASE("Neither a carpet nor a torch is learnt") {
  Layout layout = cave_with_corridor();
  SharedPainting& shared = layout.recipe->templates[0].painting;
  Painting painting = *shared;
  for_each_tile({2, 5, 9, 1}, [&](Point p) { painting.layers[0].cells[p.y * 13 + p.x] = 3 + statue_tile; });
  for (const int x : {1, 11}) painting.layers[2].cells[4 * 13 + x] = 3 + statue_tile;
  shared = {std::make_shared<const Painting>(painting)};
  const TileLayers tiles = tile_layers(layout, own_tileset());
  for (int x = 13; x < 19; ++x) {
    CHECK(cave_tile(tiles, "Painted Ground", {x, 5}) == ground_tile);
    CHECK(cell_on(tiles, "Painted Things", {x, 4}) == 0);
  }
}

TEST_CASE("Thick rock makes way for other floor") {
  Layout layout = joined_caves();
  layout.rooms.push_back({3, RoomKind::corridor, {{11, 9, 6, 1}}});
  const TileLayers tiles = tile_layers(layout, own_tileset());
  CHECK(cell_on(tiles, "Painted Walls", {11, 9}) == 0);
  CHECK(cave_tile(tiles, "Painted Walls", {11, 8}) == north_wall);
}

}  // namespace warren::test
