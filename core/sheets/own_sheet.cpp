// Warren's own tiles: stone, doors, water and pits.
#include <map>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/sheets/pixels.hpp"
#include "core/sheets/sheet.hpp"

namespace warren {
namespace {

constexpr Color rock = rgb(0x1F1D2B);
constexpr Color outline = rgb(0x14121C);
constexpr Color masonry = rgb(0x666C88);
constexpr Color flagstone = rgb(0xB8A88E);
constexpr Color timber = rgb(0xA8652F);
constexpr Color iron = rgb(0x3A3D4C);

float grain(Point p, int salt, float most) {
  return most * static_cast<float>(tile_dice(p, 977 * salt).below(5) - 2) / 2;
}

/// With a joint at its right and bottom, and light on its top.
void draw_slab(Pixels& tile, Rect r, Color color, int salt, float joint) {
  tile.fill(r, color);
  tile.light(r, grain(corner(r), salt, 0.035F));
  tile.light(edge(r, 0), joint / 2.5F);
  tile.light(edge(r, 1), -joint);
  tile.light({r.x, r.bottom() - 1, r.w - 1, 1}, -joint);
}

void draw_courses(Pixels& tile, int height, int rows, Color color, int salt, float joint) {
  for (int row = 0; row < rows; ++row) {
    for (int x = row % 2 == 0 ? 0 : -4; x < 16; x += 8)
      draw_slab(tile, {x, row * height, 8, height}, color, x < 0 || x > 8 ? 0 : salt, joint);
  }
}

void draw_crack(Pixels& tile, Point from, int length, float dark) {
  Random dice = tile_dice(from);
  for (int i = 0; i < length; ++i, from = from + Point{dice.below(3) - 1 + i % 2, 1})
    tile.light(tile_rect(from), -dark);
}

void draw_wall(Pixels& tile, int mask, int variant) {
  draw_courses(tile, 4, 4, masonry, 1, 0.26F);
  for_each_tile(tile.all(), [&](Point p) {
    const int depth = tile.depth(p, mask);
    if (depth == 0) tile.set(p, outline);
    if (depth == 1) tile.light(tile_rect(p), 0.24F);
    if (depth > 8)
      tile.set(p, mixed(tile.at(p), rock, std::min(1.0F, static_cast<float>(depth - 8) * 0.22F)));
    if (depth > 12 && tile_dice(p, 5).below(23) == 0) tile.light(tile_rect(p), 0.03F);
  });
  for (const Rect pebble : variant > 0 ? Shape{{4, 5, 3, 2}, {9, 10, 2, 1}} : Shape())
    tile.light(pebble, 0.07F);
}

void draw_floor(Pixels& tile, Color color, int variant) {
  const std::array<Shape, 3> cuts{Shape{{0, 0, 16, 16}}, Shape{{0, 0, 16, 8}, {0, 8, 8, 8}, {8, 8, 8, 8}},
                                  Shape{{0, 0, 8, 16}, {8, 0, 8, 16}}};
  for (const Rect r : cuts[variant % 3]) draw_slab(tile, r, color, variant + 2, 0.13F);
  for_each_tile({1, 1, 14, 14}, [&](Point p) {
    if (tile_dice(p, 31 * variant).below(26) == 0) tile.light(tile_rect(p), -0.06F);
  });
  if (variant == 3) draw_crack(tile, {5, 2}, 10, 0.22F);
  for (const Rect moss :
       variant == 4 ? Shape{{5, 7, 5, 1}, {6, 8, 3, 1}, {7, 9, 1, 3}, {4, 6, 2, 1}} : Shape())
    tile.fill(moss, mixed(color, rgb(0x5E8A4A), 0.6F));
}

void draw_role_floor(Pixels& tile, std::string_view role) {
  static const std::map<std::string_view, Color> tints{{"start", rgb(0x7FAF8A)}, {"boss", rgb(0xA8504C)},
                                                       {"exit", rgb(0x6FA6B0)},  {"treasure", rgb(0xD9B556)},
                                                       {"shop", rgb(0xB9824E)},  {"secret", rgb(0x8F7AB0)}};
  const Color color = mixed(flagstone, tints.at(role), 0.62F);
  for_each_tile({0, 0, 2, 2}, [&](Point p) {
    draw_slab(tile, {p.x * 8, p.y * 8, 8, 8}, p.x == p.y ? color : mixed(color, outline, 0.08F), 0, 0.1F);
  });
}

void draw_face(Pixels& tile, int variant) {
  draw_courses(tile, 3, 2, rgb(0x484C66), 3 + variant, 0.36F);
  if (variant > 0) tile.fill({9, 0, 2, 4}, rgb(0x4C6B4A));
  if (variant > 0) tile.fill({11, 0, 1, 2}, rgb(0x4C6B4A));
  tile.fill({0, 6, 16, 1}, faded(outline, 0.4F));
  tile.fill({0, 7, 16, 2}, faded(outline, 0.16F));
}

void draw_stairs(Pixels& tile, bool up) {
  for (int step = 0; step < 4; ++step) {
    const Rect tread{0, step * 4, 16, 4};
    draw_slab(tile, tread, rgb(0xA9ADBE), 0, 0.4F);
    tile.light(tread,
               up ? 0.4F - 0.13F * static_cast<float>(step) : -0.8F + 0.22F * static_cast<float>(step));
  }
  for (const int x : {0, 15}) tile.fill({x, 0, 1, 16}, outline);
}

void draw_leaf(Pixels& tile, bool locked) {
  tile.fill({0, 3, 16, 10}, outline);
  for (int x = 0; x < 16; x += 4) draw_slab(tile, {x, 4, 4, 8}, locked ? rgb(0x8E3438) : timber, 4, 0.3F);
  for (const int y : {5, 10}) tile.fill({0, y, 16, 1}, locked ? rgb(0xE8B93C) : iron);
  tile.fill(locked ? Rect{5, 5, 6, 6} : Rect{11, 7, 2, 2}, rgb(0xF4CF57));
  if (locked) tile.fill({7, 7, 2, 2}, outline);
}

/// Each door is drawn for a wall from west to east, and transposed for a wall from north to south.
void draw_door(Pixels& tile, std::string_view kind, bool down) {
  if (kind == "secret") {
    draw_wall(tile, down ? 17 : 68, 0);
    return draw_crack(tile, {6, 3}, 9, 0.5F);
  }
  if (down) tile.transpose();
  if (kind == "door" || kind == "locked") draw_leaf(tile, kind == "locked");
  if (kind == "exit" || kind == piece::stairs_up) draw_stairs(tile, kind != "exit");
  if (kind == "open") draw_slab(tile, {0, 6, 16, 4}, mixed(flagstone, masonry, 0.3F), 0, 0.2F);
  if (kind == "barred") {
    for (const int y : {5, 10}) tile.fill({0, y, 16, 1}, iron);
    for (int x = 1; x < 16; x += 4) draw_slab(tile, {x, 3, 2, 10}, rgb(0x7C8296), 0, 0.65F);
  }
  for (const int y : kind == "sealed" ? std::vector{4, 9} : std::vector<int>())
    draw_slab(tile, {1, y, 14, 3}, timber, 6, 0.5F);
}

void draw_water(Pixels& tile, int mask) {
  for_each_tile(tile.all(), [&](Point p) {
    const int sides = with_corners(mask);
    // Where two banks meet, the corner is round.
    const int depth =
        std::min(tile.depth(p, sides), tile.depth(p, sides | 0x11) + tile.depth(p, sides | 0x44) - 3);
    if (depth >= 0) tile.set(p, rgb(depth == 0 ? 0x9CCDD6 : depth == 1 ? 0x5AA2C4 : 0x3F80B2));
  });
  for (const Rect ripple : Shape{{4, 5, 3, 1}, {9, 11, 4, 1}}) tile.light(ripple, 0.25F);
}

void draw_pit(Pixels& tile, int mask) {
  tile.fill(tile.all(), rgb(0x0B0A10));
  if (!has_neighbour(mask, 0)) draw_courses(tile, 3, 2, rgb(0x4F453E), 7, 0.5F);
  if (!has_neighbour(mask, 0)) tile.light({0, 3, 16, 3}, -0.45F);
  for_each_tile(tile.all(), [&](Point p) {
    if (tile.depth(p, with_corners(mask)) == 0) tile.set(p, mixed(flagstone, outline, 0.4F));
  });
}

void draw_piece(Pixels& tile, std::string_view name, int variant) {
  const std::string_view family = name.substr(0, name.find('.'));
  const std::string_view rest = name.substr(std::min(name.size(), family.size() + 1));
  const auto mask = static_cast<int>(parse_whole(rest).value_or(all_around));
  if (family == piece::wall) return draw_wall(tile, mask, variant);
  if (family == piece::floor) return draw_floor(tile, flagstone, variant);
  if (family == piece::corridor) return draw_courses(tile, 4, 4, rgb(0x9C8E7A), 9 + variant, 0.13F);
  if (family == piece::face) return draw_face(tile, variant);
  if (family == piece::water) return draw_water(tile, mask);
  if (family == piece::pit) return draw_pit(tile, mask);
  if (family == "role") return draw_role_floor(tile, rest);
  family == "marker" || family == "sign" ? draw_sprite(tile, rest) : draw_door(tile, family, rest == "down");
}

}  // namespace

Image own_sheet() {
  const Tileset& set = own_tileset();
  Image sheet{set.columns * set.tile.x, set.rows * set.tile.y};
  sheet.pixels.resize(static_cast<std::size_t>(sheet.width) * sheet.height);
  for (const auto& [name, variants] : set.pieces) {
    for (int variant = 0; variant < std::ssize(variants); ++variant) {
      Pixels tile(sheet, tile_box(set, variants[variant].tile));
      draw_piece(tile, name, variant);
    }
  }
  return sheet;
}

}  // namespace warren
