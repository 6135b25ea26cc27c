// A project's settings, what a floor overrides, and the recipe that comes of both.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/floors/project.hpp"

namespace warren {

/// The floor with the id "1" has the project's seed, so that a level stays as it is when it gets a second
/// floor.
Seed floor_seed(const Seed& project_seed, std::string_view id);

/// Whether two recipes differ at most in their seeds, pins and places.
bool same_settings(const Recipe& a, const Recipe& b);
/// Whether this Warren has the recipe's generator and all its parameters.
bool is_known(const Recipe& recipe);
/// Whether a floor has a recipe that this Warren knows, and is not frozen.
bool can_generate(const Layout& floor);

/// The project's settings, then its ramps, then the floor's overrides. The seed, pins and place are those
/// that the floor's map was made with. The project must have settings.
Recipe recipe_for_floor(const Project& project, int floor);

// After these, the floors follow at the next refresh.

/// Ramps and overrides of parameters that the new settings lack are dropped.
void set_settings(Project& project, Recipe settings);
/// `set_param` on the settings. A ramp of that parameter ends.
void set_setting(Project& project, std::string_view key, std::string_view value);
/// Adds the overrides that give a floor these settings. A level's only floor changes the project's instead.
void override_settings(Project& project, int floor, const Recipe& settings);

/// What a floor overrides, as files and the window list it: keys of parameters, "generator", "flow" and
/// "templates". In order.
std::vector<std::string> overridden(const Overrides& overrides);
/// Gives a floor the overrides that such a list names, with the values that its map was made from.
void restore_overrides(Project& project, int floor, const std::vector<std::string>& names);

}  // namespace warren
