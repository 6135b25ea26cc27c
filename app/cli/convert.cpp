// The commands that write files for other programs: convert and sheet.

#include <algorithm>
#include "app/cli/commands.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/export.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/pieces.hpp"

namespace warren::cli {
namespace {

ExportOptions export_options_of(const ConvertOptions& convert, const Path& output) {
  ExportOptions options = default_options(convert.to ? format_named(*convert.to) : format_of(output));
  // The map for play would override it.
  if (convert.given.contains("player")) options.table = false;
  if (options.format == Format::png && convert.given.contains("tileset")) options.format = Format::art;
  for (const ExportOption& option : export_options()) {
    const auto given = convert.given.find(option.key);
    if (given == convert.given.end()) continue;
    if (!option.applies_to(options.format))
      fail("--{} is for {}, not {}.", option.key, option.format_names(), info(options.format).name);
    option.set(options, given->second);
  }
  if (convert.given.contains("palette") && !convert.given.contains("style")) options.style = "colours";
  options.floor = static_cast<int>(positive("--floor", convert.floor, limits::floors, 0));
  return options;
}

}  // namespace

int run_convert(const ConvertOptions& convert) {
  const Path path = path_from_utf8(convert.output);
  const ExportOptions options = export_options_of(convert, path);
  Output output = render_export(load_floors(convert.input), options, path);
  if (convert.output != "-") {
    keep_foreign_files(output);
    write_export(output, path_from_utf8(convert.input));
  } else if (output.files.size() == 1) {
    print(output.files[0].bytes);
  } else {
    fail("{} is more than one file, so it cannot go to standard output.{}", info(options.format).label,
         output.numbered ? " --floor chooses one floor." : "");
  }
  for (const std::string& warning : output.warnings) complain("warning: " + warning);
  return done;
}

int run_sheet(const SheetOptions& options) {
  const auto size = static_cast<int>(positive("--tile-size", options.tile_size, limits::tile_side, 16));
  const auto look = std::ranges::find(own_looks, options.order, [](std::string_view name) {
    return name.empty() ? std::string("warren") : "warren-" + std::string(name);
  });
  write_file(path_from_utf8(options.output),
             png_bytes(look != own_looks.end() ? own_sheet(*look)
                                               : numbered_sheet(order_named(options.order), size).image));
  return done;
}

}  // namespace warren::cli
