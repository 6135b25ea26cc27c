// Which tile of Warren's own sheet is what. Saved levels and games rely on these numbers, so a new piece
// takes a free number below 144, or goes at the end of `furniture_blocks`. `core/sheets` draws them.
#include <algorithm>
#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/tiles/blocks.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

/// The blocks of furniture. A name that is repeated gets a variant. New ones go at the end.
constexpr std::string_view furniture_blocks =
    "circle.5x5 brazier.3x3 cage.3x3 campfire.3x3 cauldron.3x3 circle.3x3 crystal.3x3 fountain.3x3 "
    "gold.3x3 mushroom.3x3 statue.3x3 throne.3x3 tree.3x3 well.3x3 rug.3x3 table.3x3 sarcophagus.2x3 "
    "tomb.2x3 rug.1x3 table.1x3 brazier.2x2 cage.2x2 campfire.2x2 cauldron.2x2 circle.2x2 crystal.2x2 "
    "fountain.2x2 gold.2x2 mushroom.2x2 statue.2x2 throne.2x2 tree.2x2 well.2x2 bed.2x2 column.2x2 "
    "stalagmite.2x2 bed.1x2 bedroll.1x2 coffin.1x2 sarcophagus.1x2 tomb.1x2 altar.3x1 bench.3x1 "
    "bookshelf.3x1 bridge.3x1 counter.3x1 desk.3x1 forge.3x1 hearth.3x1 rack.3x1 rug.3x1 shelves.3x1 "
    "table.3x1 altar.2x1 anvil.2x1 desk.2x1 forge.2x1 hearth.2x1 lectern.2x1 statue.2x1 throne.2x1 anvil "
    "armour bed bedroll bench bones bookshelf bridge cage campfire candles cauldron chains chair circle "
    "cobweb column counter crystal desk dummy forge fountain gold hearth lectern mushroom rack rug sacks "
    "sarcophagus shelves stalagmite straw throne tomb tree urn obstacle bones bones mushroom mushroom "
    "crystal stalagmite rubble straw ";

/// Puts each block in the first free place below the rows that the sheet has so far.
void add_furniture(Tileset& set) {
  Grid taken;
  int first_free = set.rows * set.columns;
  const auto place_of = [&](int tile) { return Point{tile % set.columns, tile / set.columns}; };
  for (std::string_view rest = furniture_blocks; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
    const std::string name = piece::marker(rest.substr(0, rest.find(' ')));
    const Point size = block_named(name).size;
    const auto block_at = [&](int tile) { return Rect{place_of(tile).x, place_of(tile).y, size.x, size.y}; };
    while (taken[place_of(first_free)] != 0) ++first_free;
    int tile = first_free;
    while (!all_tiles(block_at(tile), [&](Point p) { return p.x < set.columns && taken[p] == 0; })) ++tile;
    taken.fill(block_at(tile), 1);
    set.pieces[name].push_back({tile});
    set.rows = std::max(set.rows, block_at(tile).bottom());
  }
}

Tileset make_own_tileset() {
  Tileset set{.columns = 16, .turns = true};
  int next = 0;
  const auto add = [&](std::string_view name, std::initializer_list<int> weights = {100}) {
    for (const int weight : weights) set.pieces[std::string(name)].push_back({next++, weight});
    set.rows = std::max(set.rows, (next + set.columns - 1) / set.columns);
  };
  const auto add_shapes = [&](std::string_view family) {
    const Matching matching = matching_of(set, family);
    for (const int shape : shapes_of(matching)) add(piece::shaped(family, shape, matching));
  };
  const auto add_door = [&](std::string_view name, int first) {
    next = first;
    for (const bool down : {false, true}) add(piece::door(name, down));
  };
  add_shapes(piece::wall);
  add(piece::wall, {8});
  add(piece::floor, {100, 100, 100, 12, 8});
  add(piece::corridor, {100, 100, 30});
  add(piece::face, {100, 25});
  for (const std::string_view role : role::built_in) add(piece::role(role));
  for (const DoorFacts& door : door_kinds) {
    if (door.own_tile > 0) add_door(door.name, door.own_tile);
  }
  add_door(piece::stairs_up, 74);
  next = 80;
  add_shapes(piece::water);
  add_shapes(piece::pit);
  for (const MarkerFacts& marker : built_in_markers) {
    next = marker.own_tile;
    if (next > 0) add(piece::marker(marker.name));
  }
  next = 128;
  for (const std::string_view sign : piece::signs) add(sign);
  add_furniture(set);
  return set;
}

}  // namespace

const Tileset& own_tileset() {
  static const Tileset set = make_own_tileset();
  return set;
}

Tileset own_tileset_in(std::string_view look) {
  Tileset set = own_tileset();
  set.look = look;
  return set;
}

Tileset with_new_own_pieces(Tileset tileset) {
  const Tileset& own = own_tileset();
  if (!tileset.image.empty() || tileset.columns != own.columns || tileset.rows >= own.rows) return tileset;
  for (const auto& [name, variants] : own.pieces) {
    for (const TileVariant variant : variants) {
      if (variant.tile >= tileset.rows * own.columns) tileset.pieces[name].push_back(variant);
    }
  }
  tileset.rows = own.rows;
  tileset.turns = own.turns;
  return tileset;
}

}  // namespace warren
