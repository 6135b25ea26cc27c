// Warren's own tiles: stone, doors, water and pits.
#include <algorithm>
#include <array>
#include <map>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/sheets/pixels.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/blocks.hpp"

namespace warren {
namespace {

constexpr Color outline = rgb(0x14121C);
constexpr Color timber = rgb(0xA8652F);
constexpr Color iron = rgb(0x3A3D4C);

struct SheetLook {
  enum Build { dressed, timbered, natural };
  Build build;
  Color rock, masonry, face, flagstone, corridor, moss;
};

const SheetLook& look_named(std::string_view name) {
  // In the order of `own_looks`.
  static constexpr std::array<SheetLook, own_looks.size()> all{{
      {SheetLook::dressed, rgb(0x1F1D2B), rgb(0x666C88), rgb(0x484C66), rgb(0xB8A88E), rgb(0x9C8E7A),
       rgb(0x5E8A4A)},
      {SheetLook::dressed, rgb(0x0F1119), rgb(0x3C4558), rgb(0x283040), rgb(0x6A7486), rgb(0x565F70),
       rgb(0x4E7A78)},
      {SheetLook::natural, rgb(0x1A1C16), rgb(0x5C5F52), rgb(0x433C30), rgb(0x8C7A56), rgb(0x7C6A4A),
       rgb(0x5F8F42)},
      {SheetLook::timbered, rgb(0x2A1E1A), rgb(0x856650), rgb(0x6A4428), rgb(0xD2BC96), rgb(0xA07446),
       rgb(0x8A8A4A)},
  }};
  const auto found = std::ranges::find(own_looks, name);
  return all[found != own_looks.end() ? found - own_looks.begin() : 0];
}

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

/// Boulders that run on from tile to tile, with moss between some.
void draw_boulders(Pixels& tile, const SheetLook& look) {
  constexpr std::array<Point, 6> middles{{{2, 2}, {9, 1}, {14, 6}, {6, 7}, {2, 12}, {10, 12}}};
  const auto nearest = [&](Point p) {
    const auto distance = [&](Point middle) {
      const Point away{(p.x - middle.x + 24) % 16 - 8, (p.y - middle.y + 24) % 16 - 8};
      return away.x * away.x + away.y * away.y;
    };
    return std::ranges::min(middles, {}, distance);
  };
  for_each_tile(tile.all(), [&](Point p) {
    const Point own = nearest(p);
    const bool top = nearest(p - Point{0, 1}) != own;
    const bool joint = nearest(p + Point{0, 1}) != own || nearest(p + Point{1, 0}) != own;
    const bool mossy = own.x % 4 == 2 && !joint && (top || tile_dice(p, 3).below(3) == 0);
    tile.set(p, mossy ? mixed(look.masonry, look.moss, 0.65F) : look.masonry);
    tile.light(tile_rect(p), joint ? -0.38F : top ? 0.1F : grain(own, 1, 0.06F));
  });
}

/// Trodden earth, with pebbles and in some variants moss.
void draw_earth(Pixels& tile, Color color, Color moss, int variant) {
  tile.fill(tile.all(), color);
  Random dice = tile_dice({variant, 7});
  const auto somewhere = [&](int width) {
    const int x = dice.below(17 - width);
    return Rect{x, dice.below(15), width, 1};
  };
  for (int i = 0; i < 9; ++i) tile.light(somewhere(1 + i % 3), i % 3 == 0 ? 0.07F : -0.07F);
  const Rect pebble = somewhere(2);
  if (variant == 1) tile.light(pebble, 0.22F);
  if (variant == 1) tile.light(shifted(pebble, {0, 1}), -0.22F);
  if (variant < 2) return;
  const Point patch = corner(somewhere(1));
  for_each_tile(tile.all(), [&](Point p) {
    const Point away = p - clamped(patch, {4, 4, 8, 8});
    if (away.x * away.x + 2 * away.y * away.y < (variant - 1) * 7 + dice.below(9) - 4)
      tile.set(p, mixed(color, moss, dice.below(4) == 0 ? 0.75F : 0.45F));
  });
}

void draw_corridor(Pixels& tile, const SheetLook& look, int variant) {
  if (look.build == SheetLook::natural) return draw_earth(tile, look.corridor, look.moss, variant);
  if (look.build == SheetLook::dressed) return draw_courses(tile, 4, 4, look.corridor, 9 + variant, 0.13F);
  for (int row = 0; row < 4; ++row) {
    const int joint = (row * 7 + variant * 5) % 13 + 2;
    draw_slab(tile, {joint - 16, row * 4, 16, 4}, look.corridor, 0, 0.2F);
    draw_slab(tile, {joint, row * 4, 16, 4}, look.corridor, variant, 0.2F);
  }
}

void draw_wall(Pixels& tile, const SheetLook& look, int mask, int variant) {
  look.build == SheetLook::natural ? draw_boulders(tile, look)
                                   : draw_courses(tile, 4, 4, look.masonry, 1, 0.26F);
  for_each_tile(tile.all(), [&](Point p) {
    const int depth = tile.depth(p, mask);
    if (depth == 0) tile.set(p, outline);
    if (depth == 1) tile.light(tile_rect(p), 0.24F);
    if (depth > 8)
      tile.set(p, mixed(tile.at(p), look.rock, std::min(1.0F, static_cast<float>(depth - 8) * 0.22F)));
    if (depth > 12 && tile_dice(p, 5).below(23) == 0) tile.light(tile_rect(p), 0.03F);
  });
  for (const Rect pebble : variant > 0 ? Shape{{4, 5, 3, 2}, {9, 10, 2, 1}} : Shape())
    tile.light(pebble, 0.07F);
}

void draw_floor(Pixels& tile, const SheetLook& look, int variant) {
  const Color color = look.flagstone;
  if (look.build == SheetLook::natural) return draw_earth(tile, color, look.moss, variant);
  const std::array<Shape, 3> cuts{Shape{{0, 0, 16, 16}}, Shape{{0, 0, 16, 8}, {0, 8, 8, 8}, {8, 8, 8, 8}},
                                  Shape{{0, 0, 8, 16}, {8, 0, 8, 16}}};
  for (const Rect r : cuts[variant % 3]) draw_slab(tile, r, color, variant + 2, 0.13F);
  for_each_tile({1, 1, 14, 14}, [&](Point p) {
    if (tile_dice(p, 31 * variant).below(26) == 0) tile.light(tile_rect(p), -0.06F);
  });
  if (variant == 3) draw_crack(tile, {5, 2}, 10, 0.22F);
  for (const Rect moss :
       variant == 4 ? Shape{{5, 7, 5, 1}, {6, 8, 3, 1}, {7, 9, 1, 3}, {4, 6, 2, 1}} : Shape())
    tile.fill(moss, mixed(color, look.moss, 0.6F));
}

void draw_role_floor(Pixels& tile, const SheetLook& look, std::string_view role) {
  static const std::map<std::string_view, Color> tints{{"start", rgb(0x7FAF8A)}, {"boss", rgb(0xA8504C)},
                                                       {"exit", rgb(0x6FA6B0)},  {"treasure", rgb(0xD9B556)},
                                                       {"shop", rgb(0xB9824E)},  {"secret", rgb(0x8F7AB0)}};
  // The usual floor takes the most colour, and the others keep more of their own.
  const Color color = mixed(look.flagstone, tints.at(role), &look == &look_named("") ? 0.62F : 0.36F);
  if (look.build == SheetLook::natural) return draw_earth(tile, color, look.moss, 0);
  for_each_tile({0, 0, 2, 2}, [&](Point p) {
    draw_slab(tile, {p.x * 8, p.y * 8, 8, 8}, p.x == p.y ? color : mixed(color, outline, 0.08F), 0, 0.1F);
  });
}

void draw_face(Pixels& tile, const SheetLook& look, int variant) {
  if (look.build == SheetLook::dressed) draw_courses(tile, 3, 2, look.face, 3 + variant, 0.36F);
  // Panels of wood, or clefts in the rock.
  for (int x = 0, i = 0; look.build != SheetLook::dressed && x < 16; ++i) {
    const int width = look.build == SheetLook::timbered ? 4 : std::array{3, 5, 2, 6}[(i + variant) % 4];
    draw_slab(tile, {x, 0, width, 6}, look.face, 3 + variant, 0.36F);
    x += width;
  }
  const Color hanging = look.build == SheetLook::timbered ? rgb(0xA83C40) : mixed(look.face, look.moss, 0.5F);
  for (const Rect r : variant > 0 ? Shape{{9, 0, 2, 4}, {11, 0, 1, 2}} : Shape()) tile.fill(r, hanging);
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
void draw_door(Pixels& tile, const SheetLook& look, std::string_view kind, bool down) {
  if (kind == "secret") {
    draw_wall(tile, look, down ? 17 : 68, 0);
    return draw_crack(tile, {6, 3}, 9, 0.5F);
  }
  if (down) tile.transpose();
  if (kind == "door" || kind == "locked") draw_leaf(tile, kind == "locked");
  if (kind == "exit" || kind == piece::stairs_up) draw_stairs(tile, kind != "exit");
  if (kind == "open") draw_slab(tile, {0, 6, 16, 4}, mixed(look.flagstone, look.masonry, 0.3F), 0, 0.2F);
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

void draw_pit(Pixels& tile, const SheetLook& look, int mask) {
  tile.fill(tile.all(), rgb(0x0B0A10));
  if (!has_neighbour(mask, 0)) draw_courses(tile, 3, 2, rgb(0x4F453E), 7, 0.5F);
  if (!has_neighbour(mask, 0)) tile.light({0, 3, 16, 3}, -0.45F);
  for_each_tile(tile.all(), [&](Point p) {
    if (tile.depth(p, with_corners(mask)) == 0) tile.set(p, mixed(look.flagstone, outline, 0.4F));
  });
}

void draw_piece(Pixels& tile, const SheetLook& look, std::string_view name, int variant) {
  const std::string_view family = name.substr(0, name.find('.'));
  const std::string_view rest = name.substr(std::min(name.size(), family.size() + 1));
  const auto mask = static_cast<int>(parse_whole(rest).value_or(all_around));
  if (family == piece::wall) return draw_wall(tile, look, mask, variant);
  if (family == piece::floor) return draw_floor(tile, look, variant);
  if (family == piece::corridor) return draw_corridor(tile, look, variant);
  if (family == piece::face) return draw_face(tile, look, variant);
  if (family == piece::water) return draw_water(tile, mask);
  if (family == piece::pit) return draw_pit(tile, look, mask);
  if (family == "role") return draw_role_floor(tile, look, rest);
  family == "marker" || family == "sign" ? draw_sprite(tile, rest)
                                         : draw_door(tile, look, family, rest == "down");
}

}  // namespace

Image own_sheet(std::string_view look) {
  const Tileset& set = own_tileset();
  Image sheet{set.columns * set.tile.x, set.rows * set.tile.y};
  sheet.pixels.resize(static_cast<std::size_t>(sheet.width) * sheet.height);
  for (const auto& [name, variants] : set.pieces) {
    for (int variant = 0; variant < std::ssize(variants); ++variant) {
      const Block block = name.starts_with("marker.") ? block_named(name) : Block();
      const Rect first = tile_box(set, variants[variant].tile);
      Pixels tile(sheet, {first.x, first.y, first.w * block.size.x, first.h * block.size.y});
      marker_facts(block.kind).furniture || name == piece::obstacle
          ? draw_furniture_pixels(tile, block.kind, block.size, variant)
          : draw_piece(tile, look_named(look), name, variant);
    }
  }
  return sheet;
}

}  // namespace warren
