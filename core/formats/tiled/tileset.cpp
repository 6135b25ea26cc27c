#include "core/formats/tiled/tileset.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/floors/tilesets.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/engines/art_level.hpp"
#include "core/formats/tiled/old_map.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/painted_rooms.hpp"
#include "core/tiles/pieces.hpp"

namespace warren::tiled {
namespace {

/// Gids that are left to a tileset whose file cannot be read.
constexpr int ample = 65'536;

Source describe(const ElementPtr& element, const Path& folder) {
  Source tileset{.name = element->text("name"),
                 .tile = element->pair("tilewidth", "tileheight"),
                 .margin = element->whole("margin"),
                 .spacing = element->whole("spacing"),
                 .count = element->whole("tilecount"),
                 .element = element};
  if (const std::string image = element->picture().source; !image.empty()) {
    tileset.image = full_path(path_in(folder, image));
    return tileset;
  }
  for (const ElementPtr& tile : element->children("tile")) {
    tileset.ids.push_back(tile->whole("id"));
    tileset.count = std::max(tileset.count, tileset.ids.back() + 1);
  }
  return tileset;
}

/// The tileset that an entry of a map holds or refers to.
Source listed(const ElementPtr& entry, const Path& folder) {
  if (!entry->find("source")) return describe(entry, folder);
  const Path file = full_path(path_in(folder, entry->text("source")));
  try {
    return read_tileset(file);
  } catch (const Error&) {
    return {.file = file};
  }
}

/// A tileset is still the same when it has been moved from the map to a file, or the other way.
bool is_same(const Source& old, const Source& wanted) {
  if (wanted.own) return old.image.filename() == wanted.image.filename() || old.name == wanted.name;
  if (!old.file.empty() && !wanted.file.empty()) return same_file(old.file, wanted.file);
  if (wanted.image.empty()) return old.image.empty() && old.name == wanted.name;
  return same_file(old.image, wanted.image) && old.tile == wanted.tile;
}

/// Writes the measures of a sheet into its entry in the map.
void describe_sheet(Element& entry, const MapTileset& wanted, const Path& folder) {
  const Source& sheet = wanted.source;
  if (!entry.find("name")) entry.set("name", sheet.name);
  entry.set_pair("tilewidth", "tileheight", sheet.tile);
  entry.set_number("margin", sheet.margin);
  entry.set_number("spacing", sheet.spacing);
  entry.set_number("tilecount", sheet.count);
  entry.set_number("columns", sheet.tiles_in(wanted.pixels).x);
  const std::string source = entry.picture().source;
  entry.set_picture(
      {source.empty() ? path_from(folder, sheet.image) : source, wanted.pixels, wanted.transparent});
}

ElementPtr tile_entry(Element& tileset, int id) {
  for (const ElementPtr& tile : tileset.children("tile")) {
    if (tile->whole("id") == id) return tile;
  }
  ElementPtr added = tileset.add("tile");
  added->set_number("id", id);
  return added;
}

/// Gives a tile collision shapes, unless it has some. The parts are in halves of a tile.
void make_solid(Element& entry, int id, Point size, const Shape& parts) {
  const ElementPtr tile = tile_entry(entry, id);
  if (!tile->children("objectgroup").empty()) return;
  const ElementPtr group = tile->add("objectgroup");
  int shapes = 0;
  for (const Rect part : parts) {
    const ElementPtr shape = group->add("object");
    shape->set_number("id", ++shapes);
    shape->set_number("x", part.x * size.x / 2.0);
    shape->set_number("y", part.y * size.y / 2.0);
    shape->set_number("width", part.w * size.x / 2.0);
    shape->set_number("height", part.h * size.y / 2.0);
  }
}

/// The tileset's .tsx or .tsj if that still describes the same sheet, and else only the image.
Source source_of(const Art& art, const Path& map_folder, Output& output) {
  const Tileset& set = art.tileset;
  const Path image = set.image.empty() ? map_folder / own_sheet_name(set) : file_of(set, set.image);
  try {
    const Source file = set.source.empty() ? Source{} : read_tileset(file_of(set, set.source));
    const int columns = file.element ? file.element->whole("columns") : 0;
    if (same_file(file.image, image) && file.tile == set.tile && file.margin == set.margin &&
        file.spacing == set.spacing && (columns == 0 || columns == set.columns))
      return file;
    if (file.element) fail("{} now has another image, or cuts it into other tiles.", set.source);
  } catch (const Error& error) {
    output.warnings.push_back(fmt::format(
        "{} The map has the image without that file's collision shapes and terrains.", error.what()));
  }
  return {.image = image,
          .name = path_text(image.stem()),
          .tile = set.tile,
          .margin = set.margin,
          .spacing = set.spacing,
          .own = set.image.empty()};
}

/// Where a tileset stands, or would stand, in a map's list.
struct Listing {
  ElementPtr entry;  ///< null if it is not listed
  Source old;
  int free_gid = 1;
  int next_gid = std::numeric_limits<int>::max();
};

Listing find_entry(const Element& map, const Source& wanted, const Path& folder) {
  Listing found;
  for (const ElementPtr& each : map.children("tileset")) {
    const Source other = listed(each, folder);
    if (found.entry) found.next_gid = std::min(found.next_gid, each->whole("firstgid"));
    if (!found.entry && is_same(other, wanted)) std::tie(found.entry, found.old) = std::pair(each, other);
    found.free_gid =
        std::max(found.free_gid, each->whole("firstgid") + (other.count > 0 ? other.count : ample));
  }
  return found;
}

/// Makes room for a tileset that has grown: the tilesets from gid `first` on move up, wherever they are used.
void raise_gids(Element& map, int first, int by) {
  const auto raised = [&](std::uint32_t gid) {
    return std::cmp_less(gid & cell_number, first) ? gid : gid + by;
  };
  for (const ElementPtr& each : map.children("tileset"))
    each->set_number("firstgid", raised(each->whole("firstgid")));
  for (const ElementPtr& layer : map.layers()) {
    for (const ElementPtr& object : layer->children("object")) {
      if (const auto gid = parse_whole(object->text("gid")))
        object->set_number("gid", raised(static_cast<std::uint32_t>(*gid)));
    }
    if (layer->tag() != "layer") continue;
    auto gids = gids_of(*layer);
    if (!gids)
      fail("The tileset has grown, and the tiles of the map's layer {} cannot be read to renumber them.",
           in_quotes(layer->text("name")));
    std::ranges::transform(*gids, gids->begin(), raised);
    layer->set_tiles(encode(std::move(*gids), layer->tiles()), layer->whole("width"));
  }
}

}  // namespace

Source read_tileset(const Path& file) {
  const std::string bytes = read_file(file);
  return in_tileset(file, [&] {
    const ElementPtr root = parse_either(bytes);
    if (root->tag() != "tileset") fail("it is not a tileset of Tiled's");
    Source tileset = describe(root, file.parent_path());
    if (!Rect{1, 1, 8192, 8192}.contains(tileset.tile))
      fail("its tiles are not from 1 to 8192 pixels a side");
    tileset.file = file;
    return tileset;
  });
}

Point Source::tiles_in(Point pixels) const {
  return warren::tiles_in({.tile = tile, .margin = margin, .spacing = spacing}, pixels);
}

Source listed_in(const Element& map, const Source& wanted, const Path& folder) {
  return find_entry(map, wanted, folder).old;
}

MapTileset art_tileset(const Art& art, const Path& folder, Output& output) {
  const Tileset& set = art.tileset;
  if (set.image.empty()) add_own_sheet(output, art, folder);
  MapTileset made{source_of(art, full_path(folder), output),
                  {art.sheet->width, art.sheet->height},
                  set.transparent,
                  solid_tiles(set)};
  made.source.count = set.columns * set.rows;
  return made;
}

MapTileset painted_tileset(const PaintSheet& sheet, const Art& art, const Path& folder, Output& output) {
  MapTileset made = art_tileset({as_tileset(sheet), art.painted.at(sheet.image)}, folder, output);
  if (made.source.file.empty() && !sheet.name.empty()) made.source.name = sheet.name;
  made.of_rooms = true;
  return made;
}

ElementPtr put_tileset(Element& map, const MapTileset& tileset, const ExportOptions& options,
                       const Path& folder, Output& output) {
  const Source& wanted = tileset.source;
  const auto [listed_entry, old, free_gid, next_gid] = find_entry(map, wanted, folder);
  ElementPtr entry = listed_entry ? listed_entry : map.add("tileset");
  if (!listed_entry) entry->set_number("firstgid", free_gid);
  if (const int end = entry->whole("firstgid") + wanted.count; end > next_gid)
    raise_gids(map, next_gid, end - next_gid);

  // Phaser cannot read a map that only refers to its tileset.
  const bool refers =
      listed_entry ? !old.file.empty() : options.format == Format::tmx && !wanted.file.empty();
  if (refers && (!options.embed_tileset || wanted.file.empty())) {
    if (!listed_entry) entry->set("source", path_from(folder, wanted.file));
    const Elements tiles = wanted.element ? wanted.element->children("tile") : Elements();
    if (wanted.element && !tileset.of_rooms && std::ranges::all_of(tiles, [](const ElementPtr& tile) {
          return tile->children("objectgroup").empty();
        }))
      output.warnings.push_back(
          fmt::format("{} has no collision shapes. Draw them in Tiled, or embed the tileset and Warren adds "
                      "them to the walls.",
                      path_text(wanted.file.filename())));
    return entry;
  }
  if (wanted.element) embed(*entry, wanted, folder);
  if (tileset.pixels != Point{}) describe_sheet(*entry, tileset, folder);
  for (int id = 0; !listed_entry && id < std::ssize(tileset.classes); ++id)
    tile_entry(*entry, id)->set("type", std::string(tileset.classes[id]));
  for (const auto& [tile, parts] : tileset.solid) make_solid(*entry, tile, wanted.tile, parts);
  return entry;
}

}  // namespace warren::tiled
