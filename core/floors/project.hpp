// A project's list of floors.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "warren/project.hpp"

namespace warren {

/// Replaces a floor's layout with a changed copy.
template <class Change>
void change_floor(Project& project, int floor, Change change) {
  Layout changed = project[floor];
  change(changed);
  project.floors[floor].layout = std::make_shared<const Layout>(std::move(changed));
}

/// Replaces the recipe that floors follow with a changed copy, if there is one. No floor changes.
template <class Change>
void change_shared_recipe(Project& project, Change change) {
  if (!project.recipe) return;
  Recipe shared = *project.recipe;
  change(shared);
  project.recipe = std::make_shared<const Recipe>(std::move(shared));
}

/// A project of this one floor, with the title, the introduction and the unknown fields of `project`.
Project as_one_floor(Project project, Layout only);

/// Whether two projects share the very same floors and settings. It is quick, since it compares no maps.
bool is_copy_of(const Project& a, const Project& b);
/// The place of the floor with an id, or -1. `near` is where to begin looking.
int floor_index(const Project& project, std::string_view id, int near = 0);
/// "Floor 2: ", to put before a message. Empty in a level of one floor.
std::string floor_prefix(const Project& project, int floor);

/// Gives each floor the kinds of marker that only other floors describe.
void complete_kinds(Project& project);

}  // namespace warren
