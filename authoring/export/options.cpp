#include "authoring/export/options.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "authoring/looks/looks.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/model/tile_grid.hpp"

namespace warren {
namespace {

using enum Format;

constexpr std::array<FormatInfo, 11> all_formats{{
    {png, "png", ".png", "PNG picture", "A picture for the screen or a handout."},
    {svg, "svg", ".svg", "SVG drawing", "The same picture at any size, for Inkscape or Illustrator."},
    {pdf, "pdf", ".pdf", "PDF for print",
     "The map on one page with its key, or at an inch a tile over several."},
    {uvtt, "uvtt", ".dd2vtt", "Universal VTT",
     "A picture with walls and doors, for Foundry and Roll20. The picture is also written beside it."},
    {tmj, "tmj", ".tmj", "Tiled map, JSON",
     "For Tiled, and from there Phaser, Godot and Unity. Exporting to the same file again keeps the layers "
     "that were added to it."},
    {tmx, "tmx", ".tmx", "Tiled map, XML",
     "For Tiled, and from there Unity and Godot. Exporting to the same file again keeps the layers that were "
     "added to it."},
    {obj, "obj", ".obj", "OBJ mesh",
     "Floors and walls in 3D, one object a room, for blocking out in Blender or an engine. Materials are "
     "written beside it."},
    {cards, "cards", ".pdf", "Deck as cards",
     "The deck's cards at true size, with cut marks. Print at 100%."},
    {txt, "txt", ".txt", "Plain text", "A character for each tile."},
    {csv, "csv", ".csv", "CSV tile grid", "A number for each tile, and -1 for earth."},
    {json, "json", ".json", "Warren layout", "A copy of the layout, as a save would write it."},
}};

std::string format_names() {
  std::vector<std::string> names;
  names.reserve(all_formats.size());
  for (const FormatInfo& each : all_formats) names.emplace_back(each.name);
  return joined(names);
}

std::optional<Format> find_format(std::string_view word) {
  const std::string name = lowercase(trimmed(word));
  if (name == "dd2vtt" || name == "df2vtt") return uvtt;
  const auto found = std::ranges::find(all_formats, name, &FormatInfo::name);
  return found == all_formats.end() ? std::nullopt : std::optional(found->format);
}

std::vector<std::string> palette_names() {
  std::vector<std::string> names;
  for (const Palette& palette : palettes()) names.push_back(lowercase(palette.name));
  return names;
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
  fail("There is no format {}. The formats are {}.", in_quotes(name), format_names());
}

Format format_of(const Path& file) {
  const std::string extension = path_text(file.extension());
  if (const auto format = find_format(extension.substr(extension.empty() ? 0 : 1))) return *format;
  fail("The name {} does not say which format to write. Give --to one of {}.",
       in_quotes(path_text(file.filename())), format_names());
}

const std::vector<ExportOption>& export_options() {
  using O = ExportOptions;
  static const std::vector<ExportOption> all{
      {"player",
       "For players",
       "Leave out secret doors, what lies only behind them, markers and notes. Names stay",
       {png, svg, pdf, uvtt, tmj, tmx, obj, txt, csv, json},
       &O::player},
      {"style",
       "Style",
       "Black ink for print, or the editor's colours",
       {png, svg, pdf, uvtt},
       &O::style,
       0,
       0,
       {"ink", "colours"}},
      {"palette",
       "Colours",
       "The palette of the colours style",
       {png, svg, pdf, uvtt},
       &O::palette,
       0,
       0,
       palette_names()},
      {"bare", "Map only", "No title, room numbers or key", {png, svg, pdf, uvtt}, &O::bare},
      {"renumber",
       "Renumber",
       "Number the rooms 1, 2, 3 outward from the start, and not as in the editor",
       {png, svg, pdf, uvtt},
       &O::renumber},
      {"tile-size",
       "Tile size",
       "Pixels a tile",
       {png, svg, uvtt, tmj, tmx},
       &O::tile_size,
       1,
       1024,
       {},
       "automatic"},
      {"paper",
       "Paper",
       "The size of the pages",
       {pdf, cards},
       &O::paper,
       0,
       0,
       {"a4", "letter", "a3", "tabloid"}},
      {"inch-pages", "One inch a tile", "Pages to tape together, for miniatures", {pdf}, &O::inch_pages},
      {"card-size", "Card size, mm", "The side of a card in millimetres", {cards}, &O::card_size, 20, 180},
      {"tileset",
       "Tileset",
       "Your own: a PNG, or a .tsx or .tsj file from Tiled",
       {tmj, tmx},
       &O::tileset,
       0,
       0,
       {},
       "Warren's"},
      {"tile-margin",
       "Margin",
       "Pixels around the tiles of a PNG tileset",
       {tmj, tmx},
       &O::tile_margin,
       0,
       1024,
       {},
       "0"},
      {"tile-spacing",
       "Spacing",
       "Pixels between the tiles of a PNG tileset",
       {tmj, tmx},
       &O::tile_spacing,
       0,
       1024,
       {},
       "0"},
      {"embed-tileset",
       "Embed tileset",
       "Copy .tsx and .tsj files into the map, as Phaser needs",
       {tmj, tmx},
       &O::embed_tileset},
      {"tile-ids",
       "Tile ids",
       "Which tile stands for what, counted from 0, as in wall=12,floor=3,earth=0. The others are corridor, "
       "door, open, secret, locked, exit, barred and sealed",
       {tmj, tmx, csv},
       &O::tile_ids,
       0,
       0,
       {},
       "wall=0,floor=1,…"},
      {"scale", "Scale", "Units a tile", {obj}, &O::scale, 0.001, 1000},
      {"wall-height", "Wall height", "In units", {obj}, &O::wall_height, 0.001, 10'000},
  };
  return all;
}

bool ExportOption::applies_to(Format format) const {
  return std::ranges::count(formats, format) > 0;
}

std::string ExportOption::format_names() const {
  std::vector<std::string> names(formats.size());
  std::ranges::transform(formats, names.begin(), [](Format each) { return std::string(info(each).name); });
  return joined(names);
}

std::string ExportOption::text(const ExportOptions& options) const {
  if (const auto* on = std::get_if<Member<bool>>(&member)) return options.**on ? "on" : "off";
  if (const auto* whole = std::get_if<Member<int>>(&member))
    return options.**whole == 0 ? "" : std::to_string(options.**whole);
  if (const auto* number = std::get_if<Member<double>>(&member)) return fmt::format("{}", options.**number);
  return options.*std::get<Member<std::string>>(member);
}

void ExportOption::set(ExportOptions& options, std::string_view typed) const {
  typed = trimmed(typed);
  const auto number = [&](bool whole) {
    const auto value = parse_number(typed);
    if (!value || *value < min || *value > max || (whole && *value != std::floor(*value)))
      fail("{} takes a {}number from {} to {}, not {}.", key, whole ? "whole " : "", min, max,
           in_quotes(typed));
    return *value;
  };
  if (const auto* on = std::get_if<Member<bool>>(&member)) {
    options.** on = typed == "on";
  } else if (const auto* whole = std::get_if<Member<int>>(&member)) {
    options.** whole = typed.empty() && !hint.empty() ? 0 : static_cast<int>(number(true));
  } else if (const auto* real = std::get_if<Member<double>>(&member)) {
    options.** real = number(false);
  } else {
    std::string word = choices.empty() ? std::string(typed) : lowercase(typed);
    if (key == "style" && word.starts_with("colo")) word = "colours";
    if (!choices.empty() && std::ranges::count(choices, word) == 0)
      fail("{} is one of {}, not {}.", key, joined(choices), in_quotes(typed));
    if (key == "tile-ids") parse_tile_ids(word);
    options.*std::get<Member<std::string>>(member) = word;
  }
}

std::vector<int> parse_tile_ids(std::string_view text) {
  constexpr int most = 1'000'000;
  std::vector<int> ids(tile_names.size());
  std::iota(ids.begin(), ids.end(), 0);
  ids.back() = -1;
  std::vector<bool> given(ids.size());
  while (!trimmed(text).empty()) {
    const std::string_view entry = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), entry.size() + 1));
    const auto equals = entry.find('=');
    const auto id =
        equals == std::string_view::npos ? std::nullopt : parse_whole(trimmed(entry.substr(equals + 1)));
    if (!id || *id < -1 || *id > most)
      fail("tile-ids takes NAME=ID with ids from -1 (no tile) to {}, as in wall=12,floor=3, not {}.", most,
           in_quotes(entry));
    const std::string name = lowercase(trimmed(entry.substr(0, equals)));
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

}  // namespace warren
