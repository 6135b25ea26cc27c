#include "core/formats/options.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/looks/looks.hpp"
#include "core/model/plan.hpp"
#include "core/model/tile_grid.hpp"
#include "core/params/values.hpp"
#include "core/sheets/sheet.hpp"

namespace warren {
namespace {

using enum Format;

constexpr std::array<FormatInfo, 16> all_formats{{
    {png, "png", ".png", "PNG picture", "A picture for the screen or a handout."},
    {svg, "svg", ".svg", "SVG drawing", "The same picture at any size, for Inkscape or Illustrator."},
    {pdf, "pdf", ".pdf", "PDF for print",
     "A booklet with the map and the key of each floor, and if you like the map at an inch a tile."},
    {md, "md", ".md", "Key in Markdown", "The words of the booklet, for your notes or a layout of your own."},
    {uvtt, "uvtt", ".dd2vtt", "Universal VTT",
     "A picture with walls and doors, for Foundry and Roll20. The picture is also written beside it."},
    {tmj, "tmj", ".tmj", "Tiled map, JSON",
     "For Tiled, and from there Phaser, Godot and Unity. Exporting to the same file again keeps the layers "
     "that were added to it."},
    {tmx, "tmx", ".tmx", "Tiled map, XML",
     "For Tiled, and from there Unity and Godot. Exporting to the same file again keeps the layers that were "
     "added to it."},
    {tscn, "tscn", ".tscn", "Godot scene",
     "For Godot 4.3 and later: tile layers with solid walls, and a node for each room, door and marker. The "
     "tiles are those of the Tiles panel."},
    {art, "art", ".png", "PNG in tiles", "The level in the art of the Tiles panel."},
    {glb, "glb", ".glb", "glTF mesh",
     "Untextured floors, walls and doors in 3D with texture coordinates, and a node with its properties for "
     "each room, door and marker."},
    {obj, "obj", ".obj", "OBJ mesh",
     "Floors and walls in 3D, one object a room, for blocking out in Blender or an engine. Materials are "
     "written beside it."},
    {cards, "cards", ".pdf", "Deck as cards",
     "The deck's cards at true size, with cut marks. Print at 100%."},
    {txt, "txt", ".txt", "Plain text", "A character for each tile."},
    {csv, "csv", ".csv", "CSV tile grid", "A number for each tile, and -1 for earth."},
    {json, "json", ".json", "Warren layout", "A copy of the layout, as a save would write it."},
    {dot, "dot", ".dot", "Graphviz DOT",
     "The level's structure as a graph: its flow if it has one, and else that of the map."},
}};

std::optional<Format> find_format(std::string_view word) {
  const std::string name = lowercase(trimmed(word));
  if (name == "markdown") return md;
  if (name == "gv") return dot;
  if (name == "world") return tmj;
  if (name == "dd2vtt" || name == "df2vtt") return uvtt;
  const auto found = std::ranges::find(all_formats, name, &FormatInfo::name);
  return found == all_formats.end() ? std::nullopt : std::optional(found->format);
}

/// From a thousandth up. Parameters have no decimals, since no layout may depend on one.
std::string length_up_to(int most, std::string_view key, std::string_view typed) {
  const auto number = parse_number(typed);
  if (!number || *number < 0.001 || *number > most)
    fail("{} must be a number from 0.001 to {}, not {}.", key, most, in_quotes(typed));
  return std::string(typed);
}

/// Takes the first `NAME=VALUE` off a list with commas. The value is empty if there is no `=`.
std::array<std::string_view, 3> take_entry(std::string_view& list) {
  const std::string_view entry = list.substr(0, list.find(','));
  list.remove_prefix(std::min(list.size(), entry.size() + 1));
  const std::size_t equals = std::min(entry.find('='), entry.size());
  return {entry, trimmed(entry.substr(0, equals)), trimmed(entry.substr(std::min(entry.size(), equals + 1)))};
}

bool is_scene_file(std::string_view path) {
  return path.ends_with(".tscn") || path.ends_with(".scn");
}

}  // namespace

std::span<const FormatInfo> formats() {
  return all_formats;
}

const FormatInfo& info(Format format) {
  return all_formats[static_cast<std::size_t>(format)];
}

Format format_named(std::string_view name) {
  if (const auto format = find_format(name)) return *format;
  fail("There is no format {}. The formats are {}.", in_quotes(name), joined(names_of(all_formats)));
}

Format format_of(const Path& file) {
  const std::string extension = path_text(file.extension());
  if (const auto format = find_format(extension.substr(extension.empty() ? 0 : 1))) return *format;
  fail("The name {} does not say which format to write. Give --to one of {}.",
       in_quotes(path_text(file.filename())), joined(names_of(all_formats)));
}

const std::vector<ExportOption>& export_options() {
  using O = ExportOptions;
  using enum ParamType;
  const auto param = [](const char* key, const char* label, const char* help, ParamType type,
                        const char* empty = "") {
    return Param{.key = key, .label = label, .help = help, .type = type, .zero_means = empty};
  };
  const auto whole = [&](const char* key, const char* label, const char* help, Range limits,
                         const char* empty = "") {
    Param made = param(key, label, help, integer, empty);
    made.limits = limits;
    return made;
  };
  const auto one_of = [&](const char* key, const char* label, const char* help,
                          std::vector<std::string> choices) {
    Param made = param(key, label, help, choice);
    made.choices = std::move(choices);
    return made;
  };
  const std::vector pictures{png, svg, pdf, uvtt};
  const std::vector with_tileset{tmj, tmx, tscn, art, json};
  static const std::vector<ExportOption> all{
      {param("player", "For players",
             "Leave out secret doors, what lies only behind them, and notes. Pictures keep the markers that "
             "anyone would see; other formats keep only furniture and terrain",
             toggle),
       {png, svg, pdf, uvtt, tmj, tmx, tscn, art, glb, obj, txt, csv, json, dot},
       &O::player},
      {param("names", "With names", "Keep the names of rooms, doors and markers on the players' map", toggle),
       {png, svg, pdf},
       &O::names},
      {param("table", "For play",
             "Every room and light, in a picture that shows no secret, key, enemy or number. Secret doors "
             "are flush, and bars block. It overrides the players' map",
             toggle),
       {uvtt},
       &O::table},
      {one_of(
           "style", "Style",
           "Black ink for print, the editor's colours, or for a virtual tabletop the art of the Tiles panel",
           {"ink", "colours", "tiles"}),
       pictures, &O::style,
       [](std::string_view typed) {
         return lowercase(typed).starts_with("colo") ? "colours" : std::string(typed);
       }},
      {one_of("palette", "Colours", "The palette of the colours style",
              transformed(names_of(palettes()), lowercase)),
       pictures, &O::palette},
      {param("bare", "Map only", "No title, room numbers or key", toggle), pictures, &O::bare},
      {param("room-names", "Room names",
             "Write each room's name or purpose under its number. Players get no purposes, and names only if "
             "With names is on",
             toggle),
       {png, svg, pdf},
       &O::room_names},
      {param("role-signs", "Signs for roles",
             "Mark the start with a flag and the boss with a crown, also in ink. Not for players", toggle),
       {png, svg, pdf},
       &O::role_signs},
      {param("renumber", "Renumber", "Number the rooms outward from the start, in this export only", toggle),
       {png, svg, pdf, md, uvtt},
       &O::renumber},
      {param("square", "A square is", "What the scale says that a tile measures, such as 1.5 m", text,
             "no scale"),
       {png, svg, pdf},
       &O::square},
      {one_of("tiles", "Tiles",
              "The art of the Tiles panel, or one plain tile for each kind of wall, floor and door",
              {"art", "plain"}),
       {tmj, tmx},
       &O::tiles},
      {whole("tile-size", "Tile size",
             "Pixels a tile. Pictures usually have 40, a virtual tabletop 70, and tiles their own size",
             {1, 1024}, "automatic"),
       {png, svg, uvtt, tmj, tmx, tscn, art, json},
       &O::tile_size},
      {one_of("paper", "Paper", "The size of the pages", {"a4", "letter", "a3", "tabloid"}),
       {pdf, cards},
       &O::paper},
      {param("inch-pages", "One inch a tile", "Pages to tape together, for miniatures", toggle),
       {pdf},
       &O::inch_pages},
      {whole("card-size", "Card size, mm", "The side of a card in millimetres", {20, 180}),
       {cards},
       &O::card_size},
      {param("backs", "With backs",
             "A page of backs by pile after each page of cards, for printing on both sides", toggle),
       {cards},
       &O::backs},
      {param("tileset", "Tileset", "Your own: a PNG, or a .tsx or .tsj file from Tiled", text, "Warren's"),
       with_tileset, &O::tileset},
      {param("wall-terrain", "Wall terrain", "The terrain of a .tsx or .tsj that walls are made of", text),
       with_tileset, &O::wall_terrain},
      {param("floor-terrain", "Floor terrain", "The same for floors", text), with_tileset, &O::floor_terrain},
      {one_of("sheet-order", "Order", "How a PNG tileset has its walls", names_of(sheet_orders())),
       with_tileset, &O::sheet_order},
      {whole("tile-margin", "Margin", "Pixels around the tiles of a PNG tileset", {0, 1024}, "0"),
       with_tileset, &O::tile_margin},
      {whole("tile-spacing", "Spacing", "Pixels between the tiles of a PNG tileset", {0, 1024}, "0"),
       with_tileset, &O::tile_spacing},
      {param("embed-tileset", "Embed tileset", "Copy .tsx and .tsj files into the map, as Phaser needs",
             toggle),
       {tmj, tmx},
       &O::embed_tileset},
      {param("tile-ids", "Tile ids",
             "Which tile stands for what, counted from 0, as in wall=12,floor=3,earth=0. The others are "
             "corridor, door, open, secret, locked, exit, barred and sealed",
             text, "wall=0,floor=1,…"),
       {tmj, tmx, csv},
       &O::tile_ids,
       [](std::string_view typed) {
         parse_tile_ids(typed);
         return std::string(typed);
       }},
      {param("marker-scenes", "Marker scenes",
             "Your scene for a kind of marker, or for the spawn point, as in "
             "chest=res://chest.tscn,spawn=res://player.tscn",
             text, "chest=res://chest.tscn,…"),
       {tscn},
       &O::marker_scenes,
       [](std::string_view typed) {
         parse_marker_scenes(typed);
         return std::string(typed);
       }},
      {param("template-scenes", "Template scenes",
             "Your scene in the place of each room of a template, turned as the room is. "
             "*=res://rooms/*.tscn gives every template the scene of its name. Not for players",
             text, "Hall=res://hall.tscn,…"),
       {tscn},
       &O::template_scenes,
       [](std::string_view typed) {
         parse_template_scenes(typed);
         return std::string(typed);
       }},
      {param("scale", "Scale", "Units a tile. In glTF a unit is a metre", text),
       {obj, glb},
       &O::scale,
       [](std::string_view typed) { return length_up_to(1000, "scale", typed); }},
      {param("wall-height", "Wall height", "In units", text),
       {obj, glb},
       &O::wall_height,
       [](std::string_view typed) { return length_up_to(10'000, "wall-height", typed); }},
  };
  return all;
}

bool ExportOption::applies_to(Format format) const {
  return std::ranges::count(formats, format) > 0;
}

std::string ExportOption::format_names() const {
  return joined(names_of(transformed(formats, info)));
}

std::string ExportOption::text(const ExportOptions& options) const {
  return std::visit(
      [&]<class T>(T ExportOptions::* held) -> std::string {
        if constexpr (std::is_same_v<T, double>) {
          return fmt::format("{}", options.*held);
        } else {
          return Value(options.*held) == Value(0) ? "" : value_text(options.*held);
        }
      },
      member);
}

void ExportOption::set(ExportOptions& options, std::string_view typed) const {
  typed = trimmed(typed);
  Value value = 0;
  if (type != ParamType::integer || !typed.empty() || zero_means.empty()) {
    value = parse_value(*this, key, refine != nullptr ? refine(typed) : std::string(typed));
    // A file's name need not be UTF-8.
    if (type != ParamType::text) require_allowed(*this, key, value);
  }
  std::visit(
      [&]<class T>(T ExportOptions::* held) {
        if constexpr (std::is_same_v<T, double>) {
          options.*held = parse_number(typed).value_or(0);
        } else {
          options.*held = std::get<T>(value);
        }
      },
      member);
}

std::vector<int> parse_tile_ids(std::string_view text) {
  constexpr int most = 1'000'000;
  std::vector<int> ids(tile_names.size());
  std::iota(ids.begin(), ids.end(), 0);
  ids.back() = -1;
  std::vector<bool> given(ids.size());
  while (!trimmed(text).empty()) {
    const auto [entry, word, value] = take_entry(text);
    const auto id = parse_whole(value);
    if (!id || *id < -1 || *id > most)
      fail("tile-ids takes NAME=ID with ids from -1 (no tile) to {}, as in wall=12,floor=3, not {}.", most,
           in_quotes(entry));
    const std::string name = lowercase(word);
    const auto place = std::ranges::find(tile_names, name) - tile_names.begin();
    if (place == std::ssize(tile_names))
      fail("tile-ids: there is no tile {}. {}", in_quotes(name),
           suggestion(name, {tile_names.begin(), tile_names.end()}));
    ids[place] = static_cast<int>(*id);
    given[place] = true;
  }
  // A small tileset needs only a wall, a floor and a door: the other kinds follow those.
  using enum Tile;
  constexpr std::array<std::pair<Tile, Tile>, 7> likenesses{{{corridor, floor},
                                                             {open, corridor},
                                                             {secret, door},
                                                             {locked, door},
                                                             {exit, door},
                                                             {barred, door},
                                                             {sealed, wall}}};
  for (const auto& [tile, like] : likenesses) {
    const auto own = static_cast<std::size_t>(tile);
    if (given[own] || !given[static_cast<std::size_t>(like)]) continue;
    ids[own] = ids[static_cast<std::size_t>(like)];
    given[own] = true;
  }
  return ids;
}

std::map<std::string, std::string> parse_marker_scenes(std::string_view text) {
  std::map<std::string, std::string> scenes;
  while (!trimmed(text).empty()) {
    const auto [entry, kind, scene] = take_entry(text);
    if (kind.empty() || !is_scene_file(scene))
      fail("marker-scenes takes KIND=SCENE, as in chest=res://chest.tscn, not {}.", in_quotes(entry));
    scenes[canonical_marker_kind(kind)] = scene;
  }
  return scenes;
}

std::map<std::string, std::string> parse_template_scenes(std::string_view text) {
  std::map<std::string, std::string> scenes;
  while (!trimmed(text).empty()) {
    const auto [entry, name, scene] = take_entry(text);
    if (name.empty() || !is_scene_file(scene))
      fail("template-scenes takes NAME=SCENE, as in Hall=res://hall.tscn, not {}.", in_quotes(entry));
    scenes[std::string(name)] = scene;
  }
  return scenes;
}

}  // namespace warren
