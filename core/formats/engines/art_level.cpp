#include "core/formats/engines/art_level.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/floors/stairs.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/print/pen.hpp"
#include "core/formats/tiled/tileset.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/sheets/find_order.hpp"
#include "core/sheets/pixels.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

/// The tileset that the options name, and what the designer should know about how it was read.
struct Described {
  std::optional<Tileset> tileset;  ///< nothing if the map is to have plain tiles
  std::string warning;
};

/// A Tiled map can do with a tileset that says nothing of its walls, by taking its tiles in the order of
/// their ids.
bool may_be_plain(const ExportOptions& options) {
  return (options.format == Format::tmj || options.format == Format::tmx) && options.tiles.empty();
}

Described taken_by_ids(const ExportOptions& options) {
  return {std::nullopt, fmt::format("{} does not show which tiles are walls, so the map has plain tiles: 0 "
                                    "for wall, 1 for floor and so on. --tile-ids chooses others.",
                                    options.tileset)};
}

Described described_by_terrains(const ExportOptions& options, const Path& file) {
  if (!options.sheet_order.empty())
    fail("sheet-order is for a PNG. {} has terrains instead.", options.tileset);
  const bool names_terrain = !options.wall_terrain.empty() || !options.floor_terrain.empty();
  const bool ids_will_do = may_be_plain(options) && !names_terrain && terrains_in(file).empty();
  if (ids_will_do && tiled::read_tileset(file).image.empty()) return taken_by_ids(options);
  const Tileset tileset = import_tiled(file, options.wall_terrain, options.floor_terrain);
  if (ids_will_do && !has_walls(tileset)) return taken_by_ids(options);
  if (names_terrain || tileset.wall_terrain.empty()) return {tileset};
  return {tileset,
          fmt::format(
              "{} was taken for the wall and {} for the floor. --wall-terrain and --floor-terrain choose.",
              in_quotes(tileset.wall_terrain), in_quotes(tileset.floor_terrain))};
}

Described described_by_pixels(const ExportOptions& options, const Path& file) {
  if (!options.wall_terrain.empty() || !options.floor_terrain.empty())
    fail("{} is a plain sheet, with no terrains. Give --sheet-order.", options.tileset);
  Tileset sheet =
      import_sheet(file, {options.tile_size, options.tile_size}, options.tile_margin, options.tile_spacing);
  if (has_walls(sheet) && (options.sheet_order.empty() || options.sheet_order == sheet.order)) return {sheet};
  const Image image = load_png(file);
  if (!options.sheet_order.empty()) {
    const std::string drawn = std::exchange(sheet.order, "");
    sheet.pieces.clear();
    sheet = with_order_as_drawn(sheet, order_named(options.sheet_order), image);
    if (drawn.empty() || walls_agree(sheet, image)) return {sheet};
    return {sheet, fmt::format(
                       "{} looks like {}, and not like {}. Without --sheet-order, Warren follows its pixels.",
                       options.tileset, drawn, sheet.order)};
  }
  if (may_be_plain(options) && !has_size_of_an_order(sheet)) return taken_by_ids(options);
  const auto names = transformed(orders_that_fit(sheet, image), &Tileset::order);
  fail(
      "The pixels of {} do not tell how it has its walls. Give --sheet-order{}. With tiles of {} pixels, {}.",
      options.tileset, may_be_plain(options) ? ", or --tiles plain" : "", sheet.tile.x,
      names.empty() ? "no order fits, so give --tile-size too" : "it has room for " + joined(names));
}

Described described_tileset(const ExportOptions& options, const Path& folder) {
  const bool asks_for_pieces =
      !options.wall_terrain.empty() || !options.floor_terrain.empty() || !options.sheet_order.empty();
  if (asks_for_pieces && options.tileset.empty()) fail("Terrains and a sheet's order need --tileset.");
  if (!options.tile_ids.empty() || options.tiles == "plain") {
    if (asks_for_pieces || options.tiles == "art")
      fail("Plain tiles and tile-ids do not go with a tileset's terrains or pieces.");
    return {};
  }
  if (options.tileset.empty()) return {};
  const Path file = find_tileset(options.tileset, folder);
  return is_tiled_tileset(file) ? described_by_terrains(options, file) : described_by_pixels(options, file);
}

Art scaled_own_art(const Art& own, Point tile) {
  const int size = std::max(tile.x, tile.y);
  const int columns = own.tileset.columns;
  const int most = limits::sheet_side / std::max(columns, own.tileset.rows);
  if (size > most)
    fail("Warren's art has tiles of up to {} pixels, not {}. Plain tiles can be larger.", most, size);
  std::vector<Cell> every_tile(static_cast<std::size_t>(columns) * own.tileset.rows);
  std::iota(every_tile.begin(), every_tile.end(), 1);
  Art scaled{own.tileset, std::make_shared<const Image>(TilePainter(own, tile).paint_all(
                              {{0, 0, columns, own.tileset.rows}, {{"", every_tile}}}))};
  scaled.tileset.tile = tile;
  return scaled;
}

/// The size of a tile in the export PNG in tiles.
Point pixels_a_cell(const ArtLevel& level, int asked) {
  const Point own = level.art.tileset.tile;
  const Rect box = level.tiles.box;
  const int wide = pixels_a_tile(asked, own.x, {box.w + 1, (box.h + 1) * own.y / own.x + 1});
  return {wide, std::max(1, wide * own.y / own.x)};
}

/// 0 for a door that gets none.
Cell sign_for(const Layout& layout, const Door& door, const Tileset& tileset) {
  const bool secret = is_secret(door);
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

/// Adds a top layer that marks secret and one-way doors, if the level has such a door and the tileset its
/// sign. The layer is apart from the others so that a game can leave it out.
void add_signs(TileLayers& tiles, const Layout& layout, const Tileset& tileset) {
  const Rect box = tiles.box;
  TileLayer signs{"Signs", std::vector<Cell>(tiles.solid.size())};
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

}  // namespace

Path find_tileset(const std::string& given, const Path& export_folder) {
  std::error_code ignored;
  Path file = path_from_utf8(given);
  if (!std::filesystem::exists(file, ignored)) file = path_in(export_folder, given);
  if (!std::filesystem::is_regular_file(file, ignored)) fail("There is no tileset {}.", given);
  return full_path(file);
}

std::string adopt_tileset(Project& project, ExportOptions& options, const Path& export_folder) {
  const Described described = described_tileset(options, export_folder);
  if (!described.tileset) return described.warning;
  for (int floor = 0; floor < project.size(); ++floor)
    change_floor(project, floor, [&](Layout& layout) { layout.tileset = described.tileset; });
  if (described.tileset->source.empty()) options.tile_size = 0;
  options.tileset.clear();
  return described.warning;
}

bool uses_art(const ExportInput& input) {
  const ExportOptions& options = input.options;
  if (options.format != Format::tmj && options.format != Format::tmx)
    return options.format == Format::art || options.format == Format::tscn;
  return options.tiles == "art" ||
         (options.tiles.empty() && options.tileset.empty() && options.tile_ids.empty());
}

Art usable_art(const ExportInput& input) try {
  Art art = load_art(tileset_of(input.layout));
  if (!has_walls(art.tileset)) fail("The tileset has no tile for walls. Choose one in the Tiles panel.");
  return art;
} catch (const Error& error) {
  throw prefixed(input.floor > 0 ? fmt::format("Floor {} cannot be exported. ", input.floor) : "", error);
}

void fit_to_paintings(Art& art, const TileLayers& tiles) {
  if (tiles.tile != art.tileset.tile) art = scaled_own_art(art, tiles.tile);
  for (const PaintSheet& sheet : tiles.sheets) art.painted[sheet.image] = load_painted_sheet(sheet);
}

std::vector<std::string> painting_warnings(const TileLayers& tiles) {
  if (tiles.left_out.empty()) return {};
  return {left_out_text(tiles)};
}

ArtLevel::ArtLevel(const ExportInput& input, int map_tile)
    : art(usable_art(input)), tiles(tile_layers(input.drawn, art.tileset)), floor(input.floor) {
  const int asked = input.options.tile_size;
  fit_to_paintings(art, tiles);
  if (const int size = asked > 0 ? asked : map_tile;
      size > 0 && tiles.sheets.empty() && art.tileset.image.empty() && input.options.format != Format::art)
    art = scaled_own_art(art, {size, size});
  if (input.options.format != Format::art && asked > 0 && Point{asked, asked} != art.tileset.tile)
    fail("The {} tiles of {} × {} pixels, so tile-size cannot be {}.",
         tiles.sheets.empty() ? "tileset has" : "painted rooms have", art.tileset.tile.x, art.tileset.tile.y,
         asked);
  if (!input.options.player) add_signs(tiles, input.layout, art.tileset);
}

std::vector<std::string> warnings_of(const Lacking& lacking) {
  std::vector<std::string> warnings;
  for (const auto& [tileset, pieces] : lacking)
    warnings.push_back(fmt::format("{} lacks {}", tileset, lacking_text(pieces)));
  return warnings;
}

Lacking ArtLevel::lacking() const {
  if (tiles.lacking.empty()) return {};
  return {{floor == 0               ? "The tileset"
           : art.tileset.floors_own ? fmt::format("Floor {}'s tileset", floor)
                                    : "The floors' shared tileset",
           tiles.lacking}};
}

int ArtLevel::solid_tile() const {
  return shaped_piece(art.tileset, piece::wall, shape_of(all_around, art.tileset.matching))
      .variants->front()
      .tile;
}

void add_own_sheet(Output& output, const Art& art, const Path& folder) {
  const Path file = folder / own_sheet_name(art.tileset);
  Image sheet = *art.sheet;
  if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
    const Image old = load_png(file);
    if (old.width != sheet.width)
      fail(
          "{} is {} pixels wide, and this export needs {}. Open it as a tileset, or remove it to get "
          "Warren's.",
          path_text(file), old.width, sheet.width);
    if (old.height >= sheet.height) return;
    std::ranges::copy(old.pixels, sheet.pixels.begin());
  }
  output.files.push_back({file, png_bytes(sheet)});
}

Output art_picture(const ExportInput& input, const Path& path) {
  reach_step(input.progress, "tiles");
  const ArtLevel level(input);
  const Image image =
      TilePainter(level.art, pixels_a_cell(level, input.options.tile_size)).paint_all(level.tiles);
  reach_step(input.progress, "finishing");
  return {.files = {{path, png_bytes(image)}},
          .warnings = painting_warnings(level.tiles),
          .lacking = level.lacking()};
}

Preview art_preview(const ExportInput& input, Point size) {
  const ArtLevel level(input);
  const Rect box = level.tiles.box;
  const Point own = level.art.tileset.tile;
  const double scale = std::min({1.0 * size.x / (box.w * own.x), 1.0 * size.y / (box.h * own.y), 2.0});
  const Point tile{std::max(1, static_cast<int>(own.x * scale)),
                   std::max(1, static_cast<int>(own.y * scale))};
  Preview preview{
      TilePainter(level.art, tile).paint(level.tiles, box), "",
      std::string(trimmed(joined(warnings_of(level.lacking()), " ") + ' ' + left_out_text(level.tiles)))};
  if (input.options.format == Format::art) {
    const Rect all = all_pixels(level.tiles, pixels_a_cell(level, input.options.tile_size));
    preview.caption = fmt::format("{} × {} pixels", all.w, all.h);
    return preview;
  }
  const std::optional<Point> spawn = spawn_point(input.layout);
  if (spawn) {
    const Point at = *spawn - corner(box);
    const Rect dot = tile_rect(middle({at.x * tile.x, at.y * tile.y, tile.x, tile.y}));
    Pixels pixels(preview.image, {0, 0, preview.image.width, preview.image.height});
    pixels.fill(inflated(dot, 5), black);
    pixels.fill(inflated(dot, 4), white);
    pixels.fill(inflated(dot, 2), rgb(0xFF2E9A));
  }
  preview.caption = fmt::format(
      "{} × {} tiles; {}, {}; {}", box.w, box.h, counted(std::ssize(input.layout.doors), "door"),
      counted(std::ssize(input.layout.markers), "marker"), spawn ? "spawn point in pink" : "no spawn point");
  return preview;
}

}  // namespace warren
