// Changes that a designer makes to the recipe: for all floors, or for one.
#pragma once

#include "core/floors/refresh.hpp"

namespace warren {

struct Scope {
  int floor = 0;  ///< the floor that is being worked on
  bool all_floors = true;
};

/// The project's settings, or the one floor's recipe. Null for a map that was drawn by hand.
const Recipe* recipe_in(const Project& project, Scope scope);
/// Whether the project's settings have little to say about a floor, so that a change is likely meant for that
/// floor alone.
bool stands_apart(const Project& project, int floor);

/// Takes the recipe's settings and seed, and generates what that calls for. A map that was drawn or imported
/// is pinned whole for its first generator. Throws Error.
Project with_recipe(Project project, Scope scope, const Recipe& recipe, const Remake& remake);

/// Gives a drawn or imported floor a recipe that describes it, so that sliders work on it. No room moves, and
/// all are pinned.
Project with_sliders(Project project, int floor);
/// Gives a floor the map that its seed and settings give by themselves, around its pins. Throws Error.
Project laid_out_anew(Project project, int floor, const GenerateOptions& options = {});

/// The settings that a change to another generator begins with, from that generator's `usual` ones.
Recipe settings_for_generator(Project project, Scope scope, const Recipe& usual);
/// The same for a preset of another generator, which takes along only what the designer has set.
Recipe settings_for_preset(const Project& project, Scope scope, const Recipe& preset);
/// How many rooms a new map keeps, on the floor in the scope that keeps the fewest.
int kept_rooms(const Project& project, Scope scope);

/// Gives a floor the flow that its map has, and lays that out. Throws Error.
Project with_flow_of_map(Project project, int floor, const Remake& remake);

}  // namespace warren
