// A project's tilesets: which floors share one, and where their files are.
#pragma once

#include <optional>
#include <string>

#include "core/system/system.hpp"
#include "warren/project.hpp"

namespace warren {

bool has_own_tileset(const Layout& floor);
/// That of the floors which have none of their own.
std::optional<Tileset> shared_tileset(const Project& project);
void share_tileset(Project& project, const std::optional<Tileset>& tileset);

/// One of a tileset's paths, in full.
Path file_of(const Tileset& tileset, const std::string& path);
/// For a project that was read from a file: its paths start from that file's folder.
Project read_from(Project project, const Path& file);
/// For one that is to be written to a file: its paths are changed to start from there.
Project bound_for(Project project, const Path& file);
/// The same for the tilesets of themes.
Furnishing read_from(Furnishing own, const Path& file);
Furnishing bound_for(Furnishing own, const Path& file);
/// And for the paintings of templates.
std::vector<Template> read_from(std::vector<Template> templates, const Path& file);
std::vector<Template> bound_for(std::vector<Template> templates, const Path& file);

}  // namespace warren
