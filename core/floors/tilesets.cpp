#include "core/floors/tilesets.hpp"

#include <algorithm>

#include "core/floors/stairs.hpp"

namespace warren {
namespace {

template <class Change>
Project with_paths(Project project, const Path& file, Change change) {
  const std::string folder = path_text(full_path(file).parent_path());
  for (int floor = 0; floor < project.size(); ++floor) {
    const std::optional<Tileset>& old = project[floor].tileset;
    if (!old || old->image.empty() || old->folder == folder) continue;
    change_floor(project, floor, [&](Layout& layout) {
      change(*layout.tileset, path_from_utf8(folder));
      layout.tileset->folder = folder;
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
  return full_path(path_from_utf8(tileset.folder) / path_from_utf8(path));
}

Project read_from(Project project, const Path& file) {
  return with_paths(std::move(project), file, [](Tileset&, const Path&) {});
}

Project bound_for(Project project, const Path& file) {
  return with_paths(std::move(project), file, [](Tileset& tileset, const Path& folder) {
    for (std::string* path : {&tileset.image, &tileset.source}) {
      if (!path->empty()) *path = path_from(folder, file_of(tileset, *path));
    }
  });
}

}  // namespace warren
