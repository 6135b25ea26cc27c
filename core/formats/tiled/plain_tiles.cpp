#include "core/formats/tiled/tileset.hpp"

#include <algorithm>
#include <cstdint>

#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/engines/art_level.hpp"
#include "core/formats/print/pen.hpp"
#include "core/geometry/shape.hpp"
#include "core/tiles/pieces.hpp"

namespace warren::tiled {
namespace {

constexpr int flat_tiles = static_cast<int>(Tile::earth);

/// One row of tiles, in the order of Tile.
Image flat_sheet(int size) {
  const Palette& palette = palettes()[0];
  std::vector<Badge> looks{{"", palette.wall}, {"", palette.floor}, {"", palette.corridor}};
  for (const DoorFacts& door : door_kinds) looks.push_back(usual_door_badge(door.kind));
  return image_of({size * flat_tiles, size}, [&](Pen& pen) {
    pen.within({}, size, [&] {
      for (int i = 0; i < flat_tiles; ++i) {
        const double edge = size >= 8 ? 1.0 / size : 0;
        pen.rect({1.0 * i, 0, 1, 1}).fill(mixed(looks[i].color, rgb(0), 0.1F));
        pen.rect({i + edge, edge, 1 - edge, 1 - edge}).fill(looks[i].color);
        pen.text({i + 0.5, 0.5}, looks[i].icon, {0.66, white, Face::icons});
      }
    });
  });
}

bool fills(Point size, const Source& sheet) {
  return (size.x - 2 * sheet.margin + sheet.spacing) % (sheet.tile.x + sheet.spacing) == 0 &&
         (size.y - 2 * sheet.margin + sheet.spacing) % (sheet.tile.y + sheet.spacing) == 0;
}

std::string misfit_warning(Point size, Source sheet) {
  std::string text = fmt::format(
      "{} is {} × {} pixels, which tiles of {} do not fill with a margin of {} and a spacing of {}. ",
      path_text(sheet.image.filename()), size.x, size.y, sheet.tile.x, sheet.margin, sheet.spacing);
  constexpr int widest_usual = 4;
  for (sheet.margin = 0; sheet.margin <= widest_usual; ++sheet.margin) {
    for (sheet.spacing = 0; sheet.spacing <= widest_usual; ++sheet.spacing) {
      if (fills(size, sheet))
        return text + fmt::format("They would with tile-margin {} and tile-spacing {}.", sheet.margin,
                                  sheet.spacing);
    }
  }
  return text + "Set tile-size, tile-margin or tile-spacing.";
}

/// The designer's PNG, or for an empty path Warren's flat colours.
MapTileset cut_into_tiles(const Path& file, Point tile, const ExportOptions& options, const Element& map,
                          const Path& folder, Output& output) {
  const Path image = file.empty() ? folder / fmt::format("warren-tiles-{}.png", tile.x) : file;
  MapTileset made{
      {.image = full_path(image), .name = path_text(image.stem()), .tile = tile, .own = file.empty()}};
  Source& sheet = made.source;
  const Source old = listed_in(map, sheet, full_path(folder));
  const bool given = !sheet.own && (options.tile_margin > 0 || options.tile_spacing > 0);
  sheet.margin = given ? options.tile_margin : old.margin;
  sheet.spacing = given ? options.tile_spacing : old.spacing;
  // A sheet of Warren's that is there already may have been painted over.
  if (std::error_code ignored; sheet.own && !std::filesystem::exists(image, ignored)) {
    output.files.push_back({image, png_bytes(flat_sheet(tile.x))});
    made.pixels = {flat_tiles * tile.x, tile.y};
  } else {
    made.pixels = png_size(image);
  }
  if (sheet.own) made.classes.assign(tile_names.begin(), tile_names.begin() + flat_tiles);
  const Point tiles = sheet.tiles_in(made.pixels);
  sheet.count =
      static_cast<int>(std::min<std::int64_t>(std::int64_t{tiles.x} * tiles.y, cell_transposed / 4));
  if (sheet.count == 0)
    fail("The tileset {} is smaller than one tile of {} pixels.", path_text(image.filename()), tile.x);
  if (!fills(made.pixels, sheet)) output.warnings.push_back(misfit_warning(made.pixels, sheet));
  return made;
}

}  // namespace

MapTileset plain_tileset(const ExportInput& input, const Element& map, Point tile, const Path& folder,
                         Output& output) {
  const ExportOptions& options = input.options;
  const Path file = options.tileset.empty() ? Path() : find_tileset(options.tileset, folder);
  MapTileset made = is_tiled_tileset(file) ? MapTileset{read_tileset(file)}
                                           : cut_into_tiles(file, tile, options, map, folder, output);
  const Source& source = made.source;
  const std::vector<int> ids = parse_tile_ids(options.tile_ids);
  const auto exists = [&](int id) {
    return id >= 0 && (source.count == 0 || id < source.count) &&
           (source.ids.empty() || std::ranges::count(source.ids, id) > 0);
  };
  const auto require = [&](Tile kind) {
    if (const int id = ids[static_cast<std::size_t>(kind)]; id >= 0 && !exists(id))
      fail("The tileset has {}, and {} cannot be tile {}. Set tile-ids{}.",
           counted(source.ids.empty() ? source.count : std::ssize(source.ids), "tile"),
           tile_names[static_cast<std::size_t>(kind)], id, source.file.empty() ? ", or tile-size" : "");
  };
  for_each_tile(input.tile_grid.box(), [&](Point p) { require(input.tile_grid[p]); });
  if (!input.layout.doors.empty()) require(Tile::corridor);
  // Engines take walls from the tiles' collision shapes. A tile that also stands for a way through gets none.
  for (const int id : ids) {
    if (exists(id)) made.solid[id] = {{0, 0, 2, 2}};
  }
  for (int kind = 0; kind < flat_tiles; ++kind) {
    if (is_hollow(static_cast<Tile>(kind)) && static_cast<Tile>(kind) != Tile::barred)
      made.solid.erase(ids[kind]);
  }
  return made;
}

TileLayers plain_layers(const ExportInput& input) {
  const std::vector<int> ids = parse_tile_ids(input.options.tile_ids);
  // The tile -1 leaves a cell empty. Without a piece of its own, a pit would be a hole in the floor.
  Tileset set{.earth_is_wall = false, .pieces = {{std::string(piece::pit), {{-1}}}}};
  for (std::size_t kind = 0; kind < ids.size(); ++kind) {
    for (const bool down : {false, true}) {
      const bool door = is_door(static_cast<Tile>(kind));
      set.pieces[door ? piece::door(tile_names[kind], down) : std::string(tile_names[kind])] = {{ids[kind]}};
    }
  }
  TileLayers tiles = unpainted_layers(input.layout, set);
  std::vector<Cell>& floor = tiles.layers[floor_layer].cells;
  // A game may take every floor tile for a place to walk, so none lies under a wall.
  std::size_t place = 0;
  for_each_tile(tiles.box, [&](Point p) {
    if (input.tile_grid[p] == Tile::wall) floor[place] = 0;
    ++place;
  });
  tiles.layers = {tiles.layers[floor_layer], tiles.layers[walls_layer], tiles.layers[doors_layer]};
  return tiles;
}

}  // namespace warren::tiled
