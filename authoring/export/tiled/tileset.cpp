#include "authoring/export/tiled/tileset.hpp"

#include <algorithm>
#include <map>

#include "authoring/export/tiled/own_tiles.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"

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

Path tidy(const Path& path) {
  return fs::absolute(path.empty() ? "." : path).lexically_normal();
}

bool same_file(const Path& a, const Path& b) {
  std::error_code ignored;
  return !a.empty() && !b.empty() && (a == b || fs::equivalent(a, b, ignored));
}

/// Through the symbolic links that the designer's own path went through, as long as that leads to the file.
std::string path_from(const Path& folder, const Path& file) {
  std::error_code ignored;
  Path relative = file.lexically_relative(folder);
  if (fs::exists(file, ignored) && !fs::equivalent(folder / relative, file, ignored))
    relative = fs::proximate(file, folder);
  const std::u8string text = relative.generic_u8string();
  return {text.begin(), text.end()};
}

Tileset describe(const ElementPtr& element, const Path& folder) {
  Tileset tileset{.name = element->text("name"),
                  .tile = element->pair("tilewidth", "tileheight"),
                  .margin = element->whole("margin"),
                  .spacing = element->whole("spacing"),
                  .count = element->whole("tilecount"),
                  .element = element};
  if (const std::string image = element->picture().source; !image.empty()) {
    tileset.image = tidy(folder / path_from_utf8(image));
    return tileset;
  }
  for (const ElementPtr& tile : element->children("tile")) {
    tileset.ids.push_back(tile->whole("id"));
    tileset.count = std::max(tileset.count, tileset.ids.back() + 1);
  }
  return tileset;
}

Tileset read_tileset(const Path& file) {
  const std::string bytes = read_file(file);
  try {
    const ElementPtr root =
        lowercase(path_text(file.extension())) == ".tsx" ? parse_xml(bytes) : parse_json(bytes);
    if (root->tag() != "tileset") fail("it is not a tileset of Tiled's");
    Tileset tileset = describe(root, file.parent_path());
    if (!Rect{1, 1, 8192, 8192}.contains(tileset.tile))
      fail("its tiles are not from 1 to 8192 pixels a side");
    tileset.file = file;
    return tileset;
  } catch (const Error& error) {
    std::string cause = error.what();
    if (cause.ends_with('.')) cause.pop_back();
    fail_with(code::bad_file, "Cannot use the tileset {}: {}.", path_text(file), cause);
  }
}

/// One of a map's.
Tileset listed(const ElementPtr& entry, const Path& folder) {
  if (!entry->find("source")) return describe(entry, folder);
  const Path file = tidy(folder / path_from_utf8(entry->text("source")));
  try {
    return read_tileset(file);
  } catch (const Error&) {
    return {.file = file};
  }
}

/// It may have been moved from the map to a file, or the other way.
bool is_same(const Tileset& old, const Tileset& wanted, bool own) {
  if (own) return old.image.filename() == wanted.image.filename() || old.name == wanted.name;
  if (!old.file.empty() && !wanted.file.empty()) return same_file(old.file, wanted.file);
  if (wanted.image.empty()) return old.image.empty() && old.name == wanted.name;
  return same_file(old.image, wanted.image) && old.tile == wanted.tile;
}

/// As Tiled cuts a sheet.
Point cut(Point size, const Tileset& tileset) {
  const auto along = [&](int pixels, int tile) {
    return std::max(0, pixels - tileset.margin + tileset.spacing) / (tile + tileset.spacing);
  };
  return {along(size.x, tileset.tile.x), along(size.y, tileset.tile.y)};
}

bool fills(Point size, const Tileset& tileset) {
  const auto along = [&](int pixels, int tile) {
    return (pixels - 2 * tileset.margin + tileset.spacing) % (tile + tileset.spacing) == 0;
  };
  return along(size.x, tileset.tile.x) && along(size.y, tileset.tile.y);
}

std::string misfit_warning(Point size, Tileset tileset) {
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
void describe_sheet(Element& entry, Tileset& sheet, Point size, const Path& folder) {
  const Point tiles = cut(size, sheet);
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

/// Engines take walls from the tiles' collision shapes.
void make_walls_solid(Element& entry, const Tileset& sheet, const std::vector<int>& ids) {
  const auto solid = [](std::size_t kind) {
    return !is_hollow(static_cast<Tile>(kind)) || static_cast<Tile>(kind) == Tile::barred;
  };
  std::map<int, bool> only_solid;
  for (std::size_t kind = 0; kind < own_tiles; ++kind)
    only_solid.try_emplace(ids[kind], true).first->second &= solid(kind);
  for (const auto& [id, is_solid] : only_solid) {
    if (!is_solid || id < 0 || id >= sheet.count) continue;
    const ElementPtr tile = tile_entry(entry, id);
    if (!tile->children("objectgroup").empty()) continue;
    const ElementPtr shape = tile->add("objectgroup")->add("object");
    for (const auto& [name, value] : std::initializer_list<std::pair<const char*, int>>{
             {"id", 1}, {"x", 0}, {"y", 0}, {"width", sheet.tile.x}, {"height", sheet.tile.y}})
      shape->set_number(name, value);
  }
}

constexpr std::array tileset_parts{"property", "tileoffset",  "grid",    "transformations",
                                   "tile",     "objectgroup", "object",  "frame",
                                   "wangset",  "wangcolor",   "wangtile"};

/// Between either of the formats. Paths are from the folders.
void copy_part(const Element& from, const Path& from_folder, Element& to, const Path& to_folder) {
  const auto moved = [&](const std::string& path) {
    return path_from(to_folder, tidy(from_folder / path_from_utf8(path)));
  };
  for (const std::string& name : from.attribute_names()) {
    if (name != "version" && name != "tiledversion" && name != "value") to.set(name, from.text(name));
  }
  if (const auto value = from.find("value"))
    to.set("value", from.text("type") == "file" && !value->empty() ? moved(*value) : *value);
  if (const Picture picture = from.picture(); !picture.source.empty())
    to.set_picture({moved(picture.source), picture.size});
  if (from.tag() == "object") to.set_figure(from.figure());
  for (const char* tag : tileset_parts) {
    for (const ElementPtr& part : from.children(tag)) copy_part(*part, from_folder, *to.add(tag), to_folder);
  }
}

void embed(Element& entry, const Tileset& tileset, const Path& folder) {
  entry.erase("source");
  for (const char* tag : tileset_parts) entry.remove(tag, [](const Element&) { return true; });
  copy_part(*tileset.element, tileset.file.parent_path(), entry, folder);
  // Phaser reads these without asking whether they are there.
  entry.set_number("margin", tileset.margin);
  entry.set_number("spacing", tileset.spacing);
}

Gids gids_in(const Tileset& tileset, int first_gid, int next_gid, const std::vector<int>& ids,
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

/// Where a tileset stands, or would stand, in a map's list.
struct Listing {
  ElementPtr entry;  ///< null if it is not listed
  Tileset old;
  int free_gid = 1;
  int next_gid = std::numeric_limits<int>::max();
};

Listing find_entry(Element& map, const Tileset& wanted, bool own, const Path& folder) {
  Listing found;
  for (const ElementPtr& each : map.children("tileset")) {
    const Tileset other = listed(each, folder);
    if (found.entry) found.next_gid = std::min(found.next_gid, each->whole("firstgid"));
    if (!found.entry && is_same(other, wanted, own))
      std::tie(found.entry, found.old) = std::pair(each, other);
    found.free_gid =
        std::max(found.free_gid, each->whole("firstgid") + (other.count > 0 ? other.count : ample));
  }
  return found;
}

}  // namespace

Tileset open_tileset(const std::string& given, const Path& map_folder) {
  std::error_code ignored;
  Path file = path_from_utf8(given);
  if (!fs::exists(file, ignored)) file = map_folder / file;
  if (!fs::is_regular_file(file, ignored)) fail("There is no tileset {}.", given);
  file = same_file(tidy(file), file) ? tidy(file) : fs::canonical(file);
  const std::string extension = lowercase(path_text(file.extension()));
  if (extension == ".tsx" || extension == ".tsj" || extension == ".json") return read_tileset(file);
  png_size(file);
  return {.image = file, .name = path_text(file.stem())};
}

Gids put_tileset(Element& map, std::optional<Tileset> chosen, const std::vector<bool>& used,
                 const ExportOptions& options, const Path& map_folder, Output& output) {
  const Path folder = tidy(map_folder);
  const Point tile = map.pair("tilewidth", "tileheight");
  const std::string own_name = fmt::format("warren-tiles-{}", tile.x);
  Tileset wanted = chosen ? *chosen : Tileset{.image = folder / (own_name + ".png"), .name = own_name};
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
    output.files.push_back({map_folder / wanted.image.filename(), own_tileset(tile.x)});
  if (!old.file.empty()) {
    wanted = old;
  } else if (wanted.file.empty()) {
    const bool given = chosen && (options.tile_margin > 0 || options.tile_spacing > 0);
    wanted.margin = given ? options.tile_margin : old.margin;
    wanted.spacing = given ? options.tile_spacing : old.spacing;
    const Point size = chosen  ? png_size(wanted.image)
                       : fresh ? Point{own_tiles * tile.x, tile.y}
                               : entry->picture().size;
    describe_sheet(*entry, wanted, size, folder);
    if (chosen && !fills(size, wanted)) output.warnings.push_back(misfit_warning(size, wanted));
    for (int id = 0; fresh && !chosen && id < own_tiles; ++id)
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

void embed_tilesets(Element& map, const Path& map_folder) {
  const Path folder = tidy(map_folder);
  for (const ElementPtr& entry : map.children("tileset")) {
    if (const auto source = entry->find("source"))
      embed(*entry, read_tileset(tidy(folder / path_from_utf8(*source))), folder);
  }
}

}  // namespace warren::tiled
