#include "core/sheets/sheet.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {

Rect tile_box(const Tileset& tileset, int tile) {
  const auto [width, height] = tileset.tile;
  return {tileset.margin + tile % tileset.columns * (width + tileset.spacing),
          tileset.margin + tile / tileset.columns * (height + tileset.spacing), width, height};
}

Point tiles_in(const Tileset& tileset, Point pixels) {
  const auto along = [&](int length, int tile) {
    return std::max(0, length - tileset.margin + tileset.spacing) / (tile + tileset.spacing);
  };
  return {along(pixels.x, tileset.tile.x), along(pixels.y, tileset.tile.y)};
}

Tileset fitted_to(Tileset tileset, Point pixels) {
  const Point tiles = tiles_in(tileset, pixels);
  if (tiles.x == 0 || tiles.y == 0)
    fail("An image of {} × {} pixels does not hold one tile of {} × {}{}.", pixels.x, pixels.y,
         tileset.tile.x, tileset.tile.y, tileset.margin > 0 ? " and its margin" : "");
  const int before = tileset.columns;
  for (auto& [name, variants] : tileset.pieces) {
    std::erase_if(variants, [&](TileVariant each) {
      return each.tile % before >= tiles.x || each.tile / before >= tiles.y;
    });
    for (TileVariant& each : variants) each.tile = each.tile / before * tiles.x + each.tile % before;
  }
  std::erase_if(tileset.pieces, [](const auto& piece) { return piece.second.empty(); });
  tileset.columns = tiles.x;
  tileset.rows = tiles.y;
  return tileset;
}

std::span<const SheetOrder> sheet_orders() {
  constexpr int g = SheetOrder::ground;
  constexpr int x = SheetOrder::unused;
  using enum Matching;
  // clang-format off
  static const std::vector<SheetOrder> all{
      {"blob-12x4", "47 tiles, 12 × 4 (Godot)", blob, 12,
       {16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
        17, 21, 85, 81,  29, 127, 253, 113, 31, 119,   x, 245,
         1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
         0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193}},
      {"blob-7x7", "47 tiles, 7 × 7 (Tiled)", blob, 7,
       { g,   4,  92, 124, 116,  80,   x,
        16,  20,  87, 223, 241,  21,  64,
        29, 117,  85,  71, 221, 125, 112,
        31, 253, 113,  28, 127, 247, 209,
        23, 199, 213,  95, 255, 245,  81,
         5,  84,  93, 119, 215, 193,  17,
         x,   1,   7, 197,  69,  68,  65}},
      {"blob-8x6", "47 tiles, 8 × 6, by number", blob, 8, shapes_of(blob)},
      {"edge-4x4", "16 by sides, joined up", edge, 4,
       {16, 20, 84, 80,
        17, 21, 85, 81,
         1,  5, 69, 65,
         0,  4, 68, 64}},
      {"edge-count", "16 by sides, by number", edge, 4, shapes_of(edge)},
      {"corner-4x4", "16 by corners, joined up", corner, 4,
       {32,  10, 168,  40,
        136, 42, 170, 162,
         2, 130, 138, 160,
         g,   8,  34, 128}},
      {"corner-count", "16 by corners, by number", corner, 4,
       {g, 2, 8, 10, 32, 34, 40, 42, 128, 130, 136, 138, 160, 162, 168, 170}},
  };
  // clang-format on
  return all;
}

const SheetOrder& order_named(std::string_view name) {
  for (const SheetOrder& order : sheet_orders()) {
    if (same_word(order.name, name)) return order;
  }
  fail("There is no order {}. The orders are {}.", in_quotes(name), joined(names_of(sheet_orders())));
}

void clear_walls(Tileset& tileset) {
  std::erase_if(tileset.pieces, [](const auto& piece) {
    return piece.first == piece::wall || piece.first.starts_with("wall.") ||
           piece.first.starts_with("floor.");
  });
}

bool fits_as_block(const Tileset& tileset, const SheetOrder& order, int first) {
  return first % tileset.columns + order.columns <= tileset.columns &&
         first / tileset.columns + order.rows() <= tileset.rows;
}

bool fits_along_rows(const Tileset& tileset, const SheetOrder& order, int first) {
  return std::ranges::is_sorted(order.shapes) &&
         first + std::ssize(order.shapes) <= tileset.columns * tileset.rows;
}

Tileset with_order(Tileset tileset, const SheetOrder& order, int first, bool along_rows) {
  const Point at{first % tileset.columns, first / tileset.columns};
  const bool runs_on = along_rows || !fits_as_block(tileset, order, first);
  if (runs_on && !fits_along_rows(tileset, order, first))
    fail("The order {} takes {} × {} tiles, and the sheet has {} × {}{}. Is the tile size right?", order.name,
         order.columns, order.rows(), tileset.columns - at.x, tileset.rows - at.y,
         first > 0 ? " from there" : "");
  clear_walls(tileset);
  if (tileset.order.empty() || (tileset.matching == Matching::edge) != (order.matching == Matching::edge))
    tileset.earth_is_wall = order.matching != Matching::edge;
  tileset.order = order.name;
  tileset.matching = order.matching;
  for (int i = 0; i < std::ssize(order.shapes); ++i) {
    const TileVariant variant{first +
                              (runs_on ? i : i / order.columns * tileset.columns + i % order.columns)};
    if (order.shapes[i] == SheetOrder::ground)
      tileset.pieces.try_emplace(std::string(piece::floor), 1, variant);
    if (order.shapes[i] >= 0)
      tileset.pieces[piece::shaped(piece::wall, order.shapes[i], order.matching)] = {variant};
  }
  return tileset;
}

Tileset toggle_variant(Tileset tileset, const std::string& piece, int tile) {
  std::vector<TileVariant>& variants = tileset.pieces[piece];
  if (std::erase_if(variants, [&](TileVariant each) { return each.tile == tile; }) == 0)
    variants.push_back({tile});
  if (variants.empty()) tileset.pieces.erase(piece);
  return tileset;
}

Tileset with_choices_of(Tileset old, Tileset fresh) {
  clear_walls(old);
  // Banks of two terrains do not go together.
  for (const std::string_view family : {piece::water, piece::pit}) {
    if (!fresh.pieces.contains(family)) continue;
    std::erase_if(old.pieces,
                  [&](const auto& each) { return each.first.starts_with(std::string(family) + '.'); });
  }
  const Rect last = tile_box(fresh, fresh.columns * fresh.rows - 1);
  if (old.tile == fresh.tile)
    fresh.pieces.merge(
        cut_anew(old, fresh.tile, fresh.margin, fresh.spacing, {last.right(), last.bottom()}).pieces);
  if (old.matching == fresh.matching) fresh.earth_is_wall = old.earth_is_wall;
  return fresh;
}

Tileset cut_anew(Tileset tileset, Point tile, int margin, int spacing, Point pixels) {
  tileset.tile = tile;
  tileset.margin = margin;
  tileset.spacing = spacing;
  return fitted_to(std::move(tileset), pixels);
}

}  // namespace warren
