// Footprints and facings: how furniture is drawn, tiled, placed, turned and met in play.
#include <algorithm>
#include <cmath>
#include <memory>
#include <set>

#include "core/edit/placing.hpp"
#include "core/edit/terrain.hpp"
#include "core/looks/furniture.hpp"
#include "core/looks/labels.hpp"
#include "core/model/footprints.hpp"
#include "core/playtest/mesh.hpp"
#include "core/playtest/playthrough.hpp"
#include "core/sheets/sheet.hpp"
#include "core/sheets/tile_painter.hpp"
#include "core/templates/templates.hpp"
#include "core/tiles/blocks.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

constexpr std::array four_facings{Facing::north, Facing::east, Facing::south, Facing::west};

/// One room of 11 × 9 tiles.
Layout bare_hall() {
  return drawn(std::vector<std::string>(9, "11111111111"));
}

Layout with_piece(Layout layout, const std::string& kind, Rect at, Facing facing = Facing::none) {
  layout.markers.push_back({.id = static_cast<Id>(layout.markers.size()) + 1,
                            .kind = kind,
                            .at = corner(at),
                            .blocks = marker_facts(kind).blocks == MarkerFacts::usually,
                            .size = {at.w, at.h},
                            .facing = facing});
  return layout;
}

std::vector<std::string> furniture_kinds() {
  std::vector<std::string> kinds;
  for (const MarkerFacts& kind : built_in_markers) {
    if (kind.furniture) kinds.emplace_back(kind.name);
  }
  return kinds;
}

Cell layer_cell(const TileLayers& tiles, TileLayerPlace layer, Point p) {
  return tiles.layers[layer].cells.at((p.y - tiles.box.y) * tiles.box.w + p.x - tiles.box.x);
}

bool keeps_within_footprint(const Marker& marker) {
  return std::ranges::all_of(*parts_of(marker), [&](const FurniturePart& part) {
    return std::ranges::all_of(part.points, [&](PointF p) {
      return std::abs(p.x) <= marker.size.x / 2.0 + 0.03 && std::abs(p.y) <= marker.size.y / 2.0 + 0.03;
    });
  });
}

/// The Things layer alone, over a footprint.
Image things_picture(const Layout& layout, Rect area) {
  static const Art art{own_tileset(), std::make_shared<const Image>(own_sheet())};
  TileLayers tiles = tile_layers(layout, art.tileset);
  tiles.layers = {tiles.layers[things_layer]};
  return TilePainter(art, {16, 16}).paint(tiles, area);
}

Layout placed(Layout layout, const Marker& piece, const std::vector<Point>& stroke, Placing placing) {
  const std::vector<Marker> markers = arranged(layout, piece, stroke, placing);
  return place_markers(std::move(layout), markers).layout;
}

}  // namespace

TEST_CASE("Furniture keeps within any footprint, and has tiles for it") {
  for (const std::string& kind : furniture_kinds()) {
    CAPTURE(kind);
    REQUIRE(has_parts(kind));
    for (const Point size : {Point{1, 1}, {2, 1}, {1, 2}, {2, 3}, {3, 3}, {4, 4}, {9, 1}}) {
      CAPTURE(size.x, size.y);
      const Layout layout =
          with_piece(bare_hall(), kind, {1, 1, size.x, size.y}, four_facings[(size.x + size.y) % 4]);
      CHECK(keeps_within_footprint(layout.markers[0]));
      const TileLayers tiles = tile_layers(layout, own_tileset());
      CHECK(tiles.lacking.empty());
      CHECK(layer_cell(tiles, things_layer, {1 + (size.x - 1) / 2, 1 + (size.y - 1) / 2}) != 0);
    }
  }
}

TEST_CASE("Furniture has its head at its back, in its parts and in its tiles") {
  for (const Facing facing : four_facings) {
    const Point size = size_facing({1, 2}, facing);
    const Point front = directions[front_side(facing)];
    const Layout layout = with_piece(bare_hall(), "bed", {2, 2, size.x, size.y}, facing);
    const std::vector<FurniturePart> parts = *parts_of(layout.markers[0]);
    const PointF blanket = std::ranges::find(parts, Material::blue, &FurniturePart::material)->middle();
    CHECK(blanket.x * front.x + blanket.y * front.y > 0.1);
    const Image picture = things_picture(layout, layout.markers[0].footprint());
    const auto color_at = [&](Point p) { return picture.pixels[p.y * picture.width + p.x]; };
    CHECK(color_at(size * 8 + front * 8) == material_looks(Material::blue).color);
    CHECK(channel(color_at(size * 8 - front * 10), 0) > 0.7F);
  }
}

TEST_CASE("Furniture that stretches repeats the middle of its block") {
  const TileLayers tiles = tile_layers(with_piece(bare_hall(), "bench", {0, 0, 5, 1}), own_tileset());
  const int first = find_piece(own_tileset(), "marker.bench.3x1")->front().tile;
  for (int x = 0; const int along : {0, 1, 1, 1, 2})
    CHECK(tile_in(layer_cell(tiles, things_layer, {x++, 0})) == first + along);
  CHECK(tiles.solid[tiles.box.w + 5] == 1);
}

TEST_CASE("Furniture on a rug leaves the rug in the Terrain layer, whichever came first") {
  const Layout rug_first = with_piece(with_piece(bare_hall(), "rug", {1, 1, 3, 3}), "chair", {2, 2, 1, 1});
  const Layout rug_last = with_piece(with_piece(bare_hall(), "chair", {2, 2, 1, 1}), "rug", {1, 1, 3, 3});
  const TileLayers tiles = tile_layers(rug_first, own_tileset());
  CHECK(tiles == tile_layers(rug_last, own_tileset()));
  CHECK(tile_in(layer_cell(tiles, things_layer, {2, 2})) ==
        find_piece(own_tileset(), "marker.chair")->front().tile);
  CHECK(layer_cell(tiles, terrain_layer, {2, 2}) != 0);
}

TEST_CASE("Furniture that a tileset lacks is neither rock nor wall, and makes one short remark") {
  Layout layout = bare_hall();
  for (int x = 0; const char* kind : {"bed", "desk", "urn", "forge", "cage"})
    layout = with_piece(layout, kind, {x++, 0, 1, 1});
  Tileset set = numbered_sheet(order_named("blob-12x4"), 16).tileset;
  const TileLayers tiles = tile_layers(layout, set);
  CHECK(layer_cell(tiles, things_layer, {0, 0}) == 0);
  CHECK(lacking_text(tiles.lacking).starts_with("5 kinds of furniture."));
  set.pieces[std::string(piece::obstacle)] = {{7}};
  CHECK(tile_in(layer_cell(tile_layers(layout, set), things_layer, {0, 0})) == 7);
}

TEST_CASE("Furniture is added to a saved choice of Warren's art, and its look is kept") {
  Layout layout = bare_hall();
  Tileset& old = layout.tileset.emplace(own_tileset_in("grove"));
  old.turns = false;
  old = fitted_to(old, {256, 144});
  CHECK(find_piece(old, "marker.bed") == nullptr);
  const Scratch folder;
  save_layout(layout, folder / "a.json");
  Tileset read = tileset_of(load_layout(folder / "a.json"));
  read.folder.clear();
  CHECK(read == own_tileset_in("grove"));
  layout.tileset->look = "swamp";
  save_layout(layout, folder / "a.json");
  CHECK_THROWS_AS(load_layout(folder / "a.json"), Error);
}

TEST_CASE("Furniture is the same in each look of Warren's art, and the walls differ") {
  std::set<Color> walls;
  std::set<Color> rugs;
  const Point rug = middle(tile_box(own_tileset(), find_piece(own_tileset(), "marker.rug")->front().tile));
  for (const std::string_view look : own_looks) {
    const Image sheet = own_sheet(look);
    walls.insert(sheet.pixels[5 * sheet.width + 5]);
    rugs.insert(sheet.pixels[rug.y * sheet.width + rug.x]);
  }
  CHECK(walls.size() == own_looks.size());
  CHECK(rugs.size() == 1);
}

TEST_CASE("Furniture stands in 3D on its footprint, and under the ceiling") {
  for (const std::string& kind : furniture_kinds()) {
    CAPTURE(kind);
    const Layout layout = with_piece(bare_hall(), kind, {2, 2, 3, 2}, Facing::east);
    const TileGrid grid(layout);
    const std::vector<Quad> quads = marker_shape(MeshBuilder(layout, grid, {2, true}), layout.markers[0]);
    const auto in_place = [](Vec3 at) {
      return std::abs(at.x - 4.5F) < 1.55F && std::abs(at.z - 4) < 1.05F && at.y >= 0 && at.y <= 2;
    };
    CHECK_FALSE(quads.empty());
    CHECK(std::ranges::all_of(quads, [&](const Quad& quad) {
      return std::ranges::all_of(quad.corners, in_place) && std::isfinite(normal_of(quad).x);
    }));
  }
}

TEST_CASE("Furniture keeps a room's number off all of its footprint") {
  const Layout layout = with_piece(bare_hall(), "table", {3, 3, 5, 3});
  CHECK(shared_area(label_box(layout.rooms[0].rects, {layout.markers.data()}), {3, 3, 5, 3}) == 0);
}

TEST_CASE("Furniture turns and mirrors with its room and with its template") {
  const Layout layout = with_piece(bare_hall(), "bed", {0, 0, 1, 2}, Facing::south);
  const Layout rotated = turn_items(layout, {{1}}, Turn::rotate).layout;
  const Rect room = bounds(rotated.rooms[0].rects);
  CHECK(rotated.markers[0].footprint() == Rect{room.right() - 2, room.y, 2, 1});
  CHECK(rotated.markers[0].facing == Facing::west);
  const Marker mirrored = turn_items(layout, {{1}}, Turn::mirror_y).layout.markers[0];
  CHECK(mirrored.footprint() == Rect{0, 7, 1, 2});
  CHECK(mirrored.facing == Facing::north);

  const Template original = template_from(layout, layout.rooms[0], "Cell");
  for (const Stamp& stamp : stamps_of(original)) {
    const Marker& bed = stamp.markers[0];
    CHECK(stands_on(stamp.floor, bed.footprint()));
    CHECK(size_facing(bed.size, bed.facing) == Point{1, 2});
    CHECK_FALSE(overlap(stamp.floor, ahead(bed.footprint(), opposite(front_side(bed.facing)))));
  }
}

TEST_CASE("Furniture that is turned or resized gives way to a wall, or is refused") {
  const Layout layout = with_piece(bare_hall(), "bed", {10, 0, 1, 2}, Facing::south);
  CHECK(turn_items(layout, {.markers = {1}}, Turn::rotate).layout.markers[0].footprint() == Rect{9, 0, 2, 1});
  CHECK(set_marker_facing(layout, 1, Facing::east).layout.markers[0].footprint() == Rect{9, 0, 2, 1});
  CHECK(set_marker_size(layout, 1, {2, 3}).layout.markers[0].footprint() == Rect{9, 0, 2, 3});
  CHECK(set_marker_kind(layout, 1, "counter").layout.markers[0].footprint() == Rect{8, 0, 3, 1});
  CHECK_THROWS_AS(set_marker_size(layout, 1, {12, 1}), Error);
  CHECK_THROWS_AS(set_marker_size(layout, 1, {0, 1}), Error);
  CHECK_THROWS_AS(set_marker_size(with_piece(layout, "urn", {9, 1, 1, 1}), 1, {2, 2}), Error);
}

TEST_CASE("Furniture is moved, pasted and painted around by its whole footprint") {
  const Layout layout = with_piece(with_piece(bare_hall(), "table", {1, 1, 3, 2}), "urn", {6, 2, 1, 1});
  CHECK_THROWS_AS(move_items(layout, {.markers = {1}}, {8, 3}), Error);
  CHECK_THROWS_AS(move_items(layout, {.markers = {1}}, {3, 0}), Error);
  const Layout pasted = paste_items(layout, copy_items(layout, {.markers = {1}}), {3, 2}).layout;
  CHECK(pasted.markers[2].size == Point{3, 2});
  CHECK(problem_codes(pasted).empty());
  CHECK(paint_terrain(layout, {{1, 1, 4, 2}}, "water", false).layout.markers.size() == 4);
}

TEST_CASE(
    "Furniture of a purpose becomes the designer's when edited, and only deleting it keeps the contents") {
  Layout layout = with_piece(bare_hall(), "bed", {4, 4, 1, 2}, Facing::south);
  layout.markers[0].rule = "room.purpose";
  const Selection bed{.markers = {1}};
  for (const Edit& edit : {move_items(layout, bed, {1, 0}), turn_items(layout, bed, Turn::rotate),
                           set_marker_size(layout, 1, {2, 2}), set_marker_blocks(layout, 1, false),
                           set_details(layout, bed, {.name = "Cot"})}) {
    CHECK(edit.layout.markers[0].rule.empty());
    CHECK_FALSE(edit.layout.rooms[0].keeps_contents);
  }
  CHECK(remove_items(layout, bed).layout.rooms[0].keeps_contents);
}

TEST_CASE("Furniture off the floor or in other furniture is a problem, but on a rug it is not") {
  const Layout table = with_piece(bare_hall(), "table", {1, 1, 3, 2});
  CHECK(problem_codes(with_piece(bare_hall(), "table", {9, 1, 3, 1})) == "marker_off_floor");
  CHECK(problem_codes(with_piece(table, "urn", {3, 2, 1, 1})) == "markers_overlap");
  CHECK(problem_codes(with_piece(table, "rug", {0, 0, 5, 4})).empty());
}

TEST_CASE("Furniture is placed in rows, in mirrored pairs, and stretched") {
  const Layout beds = placed(bare_hall(), usual_marker("bed", Facing::south, true), {{1, 0}, {9, 1}},
                             {.arrangement = Arrangement::row, .mirrored_y = true});
  REQUIRE(beds.markers.size() == 10);
  CHECK(beds.markers[4].footprint() == Rect{9, 0, 1, 2});
  CHECK(beds.markers[9].footprint() == Rect{9, 7, 1, 2});
  CHECK(beds.markers[9].facing == Facing::north);
  const Layout shelf =
      placed(bare_hall(), usual_marker("bookshelf", Facing::south, true), {{0, 1}, {0, 5}}, {});
  REQUIRE(shelf.markers.size() == 1);
  CHECK(shelf.markers[0].footprint() == Rect{0, 1, 1, 5});
  CHECK(shelf.markers[0].facing == Facing::east);
}

TEST_CASE("Furniture in a ring faces its middle, and is symmetric") {
  for (const int radius : {1, 2, 3, 4}) {
    const Layout ring = placed(bare_hall(), usual_marker("chair", Facing::west, false),
                               {{5, 4}, {5 + radius, 4}}, {.arrangement = Arrangement::ring});
    CHECK(ring.markers.size() >= 4);
    CHECK(std::ranges::all_of(ring.markers, [](const Marker& chair) {
      return manhattan(chair.at + directions[front_side(chair.facing)], {5, 4}) < manhattan(chair.at, {5, 4});
    }));
    CHECK_THROWS_WITH(turn_items(ring, {{1}}, Turn::mirror_x), has_text("looks the same"));
  }
}

TEST_CASE("Furniture blocks a player on every tile, and only pillars and columns block sight") {
  for (const char* kind : {"table", "pillar", "column"}) {
    const auto level = std::make_shared<const Level>(
        std::make_shared<const Layout>(with_piece(bare_hall(), kind, {4, 3, 2, 2})));
    const Playthrough play(level, {2, 4});
    CHECK_FALSE(play.can_enter({5, 4}));
    CHECK(play.seen({4, 4}, 0));
    CHECK(play.seen({8, 4}, 0) == (std::string_view(kind) == "table"));
  }
}

}  // namespace warren::test
