#include "core/edit/recipe_changes.hpp"

#include <algorithm>
#include <limits>

#include "core/base/fail.hpp"
#include "core/edit/proportions.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/take_flow.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/presets.hpp"
#include "core/generate/regenerate.hpp"
#include "core/io/own_words.hpp"
#include "core/model/plan.hpp"
#include "core/model/story.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// A pin that came of writing a name or a note is no choice of the rooms that are to stay.
bool is_kept_whole(const Layout& layout) {
  if (layout.recipe) return false;
  const std::vector<Id> written_on = rooms_with_own_words(layout);
  return std::ranges::none_of(layout.rooms, [&](const Room& room) {
    return room.pinned && (room.keeps_contents || !std::ranges::binary_search(written_on, room.id));
  });
}

void pin_whole(Project& project, int floor) {
  change_floor(project, floor, [](Layout& drawn) {
    for (Room& room : drawn.rooms) room.pinned = true;
  });
}

}  // namespace

const Recipe* recipe_in(const Project& project, Scope scope) {
  const std::optional<Recipe>& own = project[scope.floor].recipe;
  return scope.all_floors ? project.recipe.get() : own ? &*own : nullptr;
}

bool stands_apart(const Project& project, int floor) {
  const Overrides& own = project.floors[floor].overrides;
  return !project[floor].recipe || own.generator || own.flow;
}

Project with_recipe(Project project, Scope scope, const Recipe& recipe, const Remake& remake) {
  // A refresh would leave the maps as they are, and say nothing.
  if (!is_known(recipe)) require_runnable(recipe);
  if (scope.all_floors && project.recipe) {
    // The refresh tells a new seed from the saved one.
    Recipe settings = recipe;
    settings.seed = project.recipe->seed;
    set_settings(project, std::move(settings));
    const bool entrance = recipe.place.up || has_entrance(project);
    return refreshed(std::move(project), {remake, recipe.seed, entrance});
  }
  if (is_kept_whole(project[scope.floor])) pin_whole(project, scope.floor);
  return with_floor_recipe(std::move(project), scope.floor, recipe, remake);
}

Recipe settings_for_generator(Project project, Scope scope, const Recipe& usual) {
  Recipe settings = usual;
  if (!scope.all_floors && project.recipe && same_settings(usual, make_recipe(usual.generator))) {
    // With no settings of its own to go back to, the floor follows the project as far as that generator can.
    Overrides& own = project.floors[scope.floor].overrides = {};
    if (usual.generator != project.recipe->generator) own.generator = usual.generator;
    settings = recipe_for_floor(project, scope.floor);
  }
  const Recipe* present = recipe_in(project, scope);
  if (present != nullptr) return with_generator(*present, std::move(settings));
  take_sizes(project[scope.floor], settings);
  put_all(settings.furnishing, project[scope.floor].furnishing);
  return settings;
}

Recipe settings_for_preset(const Project& project, Scope scope, const Recipe& preset) {
  const Recipe* present = recipe_in(project, scope);
  const bool follows_project = !scope.all_floors && same_settings(preset, make_recipe(preset.generator));
  return present == nullptr || follows_project ? settings_for_generator(project, scope, preset)
                                               : with_preset(*present, preset);
}

Project with_sliders(Project project, int floor) {
  if (project[floor].rooms.empty()) fail("There is no map yet. Draw a room, or choose a generator.");
  if (project[floor].frozen) fail("The map is frozen, and has no recipe to change.");
  pin_whole(project, floor);
  const auto adopt = [](const Layout& drawn, Recipe recipe) {
    Layout adopted = drawn;
    set_story(adopted, story_of(drawn));
    recipe.place.origin = drawn.origin;
    adopted.recipe = std::move(recipe);
    adopted.furnishing = {};
    return adopted;
  };
  Recipe recipe = recipe_describing(project[floor]);
  recipe.furnishing = project[floor].furnishing;
  return with_floor_recipe(std::move(project), floor, recipe, adopt);
}

Project laid_out_anew(Project project, int floor, const GenerateOptions& options) {
  if (!can_generate(project[floor]))
    fail("This map is frozen or has no generator, so it cannot be laid out anew.");
  const Recipe recipe = recipe_for_floor(project, floor);
  return with_floor_recipe(std::move(project), floor, recipe, [&](const Layout& old, Recipe placed) {
    return regenerate(old, std::move(placed), options);
  });
}

int kept_rooms(const Project& project, Scope scope) {
  int fewest = std::numeric_limits<int>::max();
  for (int floor = 0; floor < project.size(); ++floor) {
    if (floor != scope.floor && !scope.all_floors) continue;
    const Layout& layout = project[floor];
    fewest = std::min(fewest, is_kept_whole(layout) ? count_rooms(layout) : count_rooms(take_pins(layout)));
  }
  return fewest;
}

Project with_flow_of_map(Project project, int floor, const Remake& remake) {
  Layout level = project[floor];
  Recipe recipe = make_recipe(flow_generator().name);
  if (level.recipe) recipe = follows_a_flow(level) ? *level.recipe : with_generator(*level.recipe, recipe);
  std::vector<Flow> patterns = std::move(recipe.flow.patterns);
  recipe.flow = take_flow(level);
  recipe.flow.patterns = std::move(patterns);
  recipe.place.up = has_way_in(level) ? std::optional(StairsEnd{}) : std::nullopt;
  if (!follows_a_flow(level)) take_flow_proportions(level, recipe);
  // Its rooms now name their nodes.
  project.floors[floor].layout = std::make_shared<const Layout>(std::move(level));
  return with_floor_recipe(std::move(project), floor, recipe, remake);
}

}  // namespace warren
