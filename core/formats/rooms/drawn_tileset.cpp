// What a map's tilesets say of their tiles.
#include <algorithm>
#include <cmath>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/formats/rooms/drawn_map.hpp"
#include "core/formats/tiled/tileset.hpp"

namespace warren::rooms {
namespace {

/// In square pixels.
double area_of(const tiled::Element& shape) {
  const tiled::Figure figure = shape.figure();
  if (figure.kind != "polygon") return std::abs(shape.number("width") * shape.number("height"));
  double twice = 0;
  for (std::size_t i = 0; i < figure.corners.size(); ++i) {
    const auto [x, y] = figure.corners[i];
    const auto [next_x, next_y] = figure.corners[(i + 1) % figure.corners.size()];
    twice += x * next_y - next_x * y;
  }
  return std::abs(twice) / 2;
}

int cover_of(const tiled::Element& tile, Point pixels) {
  double area = 0;
  bool any = false;
  for (const tiled::ElementPtr& group : tile.children("objectgroup")) {
    for (const tiled::ElementPtr& shape : group->children("object")) {
      any = any || shape->figure().kind != "point";
      area += area_of(*shape);
    }
  }
  const double percent = 100 * area / std::max(1.0, 1.0 * pixels.x * pixels.y);
  if (!any) return 0;
  return percent < 100 ? std::max(1, static_cast<int>(percent)) : 100;
}

void read_tile_facts(DrawnTileset& tileset) {
  const Point pixels = tileset.element->pair("tilewidth", "tileheight");
  for (const tiled::ElementPtr& tile : tileset.element->children("tile")) {
    TileFacts facts{cover_of(*tile, pixels),
                    class_of(*tile),
                    tile->properties(),
                    tile->picture(),
                    {tile->whole("x"), tile->whole("y"), tile->whole("width"), tile->whole("height")}};
    if (says_solid(facts.properties) || same_word(facts.kind, "wall") || same_word(facts.kind, "solid"))
      facts.cover = 100;
    tileset.tiles[tile->whole("id")] = std::move(facts);
  }
}

}  // namespace

DrawnTileset drawn_tileset(const tiled::ElementPtr& entry, const Path& folder) {
  const auto first = static_cast<std::uint32_t>(std::max(1, entry->whole("firstgid")));
  const std::string source = entry->text("source");
  DrawnTileset tileset{.first = first, .name = source, .element = entry, .folder = folder};
  if (source.starts_with(":/") || source.starts_with("qrc:"))
    return {.first = first, .name = source, .trouble = "it is built into Tiled"};
  try {
    if (!source.empty()) {
      tileset.file = full_path(path_in(folder, source));
      tileset.folder = tileset.file.parent_path();
      tileset.element = tiled::parse_either(read_file(tileset.file));
      if (tileset.element->tag() != "tileset") fail("it is not a tileset of Tiled's");
    }
    tileset.name = tileset.element->text("name");
    read_tile_facts(tileset);
  } catch (const Error& error) {
    return {.first = first,
            .name = tileset.name,
            .trouble = std::string(tiled::as_clause(error)),
            .file = tileset.file};
  }
  return tileset;
}

}  // namespace warren::rooms
