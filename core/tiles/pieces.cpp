#include "core/tiles/pieces.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/door_kinds.hpp"

namespace warren {
namespace {

constexpr int side_bits = 0x55;
constexpr int corner_bits = 0xAA;

/// The shape that a tile shows when it is drawn with flags.
int turned_shape(int shape, Cell flags) {
  int turned = 0;
  for (int place = 0; place < 8; ++place) {
    if (!has_neighbour(shape, place)) continue;
    Point to = mask_neighbours[place];
    if ((flags & cell_transposed) != 0) std::swap(to.x, to.y);
    if ((flags & cell_mirrored_x) != 0) to.x = -to.x;
    if ((flags & cell_mirrored_y) != 0) to.y = -to.y;
    turned |= 1 << (std::ranges::find(mask_neighbours, to) - mask_neighbours.begin());
  }
  return turned;
}

/// The least change first.
std::vector<Cell> allowed_flags(const Tileset& tileset) {
  constexpr Cell x = cell_mirrored_x;
  constexpr Cell y = cell_mirrored_y;
  constexpr Cell swap = cell_transposed;
  const bool quarters = tileset.turns && tileset.tile.x == tileset.tile.y;
  const bool mirrors = tileset.mirrors_x || tileset.mirrors_y;
  std::vector<Cell> all{0};
  if (tileset.mirrors_x || (mirrors && tileset.turns)) all.push_back(x);
  if (tileset.mirrors_y || (mirrors && tileset.turns)) all.push_back(y);
  if (tileset.turns || (tileset.mirrors_x && tileset.mirrors_y)) all.push_back(x | y);
  if (quarters) all.insert(all.end(), {swap | x, swap | y});
  if (quarters && mirrors) all.insert(all.end(), {swap, swap | x | y});
  return all;
}

/// A wrong side shows more than all the corners together.
int difference(int a, int b) {
  const auto wrong = static_cast<unsigned>(a ^ b);
  return 5 * std::popcount(wrong & side_bits) + std::popcount(wrong & corner_bits);
}

/// The piece for a wall that lies the other way stands in, turned if the tileset allows that.
Placed turned_door(const Tileset& tileset, std::string_view name, bool down) {
  if (const auto* own = find_piece(tileset, piece::door(name, down))) return {own, 0, true};
  const auto* other = find_piece(tileset, piece::door(name, !down));
  const bool turns = other != nullptr && tileset.turns && tileset.tile.x == tileset.tile.y;
  return {other, turns ? cell_transposed | cell_mirrored_x : 0, turns};
}

}  // namespace

std::vector<std::string_view> piece::doors() {
  std::vector<std::string_view> names(door_kind_names.begin(), door_kind_names.end());
  names.insert(std::ranges::find(names, name_of(DoorKind::exit)) + 1, stairs_up);
  return names;
}

std::string piece::door(std::string_view kind, bool down) {
  return fmt::format("{}.{}", kind, down ? "down" : "across");
}

std::string piece::role(std::string_view role) {
  return fmt::format("role.{}", role);
}

std::string piece::marker(std::string_view kind) {
  return kind == water || kind == pit ? std::string(kind) : fmt::format("marker.{}", kind);
}

std::string piece::shaped(std::string_view family, int mask, Matching matching) {
  const int shape = shape_of(mask, matching);
  return shape == shape_of(all_around, matching) ? std::string(family) : fmt::format("{}.{}", family, shape);
}

int shape_of(int mask, Matching matching) {
  if (matching != Matching::blob) return mask & (matching == Matching::edge ? side_bits : corner_bits);
  const int sides = mask & side_bits;
  return sides | (mask & sides << 1 & (sides >> 1 | sides << 7));
}

std::vector<int> shapes_of(Matching matching) {
  std::vector<int> shapes;
  for (int mask = 0; mask <= all_around; ++mask) {
    if (shape_of(mask, matching) == mask) shapes.push_back(mask);
  }
  return shapes;
}

Matching matching_of(const Tileset& tileset, std::string_view family) {
  if (family == piece::wall) return tileset.matching;
  if (family == piece::floor) return tileset.matching == Matching::blob ? Matching::blob : Matching::edge;
  // Banks may come from another terrain set than the walls, so their own numbers tell.
  const std::string prefix = fmt::format("{}.", family);
  std::int64_t bits = 0;
  for (const auto& [name, variants] : tileset.pieces) {
    if (name.starts_with(prefix)) bits |= parse_whole(name.substr(prefix.size())).value_or(0);
  }
  return (bits & corner_bits) == 0 ? Matching::edge
         : (bits & side_bits) == 0 ? Matching::corner
                                   : Matching::blob;
}

bool has_shapes(const Tileset& tileset, std::string_view family) {
  const Matching matching = matching_of(tileset, family);
  return std::ranges::any_of(shapes_of(matching), [&](int shape) {
    const std::string name = piece::shaped(family, shape, matching);
    return name != family && find_piece(tileset, name) != nullptr;
  });
}

const std::vector<TileVariant>* find_piece(const Tileset& tileset, std::string_view name) {
  const auto found = tileset.pieces.find(name);
  return found == tileset.pieces.end() || found->second.empty() ? nullptr : &found->second;
}

int chosen_variant(const std::vector<TileVariant>& variants, std::uint64_t dice) {
  std::uint64_t total = 0;
  for (const TileVariant variant : variants) total += variant.weight;
  auto chosen = variants.begin();
  for (auto left = static_cast<std::int64_t>(total > 0 ? dice % total : 0); total > 0; ++chosen) {
    left -= chosen->weight;
    if (left < 0) break;
  }
  return chosen->tile;
}

Placed shaped_piece(const Tileset& tileset, std::string_view family, int shape) {
  const Matching matching = matching_of(tileset, family);
  if (const auto* own = find_piece(tileset, piece::shaped(family, shape, matching))) return {own, 0, true};
  const std::vector<Cell> turns = allowed_flags(tileset);
  Placed best;
  std::pair<int, std::size_t> least;
  for (const int other : shapes_of(matching)) {
    const auto* variants = find_piece(tileset, piece::shaped(family, other, matching));
    for (std::size_t turn = 0; variants != nullptr && turn < turns.size(); ++turn) {
      const std::pair cost(difference(turned_shape(other, turns[turn]), shape), turn);
      if (best.variants != nullptr && cost >= least) continue;
      best = {variants, turns[turn], cost.first == 0};
      least = cost;
    }
  }
  return best;
}

Placed door_piece(const Tileset& tileset, const Door& door, bool down) {
  const DoorKind basic = basic_kind(door.kind);
  Placed found =
      turned_door(tileset, door.flight == Flight::up ? piece::stairs_up : name_of(door.kind), down);
  if (found.variants == nullptr) found = turned_door(tileset, name_of(basic), down);
  if (found.variants != nullptr || !needs_piece(door.kind)) return found;
  found = turned_door(tileset, name_of(DoorKind::door), down);
  return {found.variants, found.flags, false};
}

std::map<int, Shape> solid_tiles(const Tileset& tileset) {
  std::map<int, Shape> tiles;
  for (const int shape : shapes_of(tileset.matching)) {
    const auto* variants = find_piece(tileset, piece::shaped(piece::wall, shape, tileset.matching));
    Shape parts;
    for (int place = 1; place < 8; place += 2) {
      const Point toward = mask_neighbours[place];
      if (tileset.matching != Matching::corner || has_neighbour(shape, place))
        parts.push_back(tile_rect({(toward.x + 1) / 2, (toward.y + 1) / 2}));
    }
    if (variants == nullptr || parts.empty()) continue;
    for (const TileVariant variant : *variants) tiles[variant.tile] = normalized(parts);
  }
  return tiles;
}

}  // namespace warren
