#include "authoring/tiles/edits.hpp"

#include "authoring/tiles/sheet.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {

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
