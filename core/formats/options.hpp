#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/params/param.hpp"
#include "core/system/system.hpp"

namespace warren {

enum class Format { png, svg, pdf, md, uvtt, tmj, tmx, tscn, art, glb, obj, cards, txt, csv, json, dot };

struct FormatInfo {
  Format format;
  std::string_view name;  ///< for `--to`
  std::string_view extension;
  std::string_view label;
  std::string_view help;
};
/// In the order of the enumerators.
std::span<const FormatInfo> formats();
const FormatInfo& info(Format format);
/// These throw Error.
Format format_named(std::string_view name);
Format format_of(const Path& file);

struct ExportOptions {
  Format format = Format::png;
  bool player = false;
  std::string style = "ink";
  std::string palette = "slate";
  bool bare = false;
  bool renumber = false;
  int tile_size = 0;  ///< 0 leaves it to the format
  std::string paper = "a4";
  bool inch_pages = false;
  int card_size = 63;
  std::string tileset;
  std::string tile_ids;
  double scale = 1;
  double wall_height = 2.5;
  int tile_margin = 0;
  int tile_spacing = 0;
  bool embed_tileset = false;
  bool names = false;
  bool table = false;
  bool backs = false;
  std::string square = "5 ft";
  std::string tiles;  ///< "art" or "plain"; empty is art, unless `tileset` or `tile_ids` needs plain
  std::string wall_terrain;
  std::string floor_terrain;
  std::string sheet_order;
  std::string marker_scenes;
  int floor = 0;  ///< the only one to export, from 1; 0 for all
  bool role_signs = false;
  bool room_names = false;
  std::string template_scenes;
  friend bool operator==(const ExportOptions&, const ExportOptions&) = default;
};

/// What an export begins with, in the window and on the command line.
inline ExportOptions default_options(Format format = Format::png) {
  return {.format = format, .table = true};
}

/// A parameter of some formats, and the member that holds its value. Its flag, its widget and its place in
/// the settings come from this.
struct ExportOption : Param {
  std::vector<Format> formats;
  std::variant<bool ExportOptions::*, int ExportOptions::*, double ExportOptions::*,
               std::string ExportOptions::*>
      member;
  /// What the declaration cannot say: checks a text and gives it as it is stored. May be null.
  std::string (*refine)(std::string_view typed) = nullptr;

  [[nodiscard]] bool applies_to(Format format) const;
  [[nodiscard]] std::string format_names() const;
  /// Empty for a value that is left to the format; a switch is `on` or `off`.
  [[nodiscard]] std::string text(const ExportOptions& options) const;
  /// Throws Error and changes nothing if the text is wrong.
  void set(ExportOptions& options, std::string_view typed) const;
};

const std::vector<ExportOption>& export_options();

/// For each Tile, its id in the tileset, or -1 for none. `text` is as in `wall=12,floor=3`. Throws Error.
std::vector<int> parse_tile_ids(std::string_view text);

/// By the kind of marker. `text` is as in `chest=res://chest.tscn,enemy=foe.tscn`. Throws Error.
std::map<std::string, std::string> parse_marker_scenes(std::string_view text);
/// Likewise by the name of the template, or `*` for any other.
std::map<std::string, std::string> parse_template_scenes(std::string_view text);

}  // namespace warren
