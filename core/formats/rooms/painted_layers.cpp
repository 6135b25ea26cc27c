// A map's art, as a template keeps it.
#include <algorithm>
#include <cmath>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/rooms/contents.hpp"
#include "core/formats/tiled/tileset.hpp"
#include "core/geometry/shape.hpp"

namespace warren::rooms {
namespace {

/// The flag by which a hexagonal map turns a tile.
constexpr std::uint32_t hexagonal_turn = 0x10000000;

/// The sheet of a tileset with one image, or of one tile of a collection. Throws Error with a clause.
PaintSheet sheet_for(const DrawnTileset& tileset, std::uint32_t number) {
  if (!tileset.element) fail("{}", tileset.trouble);
  const tiled::Element& element = *tileset.element;
  tiled::Picture picture = element.picture();
  PaintSheet sheet{.name = whole_characters(tileset.name), .first = tileset.first};
  const bool collection = picture.source.empty();
  Rect part;
  if (collection) {
    const auto tile = tileset.tiles.find(static_cast<int>(number - tileset.first));
    if (tile == tileset.tiles.end() || tile->second.picture.source.empty())
      fail("it has no image for a tile");
    picture = tile->second.picture;
    part = tile->second.part;
  }
  const Path image = full_path(path_in(tileset.folder, picture.source));
  const Point pixels = png_size(image);
  if (std::max(pixels.x, pixels.y) > limits::sheet_side)
    fail("its image is {} × {} pixels, and the limit is {} a side", pixels.x, pixels.y, limits::sheet_side);
  if (!part.empty() && part != Rect{0, 0, pixels.x, pixels.y})
    fail("one of its tiles is only a part of an image");
  sheet.image = path_text(image);
  sheet.transparent = whole_characters(picture.transparent);
  if (collection)
    return {path_text(image.stem()), sheet.image, "", sheet.transparent, pixels, 0, 0, 1, 1, number};
  sheet.source = path_text(tileset.file);
  sheet.tile = element.pair("tilewidth", "tileheight");
  sheet.margin = std::clamp(element.whole("margin"), 0, limits::tile_side);
  sheet.spacing = std::clamp(element.whole("spacing"), 0, limits::tile_side);
  const tiled::Source cut{.tile = sheet.tile, .margin = sheet.margin, .spacing = sheet.spacing};
  const Point tiles = Rect{1, 1, pixels.x, pixels.y}.contains(sheet.tile) ? cut.tiles_in(pixels) : Point{};
  if (tiles.x == 0 || tiles.y == 0) fail("its image does not hold one whole tile");
  sheet.columns = tiles.x;
  sheet.count = tiles.x * tiles.y;
  return sheet;
}

/// Collects the sheets that a painting uses.
class SheetFinder {
 public:
  explicit SheetFinder(DrawnMap& map) : map_(map) {}

  /// Whether a cell can be drawn. If not, the map gets a note.
  bool can_draw(std::uint32_t cell) {
    const auto [known, is_new] = drawable_.emplace(tile_number(cell), false);
    if (is_new) known->second = find(known->first);
    return known->second;
  }

  std::map<std::uint32_t, PaintSheet> sheets;  ///< by `first`

 private:
  bool find(std::uint32_t number) {
    const DrawnTileset* tileset = map_.tileset_of(number);
    if (tileset == nullptr) {
      map_.note("Some of its tiles are in no tileset, and are not drawn.");
      return false;
    }
    try {
      const bool known = sheets.contains(tileset->first) && !tileset->element->picture().source.empty();
      const PaintSheet sheet = known ? sheets.at(tileset->first) : sheet_for(*tileset, number);
      sheets.emplace(sheet.first, sheet);
      if (const auto offset = tileset->element->only_child("tileoffset");
          offset && offset->pair("x", "y") != Point{})
        map_.note(fmt::format("The tileset {} is drawn without its offset.", in_quotes(tileset->name)));
      if (std::cmp_less(number - sheet.first, sheet.count)) return true;
      map_.note(fmt::format("Some tiles lie beyond the image of the tileset {}, and are not drawn.",
                            in_quotes(tileset->name)));
    } catch (const Error& error) {
      map_.note(fmt::format("The tiles of the tileset {} are not drawn: {}.", in_quotes(tileset->name),
                            tiled::as_clause(error)));
    }
    return false;
  }

  DrawnMap& map_;
  std::map<std::uint32_t, bool> drawable_;
};

/// Takes off the rows and columns far from `around` in which each layer has one tile throughout. A backdrop
/// that fills the map would keep other rooms away.
Rect without_backdrop(Rect box, Rect around, const std::vector<const DrawnLayer*>& layers) {
  constexpr int kept_margin = 5;
  const auto is_backdrop = [&](Rect strip) {
    return !overlap(strip, inflated(around, kept_margin)) &&
           std::ranges::all_of(layers, [&](const DrawnLayer* layer) {
             return all_tiles(strip,
                              [&](Point at) { return layer->cells[at] == layer->cells[corner(strip)]; });
           });
  };
  for (int side = 0; side < 4; ++side) {
    while (is_backdrop(edge(box, side))) box = intersection(box, shifted(box, directions[opposite(side)]));
  }
  return box;
}

}  // namespace

Painting painting_of(DrawnMap& map, Rect around) {
  Painting painting{.box = around, .tile = map.tile};
  SheetFinder finder(map);
  std::vector<const DrawnLayer*> showing;
  for (const DrawnLayer& layer : map.layers) {
    Rect drawn;
    for_each_tile(layer.visible && layer.opacity > 0 ? layer.cells.box() : Rect{}, [&](Point at) {
      if (layer.cells[at] != 0 && finder.can_draw(layer.cells[at])) drawn = enclosing(drawn, tile_rect(at));
    });
    if (!drawn.empty()) showing.push_back(&layer);
    painting.box = enclosing(painting.box, drawn);
  }
  painting.box = without_backdrop(painting.box, around, showing);
  for (const DrawnLayer* layer : showing) {
    PaintedLayer painted{
        whole_characters(layer->name), {}, static_cast<int>(std::lround(100 * layer->opacity))};
    for_each_tile(painting.box, [&](Point at) {
      const auto cell = static_cast<std::uint32_t>(layer->cells[at]);
      painted.cells.push_back(cell != 0 && finder.can_draw(cell) ? cell & ~hexagonal_turn : 0);
    });
    painting.layers.push_back(std::move(painted));
  }
  for (const auto& [first, sheet] : finder.sheets) painting.sheets.push_back(sheet);
  return painting;
}

}  // namespace warren::rooms
