#include "authoring/export/export.hpp"

#include <algorithm>
#include <array>

#include "authoring/edit/edit.hpp"
#include "authoring/export/map_drawing.hpp"
#include "authoring/export/pages.hpp"
#include "authoring/export/writers.hpp"
#include "authoring/flow/dot.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/io/layout_file.hpp"
#include "warren/file.hpp"

namespace warren {
namespace {

/// Past this, drawing takes minutes and a mesh gigabytes.
void require_drawable(const Layout& layout, const TileGrid& tile_grid) {
  constexpr std::size_t most = 2'000'000;
  std::size_t details = layout.markers.size();
  for (const Loop& loop : outlines(tile_grid)) details += loop.size();
  for (const Door& door : layout.doors) details += door.span;
  if (details > most)
    fail("The map has {} corners, door tiles and markers, and the limit for a picture or a mesh is {}.",
         details, most);
}

template <class Use>
auto with_input(const Layout& layout, const ExportOptions& options, const Progress* progress, Use use) {
  if (layout.rooms.empty() && options.format != Format::json && options.format != Format::cards)
    fail("The map has no rooms, so there is nothing to export.");
  using enum Format;
  const bool picture = std::ranges::count(std::array{png, svg, pdf, uvtt}, options.format) > 0;
  std::optional<Layout> changed;
  if (picture && options.renumber) changed = number_outward(layout).layout;
  // The players' map lacks rooms, and must still have the same numbers.
  if (picture && options.player) fix_numbers(changed ? *changed : changed.emplace(layout));
  if (options.player && options.format != cards) changed = for_players(changed ? *changed : layout);
  const Layout& shown = changed ? *changed : layout;
  const TileGrid tile_grid(shown);
  if (picture || options.format == obj) require_drawable(shown, tile_grid);
  return use(ExportInput{shown, tile_grid, options, progress});
}

Output render(const ExportInput& input, const Path& path) {
  const auto one_file = [&](std::string bytes) { return Output{{{path, std::move(bytes)}}}; };
  switch (input.options.format) {
    case Format::png:
      return one_file(png_picture(input));
    case Format::svg:
      return one_file(svg_picture(input));
    case Format::pdf:
      return one_file(pdf_of(map_pages(input)));
    case Format::cards:
      return one_file(pdf_of(card_pages(input)));
    case Format::uvtt:
      return universal_vtt(input, path);
    case Format::tmj:
    case Format::tmx:
      return tiled_map(input, path);
    case Format::obj:
      return obj_mesh(input, path);
    case Format::txt:
      return one_file(text_grid(input));
    case Format::csv:
      return one_file(csv_grid(input));
    case Format::dot: {
      const auto& recipe = input.layout.recipe;
      return one_file(
          format_dot(recipe && !recipe->flow.nodes.empty() ? recipe->flow : flow_of(input.layout)));
    }
    case Format::json:
      break;
  }
  return one_file(format_layout(input.layout));
}

/// For a format that is no picture: what it would hold.
Preview outline_preview(const ExportInput& input, Point size) {
  const ExportOptions looks{.style = "colours", .bare = true};
  const MapDrawing map({input.layout, input.tile_grid, looks, input.progress});
  const Rect box = input.tile_grid.box();
  if (box.empty()) return {{}, "No rooms"};
  return {fitted_image(box.w, box.h, size, [&](Pen& pen) { map.draw(pen, box); }),
          fmt::format("{} × {} tiles", box.w, box.h)};
}

}  // namespace

Output render_export(const Project& project, const ExportOptions& options, const Path& path,
                     const Progress* progress) {
  return with_input(project[options.floor], options, progress,
                    [&](const ExportInput& input) { return render(input, path); });
}

void keep_foreign_files(Output& output) {
  for (const OutputFile& file : output.files) {
    if (!file.foreign) continue;
    output.warnings.push_back(
        fmt::format("{} is not Warren's, or has been edited, so it stays as it is and may not match the "
                    "export. Remove it to get a new one.",
                    path_text(file.path.filename())));
  }
  std::erase_if(output.files, [](const OutputFile& file) { return file.foreign; });
}

OutputFile side_file(Path path, std::string bytes, const std::function<bool(const std::string&)>& is_own) {
  std::error_code ignored;
  bool foreign = std::filesystem::is_regular_file(path, ignored);
  try {
    const std::string old = foreign ? read_file(path) : "";
    foreign = foreign && old != bytes && !is_own(old);
  } catch (const Error&) {
    foreign = true;
  }
  return {std::move(path), std::move(bytes), foreign};
}

void write_export(const Output& output, const Path& source) {
  std::vector<Path> created;
  std::error_code ignored;
  for (const OutputFile& file : output.files) {
    if (std::filesystem::equivalent(file.path, source, ignored))
      fail("{} is the file that the map came from. Export to another name.", path_text(file.path));
  }
  try {
    // The main file last, so that it never names one that is not there.
    for (std::size_t left = output.files.size(); left > 0; --left) {
      const OutputFile& file = output.files[left - 1];
      const bool fresh = !std::filesystem::exists(std::filesystem::symlink_status(file.path, ignored));
      write_unless_newer(file.path, file.bytes);
      if (fresh) created.push_back(file.path);
    }
  } catch (const Error&) {
    for (const Path& path : created) std::filesystem::remove(path, ignored);
    throw;
  }
}

Preview preview_export(const Project& project, const ExportOptions& options, Point size,
                       const Progress* progress) {
  return with_input(project[options.floor], options, progress, [&](const ExportInput& input) {
    if (options.format == Format::png || options.format == Format::svg) return picture_preview(input, size);
    if (options.format == Format::pdf) return pages_preview(map_pages(input), size);
    if (options.format == Format::cards) return pages_preview(card_pages(input), size);
    return options.format == Format::uvtt ? vtt_preview(input, size) : outline_preview(input, size);
  });
}

}  // namespace warren
