// What a floor takes from its project: the seed, the settings and the ramps.
#pragma once

#include <string>
#include <string_view>

#include "warren/project.hpp"

namespace warren {

/// What can be a floor's own, beside its parameters.
namespace own {
inline constexpr std::string_view generator = "generator";
inline constexpr std::string_view flow = "flow";
inline constexpr std::string_view templates = "templates";
}  // namespace own

bool owns(const Floor& floor, std::string_view key);
/// Whether one is a copy of the other. It does not look into their floors.
bool is_copy_of(const Project& a, const Project& b);
/// The place of the floor with an id, or -1. `near` is where to begin looking.
int floor_index(const Project& project, std::string_view id, int near = 0);
/// "Floor 2: ", to put before a message. Empty in a level of one floor.
std::string floor_prefix(const Project& project, int floor);
/// The floor with the id "1" has the project's, so that a level stays as it is when it gets a second floor.
Seed floor_seed(const Seed& project_seed, std::string_view id);

/// The recipe that the floors follow, or that of the only floor. Null for a map that was drawn by hand.
const Recipe* settings_in(const Project& project);
/// Without its pins and its place.
Recipe settings_of(Recipe recipe);
bool same_settings(const Recipe& a, const Recipe& b);
/// Whether it has a recipe that this Warren can run, and is not frozen.
bool can_generate(const Layout& floor);

/// A floor's recipe with what it takes from the project brought up to date. It has a recipe.
Recipe recipe_for_floor(const Project& project, int floor);
/// Makes its own whatever its recipe has that differs from that.
void note_own(Project& project, int floor);
/// Drops what means nothing any more, as after the project has changed its generator.
void forget_unused_own(Project& project, int floor);

/// Gives each floor the kinds of marker that only other floors describe.
void complete_kinds(Project& project);

/// Ramps of parameters that the new settings lack are dropped. The floors follow at the next refresh, and
/// until then a project of one floor has a `recipe` too.
void set_settings(Project& project, Recipe recipe);
/// `set_param` on the settings. A ramp of that parameter ends.
void set_setting(Project& project, std::string_view key, std::string_view value);

}  // namespace warren
