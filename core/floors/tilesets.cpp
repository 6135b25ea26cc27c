#include "core/floors/tilesets.hpp"

#include <algorithm>
#include <map>

#include "core/floors/project.hpp"
#include "core/floors/stairs.hpp"
#include "core/furnish/catalog.hpp"
#include "core/model/story.hpp"
#include "warren/painting.hpp"

namespace warren {
namespace {

/// Whether a tileset's paths are rewritten to start from another folder, or are taken to start there.
enum class Paths { as_written, rewritten };

/// Returns whether anything changed.
bool start_from(std::optional<Tileset>& tileset, const Path& file, Paths paths) {
  if (!tileset || tileset->image.empty()) return false;
  const Path folder = full_path(file).parent_path();
  if (tileset->folder == path_text(folder)) return false;
  for (std::string* path : {&tileset->image, &tileset->source}) {
    if (paths == Paths::rewritten && !path->empty()) *path = path_from(folder, file_of(*tileset, *path));
  }
  tileset->folder = path_text(folder);
  return true;
}

Furnishing starting_from(Furnishing own, const Path& file, Paths paths) {
  for (Theme& theme : own.themes) start_from(theme.tileset, file, paths);
  const Path folder = full_path(file).parent_path();
  for (StockTable& table : own.stock) {
    if (table.file.empty()) continue;
    const Path source = full_path(path_in(folder, table.file));
    table.file = paths == Paths::rewritten ? path_from(folder, source) : path_text(source);
  }
  return own;
}

/// Each painting with its new paths, so that floors go on sharing it.
using MovedPaintings = std::map<std::shared_ptr<const Painting>, SharedPainting>;

/// Returns whether any template has a painting.
bool start_from(std::vector<Template>& templates, const Path& file, Paths paths, MovedPaintings& moved) {
  const Path folder = full_path(file).parent_path();
  const auto move = [&](std::string& path) {
    if (path.empty()) return;
    const Path full = full_path(path_in(folder, path));
    path = paths == Paths::rewritten ? path_from(folder, full) : path_text(full);
  };
  bool any = false;
  for (Template& each : templates) {
    if (!each.painting) continue;
    any = true;
    SharedPainting& made = moved[each.painting];
    if (!made) {
      Painting painting = *each.painting;
      move(painting.file);
      for (PaintSheet& sheet : painting.sheets) {
        move(sheet.image);
        move(sheet.source);
      }
      made = {std::make_shared<const Painting>(std::move(painting))};
    }
    each.painting = made;
  }
  return any;
}

void start_paintings_from(Project& project, const Path& file, Paths paths) {
  MovedPaintings moved;
  std::vector<Template> shared = project.recipe ? project.recipe->templates : std::vector<Template>();
  const bool painted = start_from(shared, file, paths, moved);
  for (int floor = 0; floor < project.size(); ++floor) {
    if (auto& own = project.floors[floor].overrides.templates) start_from(*own, file, paths, moved);
    if (!project[floor].recipe) continue;
    if (std::vector<Template> own = project[floor].recipe->templates; start_from(own, file, paths, moved))
      change_floor(project, floor, [&](Layout& layout) { layout.recipe->templates = std::move(own); });
  }
  if (painted) change_shared_recipe(project, [&](Recipe& recipe) { recipe.templates = std::move(shared); });
}

/// A story's first recipe names files too.
void start_stories_from(Project& project, const Path& file, Paths paths) {
  MovedPaintings moved;
  for (int floor = 0; floor < project.size(); ++floor) {
    if (!project[floor].story || !project[floor].story->first) continue;
    const Recipe& old = *project[floor].story->first;
    Recipe first = old;
    first.furnishing = starting_from(std::move(first.furnishing), file, paths);
    if (!start_from(first.templates, file, paths, moved) && first.furnishing == old.furnishing) continue;
    Story story = *project[floor].story;
    story.first = std::move(first);
    change_floor(project, floor, [&](Layout& layout) { set_story(layout, std::move(story)); });
  }
}

Project starting_from(Project project, const Path& file, Paths paths) {
  start_paintings_from(project, file, paths);
  start_stories_from(project, file, paths);
  for (int floor = 0; floor < project.size(); ++floor) {
    std::optional<Tileset> tileset = project[floor].tileset;
    Furnishing own = starting_from(furnishing_of(project[floor]), file, paths);
    if (!start_from(tileset, file, paths) && own == furnishing_of(project[floor])) continue;
    change_floor(project, floor, [&](Layout& layout) {
      layout.tileset = std::move(tileset);
      (layout.recipe ? layout.recipe->furnishing : layout.furnishing) = std::move(own);
    });
  }
  if (project.recipe && project.recipe->furnishing != Furnishing{}) {
    change_shared_recipe(project, [&](Recipe& shared) {
      shared.furnishing = starting_from(std::move(shared.furnishing), file, paths);
    });
  }
  return project;
}

}  // namespace

bool has_own_tileset(const Layout& floor) {
  return floor.tileset && floor.tileset->floors_own;
}

std::optional<Tileset> shared_tileset(const Project& project) {
  const auto found = std::ranges::find_if(project.floors,
                                          [](const Floor& floor) { return !has_own_tileset(*floor.layout); });
  return found == project.floors.end() ? std::nullopt : found->layout->tileset;
}

void share_tileset(Project& project, const std::optional<Tileset>& tileset) {
  for (int floor = 0; floor < project.size(); ++floor) {
    if (!has_own_tileset(project[floor]) && project[floor].tileset != tileset)
      change_floor(project, floor, [&](Layout& layout) { layout.tileset = tileset; });
  }
}

Path file_of(const Tileset& tileset, const std::string& path) {
  return full_path(path_in(path_from_utf8(tileset.folder), path));
}

Project read_from(Project project, const Path& file) {
  return starting_from(std::move(project), file, Paths::as_written);
}

Project bound_for(Project project, const Path& file) {
  return starting_from(std::move(project), file, Paths::rewritten);
}

Furnishing read_from(Furnishing own, const Path& file) {
  return starting_from(std::move(own), file, Paths::as_written);
}

Furnishing bound_for(Furnishing own, const Path& file) {
  return starting_from(std::move(own), file, Paths::rewritten);
}

std::vector<Template> read_from(std::vector<Template> templates, const Path& file) {
  MovedPaintings moved;
  start_from(templates, file, Paths::as_written, moved);
  return templates;
}

std::vector<Template> bound_for(std::vector<Template> templates, const Path& file) {
  MovedPaintings moved;
  start_from(templates, file, Paths::rewritten, moved);
  return templates;
}

}  // namespace warren
