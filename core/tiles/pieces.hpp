// The names of a tileset's pieces, and the shapes that walls come in.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/door_kinds.hpp"
#include "warren/tiles.hpp"

namespace warren {

namespace piece {
inline constexpr std::string_view wall = "wall";
inline constexpr std::string_view floor = "floor";
inline constexpr std::string_view corridor = "corridor";
inline constexpr std::string_view earth = "earth";
inline constexpr std::string_view face = "face";
inline constexpr std::string_view water = "water";
inline constexpr std::string_view pit = "pit";
inline constexpr std::string_view stairs_up = "exit_up";
/// Stands in for a marker that blocks the way and has no piece.
inline constexpr std::string_view obstacle = "marker.obstacle";
/// The kinds of door, and the stairs by which a player arrives.
std::vector<std::string_view> doors();

/// What exports draw over a secret door, a one-way door, and one that is both. The arrows point north.
inline constexpr std::string_view secret_sign = "sign.secret";
inline constexpr std::string_view one_way_sign = "sign.one_way";
inline constexpr std::string_view secret_one_way_sign = "sign.secret_one_way";
inline constexpr std::array<std::string_view, 3> signs{secret_sign, one_way_sign, secret_one_way_sign};

/// `down`: in a wall that runs from north to south.
std::string door(std::string_view kind, bool down);
std::string role(std::string_view role);
std::string marker(std::string_view kind);
/// `wall.17`; for the shape with the same on all sides, just `wall`.
std::string shaped(std::string_view family, int mask, Matching matching);
}  // namespace piece

/// The places of Warren's layers in `TileLayers`, after any painted ones.
enum TileLayerPlace { floor_layer, terrain_layer, faces_layer, walls_layer, doors_layer, things_layer };
inline constexpr std::array<std::string_view, 6> tile_layer_names{"Floor", "Terrain", "Faces",
                                                                  "Walls", "Doors",   "Things"};
/// How many layers of painted rooms lie below Warren's.
std::size_t painted_layer_count(const TileLayers& tiles);
template <class Layers>
auto& own_layer_of(Layers& tiles, TileLayerPlace place) {
  return tiles.layers[painted_layer_count(tiles) + place];
}
/// As `tile_layers`, with every room in the tileset's tiles.
TileLayers unpainted_layers(const Layout& layout, const Tileset& tileset);

inline constexpr std::array<std::string_view, 3> matching_names{"blob", "edge", "corner"};

/// A mask has a bit for each neighbour that is of the tile's own kind: 1 for north, and on clockwise.
inline constexpr std::array<Point, 8> mask_neighbours{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
inline constexpr int all_around = 255;

constexpr bool has_neighbour(int mask, int place) {
  return (mask >> place % 8 & 1) != 0;
}
/// Without the bits that make no difference. In a blob set, a corner counts only between two sides.
int shape_of(int mask, Matching matching);
/// The shapes that a complete set has, in order.
std::vector<int> shapes_of(Matching matching);
/// How the pieces of `wall`, `floor`, `water` or `pit` go together.
Matching matching_of(const Tileset& tileset, std::string_view family);
/// Whether the tileset has more than the plain piece of a family.
bool has_shapes(const Tileset& tileset, std::string_view family);
inline bool has_walls(const Tileset& tileset) {
  return tileset.pieces.contains(piece::wall) || has_shapes(tileset, piece::wall);
}

/// The values of `Tileset::look`.
inline constexpr std::array<std::string_view, 4> own_looks{"", "crypt", "grove", "keep"};
/// Warren's own tileset in one of them.
Tileset own_tileset_in(std::string_view look);
/// A saved choice of Warren's own art, with the rows that the art has gained since.
Tileset with_new_own_pieces(Tileset tileset);

/// The tile of one variant, by their weights.
int chosen_variant(const std::vector<TileVariant>& variants, std::uint64_t dice);

/// Null if the tileset lacks the piece.
const std::vector<TileVariant>* find_piece(const Tileset& tileset, std::string_view name);

/// A piece, turned by the flags of a Cell.
struct Placed {
  const std::vector<TileVariant>* variants = nullptr;
  Cell flags = 0;
  bool exact = false;  ///< otherwise it is only the nearest that the set has
};
Placed shaped_piece(const Tileset& tileset, std::string_view family, int shape);
/// Whether a door needs a piece to be seen. The other kinds show well enough as wall or as floor.
constexpr bool needs_piece(DoorKind kind) {
  return !hides(kind) && !is_sealed(kind) && basic_kind(kind) != DoorKind::open;
}
Placed door_piece(const Tileset& tileset, const Door& door, bool down);

/// For each tile that stands for a wall, the parts of it that are solid, in halves of a tile.
std::map<int, Shape> solid_tiles(const Tileset& tileset);

}  // namespace warren
