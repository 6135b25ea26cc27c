#include "core/formats/export.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/edit/citations.hpp"
#include "core/edit/edit.hpp"
#include "core/floors/stairs.hpp"
#include "core/floors/tilesets.hpp"
#include "core/formats/dot/dot.hpp"
#include "core/formats/engines/art_level.hpp"
#include "core/formats/engines/meshes.hpp"
#include "core/formats/players/players.hpp"
#include "core/formats/print/map_drawing.hpp"
#include "core/formats/print/pages.hpp"
#include "core/formats/print/thing_tags.hpp"
#include "core/formats/writers.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/layout_file.hpp"
#include "core/model/map_labels.hpp"
#include "core/model/shift.hpp"
#include "core/model/stock_markers.hpp"
#include "core/tiles/painted_rooms.hpp"
#include "warren/file.hpp"
#include "warren/tiles.hpp"

namespace warren {
namespace {

/// Past this, drawing takes minutes and a mesh gigabytes.
void require_drawable(const Layout& layout, const TileGrid& tile_grid) {
  constexpr std::size_t most = 2'000'000;
  // A tile of furniture has about as many faces as so many corners make.
  constexpr std::size_t furniture_weight = 20;
  std::size_t details = 0;
  for (const Marker& marker : layout.markers)
    details += (is_furniture(marker.kind) ? furniture_weight : 1) * marker.size.x * marker.size.y;
  for (const Loop& loop : outlines(tile_grid)) details += loop.size();
  for (const Door& door : layout.doors) details += door.span;
  if (details > most)
    fail("The map has {} corners, door tiles and markers, and the limit for a picture or a mesh is {}.",
         details, most);
}

bool is_picture(Format format) {
  using enum Format;
  return std::ranges::count(std::array{png, svg, pdf, uvtt}, format) > 0;
}

/// These formats agree in their room numbers, and in what players are shown.
bool is_for_readers(Format format) {
  return is_picture(format) || format == Format::md;
}

bool is_mesh(Format format) {
  return format == Format::obj || format == Format::glb;
}

/// The window remembers each option from one format to the next, also where it is not on show.
ExportOptions without_other_formats(ExportOptions options) {
  const ExportOptions usual;
  for (const ExportOption& option : export_options()) {
    if (!option.applies_to(options.format))
      std::visit([&](auto member) { options.*member = usual.*member; }, option.member);
  }
  return options;
}

void add_new(std::vector<std::string>& all, const std::vector<std::string>& more) {
  for (const std::string& each : more) {
    if (std::ranges::count(all, each) == 0) all.push_back(each);
  }
}

/// For the options that show what players are not told.
std::vector<std::string> warnings_of_idle_options(const ExportOptions& options) {
  std::vector<std::string> warnings;
  if (options.role_signs) warnings.emplace_back("The players' map has no roles, so role-signs does nothing.");
  if (options.room_names && !options.names)
    warnings.emplace_back(
        "The players' map has no names unless you ask for them, so room-names does nothing.");
  if (!options.template_scenes.empty())
    warnings.emplace_back("The players' scene has no templates, so template-scenes does nothing.");
  return warnings;
}

/// The floors of an export, prepared as the options ask.
class Sheets {
 public:
  Sheets(Project project, const ExportOptions& asked, const Path& path, Progress* progress)
      : project_(std::move(project)),
        options_(without_other_formats(asked)),
        for_players_(options_.player && !options_.table) {
    if (options_.floor < 0 || options_.floor > project_.size())
      fail("There is no floor {}: the level has {}.", options_.floor, counted(project_.size(), "floor"));
    if (std::string guess = adopt_tileset(project_, options_, path.parent_path()); !guess.empty())
      warnings.push_back(std::move(guess));
    if (options_.format == Format::json) project_ = bound_for(std::move(project_), path);
    const bool for_readers = is_for_readers(options_.format);
    hidden_ = for_readers || for_players_ ? hidden_rooms(project_)
                                          : std::vector<std::set<Id>>(project_.floors.size());
    for (int floor = 0; (for_readers || is_mesh(options_.format)) && floor < project_.size(); ++floor)
      change_floor(project_, floor, [](Layout& layout) { std::erase_if(layout.markers, is_slot); });
    if (options_.format == Format::tmj || options_.format == Format::tmx) move_back();
    if (for_readers) number_rooms();
    if (for_players_) {
      hide_secrets();
      add_new(warnings, warnings_of_idle_options(options_));
    }
    const bool several = project_.size() > 1;
    for (int floor = 0; for_readers && several && floor < project_.size(); ++floor)
      change_floor(project_, floor, [&](Layout& layout) { layout.name = floor_title(project_, floor); });
    things_ = thing_places(project_);
    carried_ = carried_tags(project_);
    for (int floor = 0; floor < project_.size(); ++floor) {
      if (options_.floor != 0 && options_.floor != floor + 1) continue;
      reach_step(progress, "preparing", floor, project_.size());
      if (several && options_.floor == 0 && !has_something_for(options_.format, project_[floor])) {
        warnings.push_back(fmt::format("Floor {} has no {}, and is left out.", floor + 1,
                                       options_.format == Format::cards ? "deck" : "rooms"));
        continue;
      }
      add(floor, progress);
    }
    if (inputs.empty()) add(0, progress);
  }

  [[nodiscard]] const Project& project() const { return project_; }

  ExportInputs inputs;
  std::vector<std::string> warnings;

 private:
  static bool has_something_for(Format format, const Layout& floor) {
    if (format == Format::cards) return floor.recipe && floor.recipe->generator == "deck";
    return format == Format::json || !floor.rooms.empty();
  }

  /// What was painted in Tiled is kept by its place on the level, which must not change when a floor is
  /// moved.
  void move_back() {
    for (int floor = 0; floor < project_.size(); ++floor) {
      if (const Point origin = project_[floor].origin; origin != Point{})
        change_floor(project_, floor, [&](Layout& layout) { shift(layout, origin * -1); });
    }
  }

  void number_rooms() {
    for (int floor = 0; floor < project_.size(); ++floor) {
      if (project_[floor].rooms.empty()) continue;
      const auto cited = cited_numbers(project_, floor);
      change_floor(project_, floor, [&](Layout& layout) {
        Edit numbered = number_for_print(layout, hidden_[floor], options_.renumber, cited);
        layout = std::move(numbered.layout);
        if (!numbered.caveat.empty() && !options_.player && !options_.table && !options_.bare)
          add_new(warnings, {project_.size() > 1 ? fmt::format("Floor {}: {}", floor + 1, numbered.caveat)
                                                 : numbered.caveat});
      });
    }
  }

  /// A floor of which players know nothing is left out, and the floors below it move up.
  void hide_secrets() {
    const bool only_looks = is_for_readers(options_.format) || options_.format == Format::art;
    std::set<int> secret_floors;
    drawn_ = project_;
    for (int floor = 0; floor < project_.size(); ++floor) {
      change_floor(project_, floor, [&](Layout& layout) {
        layout = only_looks ? for_players_picture(layout, hidden_[floor], options_.names)
                            : for_players(layout, hidden_[floor]);
      });
      change_floor(drawn_, floor, [&](Layout& layout) {
        Layout plain = without_hints(project_[floor]);
        layout = is_mesh(options_.format) ? std::move(plain) : with_paintings_of(layout, std::move(plain));
      });
      if (!project_[floor].rooms.empty() || hidden_[floor].empty()) continue;
      if (options_.floor == floor + 1)
        fail("Floor {} lies wholly behind a secret door, so there is nothing to show to players.", floor + 1);
      secret_floors.insert(floor);
      if (options_.floor == 0)
        warnings.push_back(fmt::format(
            "Floor {} lies wholly behind a secret door, so the players' version is numbered without it.",
            floor + 1));
    }
    options_.floor -=
        static_cast<int>(std::distance(secret_floors.begin(), secret_floors.lower_bound(options_.floor)));
    for (Project* version : {&project_, &drawn_}) {
      *version = floors_for_players(std::move(*version), secret_floors);
      // A picture shows no id but a corridor's label, which has to match the master's map.
      if (!is_for_readers(options_.format)) *version = with_ids_in_a_row(std::move(*version));
    }
    hidden_.assign(project_.floors.size(), {});
  }

  void warn_of_far_labels(const Layout& layout, Rect map) {
    const auto far =
        std::ranges::find_if(layout.labels, [&](const Label& label) { return !is_near_map(label, map); });
    if (far != layout.labels.end())
      add_new(warnings, {fmt::format("Labels more than {} tiles from the map are left out, such as {}.",
                                     limits::label_reach, in_quotes(far->text))});
  }

  void add(int floor, Progress* progress) {
    const Layout& layout = project_[floor];
    if (layout.rooms.empty() && options_.format != Format::json && options_.format != Format::cards)
      fail("The map has no rooms, so there is nothing to export.");
    const TileGrid& tile_grid = grids_.emplace_back(layout);
    if (is_picture(options_.format) || is_mesh(options_.format)) require_drawable(layout, tile_grid);
    if (is_picture(options_.format)) warn_of_far_labels(layout, tile_grid.box());
    inputs.push_back({layout, tile_grid, options_, progress, project_.size() > 1 ? floor + 1 : 0,
                      stair_signs(project_, floor), for_players_ ? drawn_[floor] : layout, hidden_[floor],
                      &things_, &project_, &carried_});
  }

  Project project_;
  ExportOptions options_;
  bool for_players_;
  std::vector<std::set<Id>> hidden_;  ///< by floor
  Project drawn_;                     ///< for players: what tiles and meshes are made of
  ThingPlaces things_;
  Tags carried_;
  std::deque<TileGrid> grids_;
};

Output one_file(const Path& path, std::string bytes) {
  return {{{path, std::move(bytes)}}};
}

/// A character for each tile, or for CSV a number.
std::string grid_file(const ExportInput& input) {
  constexpr std::string_view characters = "#..+'SL>=X ";
  static_assert(characters.size() == tile_names.size());
  const bool csv = input.options.format == Format::csv;
  const std::vector<int> ids = parse_tile_ids(input.options.tile_ids);
  std::string text;
  for_each_tile(input.tile_grid.box(), [&](Point p) {
    const auto tile = static_cast<std::size_t>(input.tile_grid[p]);
    text += csv ? std::to_string(ids[tile]) : std::string(1, characters[tile]);
    text += p.x + 1 == input.tile_grid.box().right() ? "\n" : csv ? "," : "";
  });
  return text;
}

/// For the formats that hold one floor. `pixels` gets the size of a Tiled map.
Output render_floor(const ExportInput& input, const Path& path, Point& pixels) {
  switch (input.options.format) {
    case Format::png:
    case Format::svg:
      return one_file(path, picture_file(input));
    case Format::cards:
      return one_file(path, pdf_of(card_pages(input), input.progress));
    case Format::uvtt:
      return universal_vtt(input, path);
    case Format::tmj:
    case Format::tmx:
      return tiled_map(input, path, pixels);
    case Format::tscn:
      return godot_scene(input, path);
    case Format::art:
      return art_picture(input, path);
    case Format::txt:
    case Format::csv:
      return one_file(path, grid_file(input));
    case Format::dot:
      return one_file(path, format_dot(flow_of(input.layout)));
    default:
      return one_file(path, format_layout(detached(input.layout)));
  }
}

/// `crypt.png` becomes `crypt-1.png`, `crypt-2.png` and so on.
Output render_numbered(const ExportInputs& floors, const Path& path) {
  const Format format = floors[0].options.format;
  const Path extension =
      lowercase(path_text(path.extension())) == ".world" ? Path(info(format).extension) : path.extension();
  const auto numbered = [&](int floor) {
    return Path(path).replace_extension().concat(fmt::format("-{}", floor)).concat(extension.native());
  };
  Output all{.numbered = true};
  std::vector<OutputFile> beside;
  std::vector<std::pair<Path, Point>> maps;
  for (const ExportInput& input : floors) {
    reach_part(input.progress, "floor", std::ssize(maps), std::ssize(floors));
    auto& [own, pixels] = maps.emplace_back(numbered(input.floor), Point{});
    Output one = render_floor(input, own, pixels);
    for (OutputFile& file : one.files) {
      if (std::ranges::count(beside, file.path, &OutputFile::path) == 0)
        (file.path == own ? all.files : beside).push_back(std::move(file));
    }
    add_new(all.warnings, one.warnings);
    for (const auto& [tileset, pieces] : one.lacking) add_new(all.lacking[tileset], pieces);
  }
  std::error_code ignored;
  if (const Path stale = numbered(floors.back().floor + 1); std::filesystem::exists(stale, ignored))
    all.warnings.push_back(
        fmt::format("{} is left from an export of more floors, and may show what is now secret. Remove it "
                    "before you share the files.",
                    path_text(stale.filename())));
  if (format == Format::tmj || format == Format::tmx)
    all.files.push_back(tiled_world(maps, Path(path).replace_extension(".world")));
  std::ranges::move(beside, std::back_inserter(all.files));
  return all;
}

Output render(const Sheets& sheets, const Path& path) {
  const ExportInput& first = sheets.inputs[0];
  const bool whole_project = first.floor > 0 && first.options.floor == 0;
  if (first.options.format == Format::pdf)
    return one_file(path, pdf_of(map_pages(sheets.inputs), first.progress));
  if (first.options.format == Format::md) return one_file(path, markdown_key(sheets.inputs));
  if (first.options.format == Format::obj) return obj_mesh(sheets.inputs, path);
  if (first.options.format == Format::glb) return one_file(path, gltf_mesh(sheets.inputs));
  if (first.options.format == Format::json && (whole_project || first.floor == 0))
    return one_file(path, format_project(sheets.project()));
  if (whole_project) return render_numbered(sheets.inputs, path);
  if (lowercase(path_text(path.extension())) == ".world")
    fail("A world holds the maps of several floors. For one, export a .tmj or a .tmx.");
  Point pixels;
  return render_floor(first, path, pixels);
}

/// The map that a format would hold, if the format is no picture.
Preview outline_preview(const ExportInput& input, Point size) {
  const ExportOptions looks{.style = "colours", .bare = true};
  const MapDrawing map({input.layout, input.tile_grid, looks, input.progress});
  const Rect box = input.tile_grid.box();
  if (box.empty()) return {{}, "No rooms"};
  return {fitted_image(box.w, box.h, size, [&](Pen& pen) { map.draw(pen, box); }),
          fmt::format("{} × {} tiles", box.w, box.h)};
}

Preview preview_of(const Sheets& sheets, const ExportOptions& options, Point size) {
  if (options.format == Format::pdf) return pages_preview(map_pages(sheets.inputs), size);
  if (options.format == Format::md) return markdown_preview(sheets.inputs, size);
  const ExportInput& first = sheets.inputs[0];
  Preview preview = options.format == Format::cards  ? pages_preview(card_pages(first), size)
                    : options.format == Format::uvtt ? vtt_preview(first, size)
                    : is_picture(options.format)     ? picture_preview(first, size)
                    : uses_art(first)                ? art_preview(first, size)
                    : is_mesh(options.format)        ? mesh_preview(first, size)
                                                     : outline_preview(first, size);
  const bool one = is_mesh(options.format) || options.format == Format::json;
  for (const ExportInput& other : sheets.inputs) {
    if (uses_art(other) && tileset_of(other.layout) != tileset_of(first.layout)) usable_art(other);
  }
  if (sheets.inputs.size() > 1)
    preview.caption = fmt::format("{} floors, {}. The first: {}", sheets.inputs.size(),
                                  one ? "in one file" : "a file each", preview.caption);
  return preview;
}

}  // namespace

Output render_export(const Project& project, const ExportOptions& options, const Path& path,
                     Progress* progress) {
  const Sheets sheets(project, options, path, progress);
  Output output = render(sheets, path);
  add_new(output.warnings, warnings_of(output.lacking));
  add_new(output.warnings, sheets.warnings);
  return output;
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
    // The main file comes last, so that it never names a file that is not there.
    for (std::size_t left = output.files.size(); left > 0; --left) {
      const OutputFile& file = output.files[left - 1];
      const bool fresh = !std::filesystem::exists(std::filesystem::symlink_status(file.path, ignored));
      write_unless_newer(file.path, file.bytes);
      if (fresh && file.path.extension() != backup_extension) created.push_back(file.path);
    }
  } catch (const Error&) {
    for (const Path& path : created) std::filesystem::remove(path, ignored);
    throw;
  }
}

Preview preview_export(const Project& project, const ExportOptions& options, Point size, Progress* progress) {
  const Sheets sheets(project, options, {}, progress);
  Preview preview = preview_of(sheets, options, size);
  preview.warning = trimmed(joined(sheets.warnings, " ") + ' ' + preview.warning);
  return preview;
}

}  // namespace warren
