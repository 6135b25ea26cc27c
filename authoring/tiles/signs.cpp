#include "authoring/tiles/signs.hpp"

#include <algorithm>
#include <array>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

/// 0 for a door that gets none.
Cell sign_for(const Layout& layout, const Door& door, const Tileset& tileset) {
  const bool secret = hides(door.kind);
  const bool one_way = door.one_way && is_passage(door);
  if (!secret && !one_way) return 0;
  const std::string_view name = !one_way ? piece::secret_sign
                                : secret ? piece::secret_one_way_sign
                                         : piece::one_way_sign;
  const auto* variants = find_piece(tileset, name);
  // A saved choice of Warren's art may list fewer pieces than the art has.
  if (variants == nullptr && tileset.image.empty()) variants = find_piece(own_tileset(), name);
  constexpr std::array<Cell, 4> toward_side{0, cell_transposed | cell_mirrored_x, cell_mirrored_y,
                                            cell_transposed};
  const Cell turn = one_way ? toward_side[side_of(layout, door)] : 0;
  if (variants == nullptr || ((turn & cell_transposed) != 0 && tileset.tile.x != tileset.tile.y)) return 0;
  return static_cast<Cell>(variants->front().tile + 1) | turn;
}

}  // namespace

void add_signs(TileLayers& tiles, const Layout& layout, const Tileset& tileset) {
  const Rect box = tiles.box;
  TileLayer signs{signs_layer_name, std::vector<Cell>(tiles.solid.size())};
  for (const Door& door : layout.doors) {
    const Cell sign = sign_for(layout, door, tileset);
    if (sign == 0) continue;
    for_each_tile(intersection(door_tiles(layout, door), box), [&](Point p) {
      signs.cells[static_cast<std::size_t>(p.y - box.y) * box.w + p.x - box.x] = sign;
    });
  }
  if (std::ranges::any_of(signs.cells, [](Cell cell) { return cell != 0; }))
    tiles.layers.push_back(std::move(signs));
}

}  // namespace warren
