#include "authoring/export/tiled/tileset.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "authoring/art/art.hpp"
#include "authoring/export/art_level.hpp"
#include "authoring/export/tiled/embed.hpp"
#include "authoring/export/tiled/old_map.hpp"
#include "authoring/export/tiled/plain_tiles.hpp"
#include "authoring/tiles/sheet.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/tiles/pieces.hpp"
#include "core/tiles/sharing.hpp"

namespace warren::tiled {
namespace {

namespace fs = std::filesystem;

/// Gids that are left to a tileset whose file cannot be read.
constexpr int ample = 65'536;

Point png_size(const Path& file) {
  const std::string bytes = read_file(file);
  const auto word = [&](std::size_t at) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(at, 4)) value = value << 8U | static_cast<unsigned char>(byte);
    return static_cast<int>(std::min<std::uint32_t>(value, 32'768));
  };
  if (bytes.size() < 24 || !bytes.starts_with("\x89PNG"))
    fail("The tileset {} is neither a PNG nor a .tsx or .tsj file.", path_text(file));
  return {word(16), word(20)};
}

Source describe(const ElementPtr& element, const Path& folder) {
  Source tileset{.name = element->text("name"),
                 .tile = element->pair("tilewidth", "tileheight"),
                 .margin = element->whole("margin"),
                 .spacing = element->whole("spacing"),
                 .count = element->whole("tilecount"),
                 .element = element};
  if (const std::string image = element->picture().source; !image.empty()) {
    tileset.image = full_path(folder / path_from_utf8(image));
    return tileset;
  }
  for (const ElementPtr& tile : element->children("tile")) {
    tileset.ids.push_back(tile->whole("id"));
    tileset.count = std::max(tileset.count, tileset.ids.back() + 1);
  }
  return tileset;
}

/// One of a map's.
Source listed(const ElementPtr& entry, const Path& folder) {
  if (!entry->find("source")) return describe(entry, folder);
  const Path file = full_path(folder / path_from_utf8(entry->text("source")));
  try {
    return read_tileset(file);
  } catch (const Error&) {
    return {.file = file};
  }
}

/// It may have been moved from the map to a file, or the other way.
bool is_same(const Source& old, const Source& wanted, bool own) {
  if (own) return old.image.filename() == wanted.image.filename() || old.name == wanted.name;
  if (!old.file.empty() && !wanted.file.empty()) return same_file(old.file, wanted.file);
  if (wanted.image.empty()) return old.image.empty() && old.name == wanted.name;
  return same_file(old.image, wanted.image) && old.tile == wanted.tile;
}

bool fills(Point size, const Source& tileset) {
  const auto along = [&](int pixels, int tile) {
    return (pixels - 2 * tileset.margin + tileset.spacing) % (tile + tileset.spacing) == 0;
  };
  return along(size.x, tileset.tile.x) && along(size.y, tileset.tile.y);
}

std::string misfit_warning(Point size, Source tileset) {
  std::string text = fmt::format(
      "{} is {} × {} pixels, which tiles of {} do not fill with a margin of {} and a spacing of {}. ",
      path_text(tileset.image.filename()), size.x, size.y, tileset.tile.x, tileset.margin, tileset.spacing);
  constexpr int widest_usual = 4;
  for (tileset.margin = 0; tileset.margin <= widest_usual; ++tileset.margin) {
    for (tileset.spacing = 0; tileset.spacing <= widest_usual; ++tileset.spacing) {
      if (fills(size, tileset))
        return text + fmt::format("They would with tile-margin {} and tile-spacing {}.", tileset.margin,
                                  tileset.spacing);
    }
  }
  return text + "Set tile-size, tile-margin or tile-spacing.";
}

/// Writes a sheet's measures into its entry in the map.
void describe_sheet(Element& entry, Source& sheet, Point size, const Path& folder) {
  const Point tiles = tiles_in({.tile = sheet.tile, .margin = sheet.margin, .spacing = sheet.spacing}, size);
  sheet.count = tiles.x * tiles.y;
  if (sheet.count == 0)
    fail("The tileset {} is smaller than one tile of {} pixels.", path_text(sheet.image.filename()),
         sheet.tile.x);
  if (!entry.find("name")) entry.set("name", sheet.name);
  for (const auto& [name, value] :
       std::initializer_list<std::pair<const char*, int>>{{"tilewidth", sheet.tile.x},
                                                          {"tileheight", sheet.tile.y},
                                                          {"margin", sheet.margin},
                                                          {"spacing", sheet.spacing},
                                                          {"tilecount", sheet.count},
                                                          {"columns", tiles.x}})
    entry.set_number(name, value);
  const std::string source = entry.picture().source;
  entry.set_picture({source.empty() ? path_from(folder, sheet.image) : source, size});
}

ElementPtr tile_entry(Element& tileset, int id) {
  for (const ElementPtr& tile : tileset.children("tile")) {
    if (tile->whole("id") == id) return tile;
  }
  ElementPtr added = tileset.add("tile");
  added->set_number("id", id);
  return added;
}

/// Unless it has shapes already. The parts are in halves of a tile.
void make_solid(Element& entry, int id, Point size, const Shape& parts) {
  const ElementPtr tile = tile_entry(entry, id);
  if (!tile->children("objectgroup").empty()) return;
  const ElementPtr group = tile->add("objectgroup");
  int shapes = 0;
  for (const Rect part : parts) {
    const ElementPtr shape = group->add("object");
    for (const auto& [name, value] :
         std::initializer_list<std::pair<const char*, double>>{{"id", ++shapes},
                                                               {"x", part.x * size.x / 2.0},
                                                               {"y", part.y * size.y / 2.0},
                                                               {"width", part.w * size.x / 2.0},
                                                               {"height", part.h * size.y / 2.0}})
      shape->set_number(name, value);
  }
}

/// Engines take walls from the tiles' collision shapes.
void make_walls_solid(Element& entry, const Source& sheet, const std::vector<int>& ids) {
  const auto solid = [](std::size_t kind) {
    return !is_hollow(static_cast<Tile>(kind)) || static_cast<Tile>(kind) == Tile::barred;
  };
  std::map<int, bool> only_solid;
  for (std::size_t kind = 0; kind < plain_tiles; ++kind)
    only_solid.try_emplace(ids[kind], true).first->second &= solid(kind);
  for (const auto& [id, is_solid] : only_solid) {
    if (is_solid && id >= 0 && id < sheet.count) make_solid(entry, id, sheet.tile, {{0, 0, 2, 2}});
  }
}

Gids gids_in(const Source& tileset, int first_gid, int next_gid, const std::vector<int>& ids,
             const std::vector<bool>& used) {
  Gids gids(ids.size());
  for (std::size_t kind = 0; kind < ids.size(); ++kind) {
    const int id = ids[kind];
    if (id < 0 || !used[kind]) continue;
    if (tileset.count > 0 && id >= tileset.count)
      fail("The tileset has {}, so {} cannot be tile {}. Set tile-ids{}.", counted(tileset.count, "tile"),
           tile_names[kind], id, tileset.file.empty() ? ", or tile-size" : "");
    if (!tileset.ids.empty() && std::ranges::count(tileset.ids, id) == 0)
      fail("The tileset has no tile {} for {}. Set tile-ids.", id, tile_names[kind]);
    if (first_gid + id >= next_gid)
      fail(
          "The tileset has grown since the map was saved, and tile {} has the number of another tileset's. "
          "Save the map in Tiled first.",
          id);
    gids[kind] = static_cast<std::uint32_t>(first_gid + id);
  }
  return gids;
}

/// Tiled's file if it still describes the same sheet, and else only the image.
Source source_of(const Art& art, const Path& map_folder, Output& output) {
  const Tileset& set = art.tileset;
  const Path image = set.image.empty() ? map_folder / own_sheet_name(set.tile.x) : file_of(set, set.image);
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
          .spacing = set.spacing};
}

/// Where a tileset stands, or would stand, in a map's list.
struct Listing {
  ElementPtr entry;  ///< null if it is not listed
  Source old;
  int free_gid = 1;
  int next_gid = std::numeric_limits<int>::max();
};

Listing find_entry(Element& map, const Source& wanted, bool own, const Path& folder) {
  Listing found;
  for (const ElementPtr& each : map.children("tileset")) {
    const Source other = listed(each, folder);
    if (found.entry) found.next_gid = std::min(found.next_gid, each->whole("firstgid"));
    if (!found.entry && is_same(other, wanted, own))
      std::tie(found.entry, found.old) = std::pair(each, other);
    found.free_gid =
        std::max(found.free_gid, each->whole("firstgid") + (other.count > 0 ? other.count : ample));
  }
  return found;
}

/// Makes room for a tileset that has grown: the tilesets from gid `first` on move up, wherever they are used.
void raise_gids(Element& map, int first, int by) {
  const auto raised = [&](std::uint32_t gid) {
    constexpr std::uint32_t without_flags = 0x0FFFFFFF;
    return std::cmp_less(gid & without_flags, first) ? gid : gid + by;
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
    const ElementPtr root =
        lowercase(path_text(file.extension())) == ".tsx" ? parse_xml(bytes) : parse_json(bytes);
    if (root->tag() != "tileset") fail("it is not a tileset of Tiled's");
    Source tileset = describe(root, file.parent_path());
    if (!Rect{1, 1, 8192, 8192}.contains(tileset.tile))
      fail("its tiles are not from 1 to 8192 pixels a side");
    tileset.file = file;
    return tileset;
  });
}

Source open_tileset(const std::string& given, const Path& map_folder) {
  const Path file = find_tileset(given, map_folder);
  if (is_tiled_tileset(file)) return read_tileset(file);
  png_size(file);
  return {.image = file, .name = path_text(file.stem())};
}

Gids put_tileset(Element& map, std::optional<Source> chosen, const std::vector<bool>& used,
                 const ExportOptions& options, const Path& map_folder, Output& output) {
  const Path folder = full_path(map_folder);
  const Point tile = map.pair("tilewidth", "tileheight");
  const std::string own_name = fmt::format("warren-tiles-{}", tile.x);
  Source wanted = chosen ? *chosen : Source{.image = folder / (own_name + ".png"), .name = own_name};
  if (wanted.file.empty()) wanted.tile = tile;

  auto [entry, old, free_gid, next_gid] = find_entry(map, wanted, !chosen, folder);

  const bool fresh = !entry;
  if (fresh) {
    entry = map.add("tileset");
    entry->set_number("firstgid", free_gid);
    if (!wanted.file.empty()) entry->set("source", path_from(folder, wanted.file));
  }

  const std::vector<int> ids = parse_tile_ids(options.tile_ids);
  std::error_code ignored;
  // One that is there may have been painted over.
  if (!chosen && (fresh || old.image == wanted.image) && !fs::exists(wanted.image, ignored))
    output.files.push_back({map_folder / wanted.image.filename(), plain_sheet(tile.x)});
  if (!old.file.empty()) {
    wanted = old;
  } else if (wanted.file.empty()) {
    const bool given = chosen && (options.tile_margin > 0 || options.tile_spacing > 0);
    wanted.margin = given ? options.tile_margin : old.margin;
    wanted.spacing = given ? options.tile_spacing : old.spacing;
    const Point size = chosen  ? png_size(wanted.image)
                       : fresh ? Point{plain_tiles * tile.x, tile.y}
                               : entry->picture().size;
    describe_sheet(*entry, wanted, size, folder);
    if (chosen && !fills(size, wanted)) output.warnings.push_back(misfit_warning(size, wanted));
    for (int id = 0; fresh && !chosen && id < plain_tiles; ++id)
      tile_entry(*entry, id)->set("type", std::string(tile_names[id]));
    make_walls_solid(*entry, wanted, ids);
  } else if (!fresh && options.embed_tileset) {
    embed(*entry, wanted, folder);
  }
  if (wanted.count > 0 && wanted.tile != tile) {
    output.warnings.push_back(fmt::format("The tileset has tiles of {} × {} pixels, and the map of {} × {}.",
                                          wanted.tile.x, wanted.tile.y, tile.x, tile.y));
  }
  return gids_in(wanted, entry->whole("firstgid"), next_gid, ids, used);
}

Cell put_art(Element& map, const Art& art, const ExportOptions& options, const Path& map_folder,
             Output& output) {
  const Tileset& set = art.tileset;
  const Path folder = full_path(map_folder);
  Source wanted = source_of(art, folder, output);
  const auto [listed_entry, old, free_gid, next_gid] = find_entry(map, wanted, set.image.empty(), folder);
  const ElementPtr entry = listed_entry ? listed_entry : map.add("tileset");
  if (!listed_entry) entry->set_number("firstgid", free_gid);
  if (const int end = entry->whole("firstgid") + set.columns * set.rows; end > next_gid)
    raise_gids(map, next_gid, end - next_gid);
  if (set.image.empty()) add_own_sheet(output, art, map_folder);

  // Phaser cannot read a map that only refers to its tileset.
  const bool refers =
      listed_entry ? !old.file.empty() : options.format == Format::tmx && !wanted.file.empty();
  if (refers && (!options.embed_tileset || wanted.file.empty())) {
    if (!listed_entry) entry->set("source", path_from(folder, wanted.file));
    const Elements tiles = wanted.element ? wanted.element->children("tile") : Elements();
    if (wanted.element && std::ranges::all_of(tiles, [](const ElementPtr& tile) {
          return tile->children("objectgroup").empty();
        }))
      output.warnings.push_back(
          fmt::format("{} has no collision shapes. Draw them in Tiled, or embed the tileset and Warren adds "
                      "them to the walls.",
                      path_text(wanted.file.filename())));
    return entry->whole("firstgid");
  }
  if (wanted.element) embed(*entry, wanted, folder);
  describe_sheet(*entry, wanted, {art.sheet->width, art.sheet->height}, folder);
  entry->set_picture({entry->picture().source, entry->picture().size, set.transparent});
  for (const auto& [tile, parts] : solid_tiles(set)) make_solid(*entry, tile, set.tile, parts);
  return entry->whole("firstgid");
}

}  // namespace warren::tiled
