// Edits of what rooms are furnished as, and of a level's purposes and themes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/edit/edit.hpp"
#include "warren/project.hpp"

namespace warren {

/// Furnishes rooms (in order of id) as a purpose, and pins them. An empty name leaves them bare, and with no
/// name the theme chooses again.
Edit furnish_as(Layout layout, const std::vector<Id>& rooms, const std::optional<std::string>& purpose);

/// The purposes and themes that a project's floors share.
const Furnishing& furnishing_of(const Project& project);

// Each of these furnishes the floors again, but for those that are frozen.

Project with_furnishing(Project project, const Furnishing& own);
/// Rooms and themes follow. An empty name removes the purpose.
Project with_purpose_renamed(Project project, const std::string& old, const std::string& name);
/// Floors follow. An empty name removes the theme.
Project with_theme_renamed(Project project, const std::string& old, const std::string& name);
/// Moves a floor's tileset to its theme, so that all floors of that theme have it. Other floors keep theirs.
Project with_tileset_in_theme(Project project, int floor);

/// Takes a purpose out of a furnishing and its themes, or renames it there.
void rename_purpose(Furnishing& own, const std::string& old, const std::string& name);
/// Copies a purpose or a theme of `source`, and the purposes of such a theme that `source` has of its own.
void copy_purpose(Furnishing& own, const Furnishing& source, const std::string& name);
void copy_theme(Furnishing& own, const Furnishing& source, const std::string& name);

}  // namespace warren
