// A sheet for a designer to paint over.
#include <array>

#include "core/base/fail.hpp"
#include "core/sheets/pixels.hpp"
#include "core/sheets/sheet.hpp"

namespace warren {
namespace {

constexpr Color wall_guide = rgb(0x5A6078);
constexpr Color floor_guide = rgb(0xD9D2C0);

/// In digits of 3 × 5 pixels, or a multiple.
void draw_number(Pixels& tile, int number, Color color) {
  // An octal digit for each row.
  constexpr std::array<int, 10> digits{075557, 026227, 071747, 071717, 055711,
                                       074717, 074757, 071122, 075757, 075717};
  const std::string text = std::to_string(number);
  const int dot = std::max(1, tile.all().w / 32);
  Point at = middle(tile.all()) - Point{2 * static_cast<int>(text.size()) - 1, 2} * dot;
  for (const char digit : text) {
    for_each_tile({0, 0, 3, 5}, [&](Point p) {
      if ((digits[digit - '0'] >> (14 - 3 * p.y - p.x) & 1) != 0)
        tile.fill({at.x + p.x * dot, at.y + p.y * dot, dot, dot}, color);
    });
    at.x += 4 * dot;
  }
}

/// The pieces below the walls, in order. Designers have painted over such sheets, so the list is fixed.
std::vector<std::string> guide_pieces() {
  std::vector<std::string> names;
  for (const std::string_view name : {piece::floor, piece::corridor, piece::face, piece::water, piece::pit})
    names.emplace_back(name);
  for (const char* kind : {"door", "open", "locked", "exit", "exit_up", "barred", "sealed"})
    names.insert(names.end(), {piece::door(kind, false), piece::door(kind, true)});
  for (const char* kind : {"key", "chest", "enemy", "light", "rock", "pillar"})
    names.push_back(piece::marker(kind));
  return names;
}

void draw_guide(Pixels& tile, int shape, Matching matching) {
  for_each_tile(tile.all(), [&](Point p) {
    tile.set(p, shows_wall(shape, matching, p, tile.all().w) ? wall_guide : floor_guide);
  });
  tile.light(edge(tile.all(), 1), -0.15F);
  tile.light(edge(tile.all(), 2), -0.15F);
  draw_number(tile, shape, rgb(matching == Matching::corner ? 0xE0402C : 0xFFFFFF));
}

}  // namespace

bool shows_wall(int shape, Matching matching, Point pixel, int size) {
  const int rim = matching == Matching::corner ? (size + 1) / 2 : size / 5;
  const auto toward = [&](int at) { return at < rim ? -1 : at >= size - rim ? 1 : 0; };
  const auto found = std::ranges::find(mask_neighbours, Point{toward(pixel.x), toward(pixel.y)});
  return found == mask_neighbours.end() ||
         has_neighbour(shape, static_cast<int>(found - mask_neighbours.begin()));
}

Point guide_size(const SheetOrder& order) {
  const int columns = std::max(order.columns, 9);
  return {columns, order.rows() + (static_cast<int>(guide_pieces().size()) + columns - 1) / columns};
}

Tileset with_order_and_guides(Tileset tileset, const SheetOrder& order) {
  const bool has_guides = Point{tileset.columns, tileset.rows} == guide_size(order);
  int next = order.rows() * tileset.columns;
  for (const std::string& name : has_guides ? guide_pieces() : std::vector<std::string>())
    tileset.pieces.try_emplace(name, 1, TileVariant{next++});
  return with_order(std::move(tileset), order);
}

PaintedSheet numbered_sheet(const SheetOrder& order, int tile_size) {
  if (tile_size < 8 || tile_size > 256)
    fail("A sheet to paint over has tiles of 8 to 256 pixels, not {}.", tile_size);
  const auto [columns, rows] = guide_size(order);
  PaintedSheet made{
      with_order_and_guides({.tile = {tile_size, tile_size}, .columns = columns, .rows = rows}, order),
      {columns * tile_size, rows * tile_size}};
  made.image.pixels.resize(static_cast<std::size_t>(made.image.width) * made.image.height);
  for (int i = 0; i < std::ssize(order.shapes); ++i) {
    Pixels tile(made.image, tile_box(made.tileset, i / order.columns * columns + i % order.columns));
    if (order.shapes[i] >= 0) draw_guide(tile, order.shapes[i], order.matching);
  }
  const Image own = own_sheet();
  for (const std::string& name : guide_pieces()) {
    const Rect from = tile_box(own_tileset(), find_piece(own_tileset(), name)->front().tile);
    Pixels tile(made.image, tile_box(made.tileset, made.tileset.pieces[name][0].tile));
    for_each_tile(tile.all(), [&](Point p) {
      tile.set(
          p, own.pixels[(from.y + p.y * from.h / tile_size) * own.width + from.x + p.x * from.w / tile_size]);
    });
  }
  return made;
}

}  // namespace warren
