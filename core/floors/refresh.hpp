// Generating a project's floors. The window, the command line and games all come here.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/generate/pipeline.hpp"
#include "warren/project.hpp"

namespace warren {

/// Gives the layout that takes a floor's place under another recipe.
using Remake = std::function<Layout(const Layout& old, Recipe recipe)>;
/// `remade`, with these options.
Remake around_pins(const GenerateOptions& options = {});

struct Refresh {
  Remake remake = around_pins();
  std::optional<Seed> seed;      ///< any but the saved seed rerolls every floor
  std::optional<bool> entrance;  ///< whether the first floor has stairs from outside; empty for no change
  int most_floors = 0;           ///< if not 0, the floors below that many are left undone
};
/// Remakes the floors that lag behind the project's settings, gives each floor its stairs, and links and
/// aligns the stairs. Throws Error, which names the floor.
Project refreshed(Project project, Refresh how = {});

/// The first floors of a project for one seed, before their stairs are linked and aligned.
using TopFloors = std::vector<std::shared_ptr<const Layout>>;
/// One floor of `generate_project`. It uses the floors in `made`, and appends those that it has to generate.
Layout generate_floor(Project project, int floor, const Seed& seed, const GenerateOptions& options,
                      TopFloors& made);

/// Throws the Error that `refreshed` would give for every seed, if there is one.
void require_runnable(const Project& project);
/// Whether the project's maps are already those of this seed and the present settings.
bool holds_level_for(const Project& project, const Seed& seed);
/// A recipe that gives the project's level for any new seed, and so can be prepared once. Only a project of
/// one floor with no pinned rooms has one.
std::optional<Recipe> recipe_for_new_seeds(const Project& project);

/// With floors added at the bottom, which the next refresh generates. Throws Error past the limit.
Project with_floors(Project project, int floors);

// These generate one floor. Its stairs are linked again, and the floors below move if they must.

void put_generated(Project& project, int floor, Layout made);
/// The floor overrides the project's settings to have this recipe's, and takes its seed.
Project with_floor_recipe(Project project, int floor, const Recipe& recipe,
                          const Remake& remake = around_pins());
/// Tries many seeds, beginning with this one, until the floor's stairs meet both neighbours where those lie.
Project reroll_floor(Project project, int floor, const Seed& seed, const Remake& remake = around_pins());

}  // namespace warren
