#include "core/floors/refresh.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/floors/reach.hpp"
#include "core/floors/remake.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/floors/tilesets.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/generate/regenerate.hpp"
#include "core/model/things.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// Whether a floor is generated at all. One whose own settings are unknown to this Warren is not.
bool is_generated(const Project& project, int floor) {
  const Layout& layout = project[floor];
  const Overrides& own = project.floors[floor].overrides;
  const bool own_settings = own.generator || !own.unknown_params.empty();
  return layout.recipe && !layout.frozen && (can_generate(layout) || !own_settings || layout.rooms.empty());
}

/// Whether a floor has no map yet, or one that was made from other settings than it has now.
bool lags_behind(const Project& project, int floor) {
  if (!is_generated(project, floor)) return false;
  const Layout& saved = project[floor];
  const Recipe wanted = recipe_for_floor(project, floor);
  return saved.rooms.empty() ||
         (is_known(wanted) && !(is_known(*saved.recipe) && same_settings(wanted, *saved.recipe)));
}

/// With its place among the others, and its share of the project's new seed if there is one.
Recipe placed_recipe(const Project& project, int floor, bool entrance, const std::optional<Seed>& seed) {
  const Layout& old = project[floor];
  Recipe recipe = recipe_for_floor(project, floor);
  recipe.place = place_for(project, floor, entrance);
  if (!seed) return recipe;
  recipe.seed = floor_seed(*seed, project.floors[floor].id);
  recipe.place.down_from_up.reset();
  const bool lies_anywhere = old.no_build.empty() && std::ranges::none_of(old.rooms, &Room::pinned);
  if (floor == 0 && lies_anywhere && !old.rooms.empty()) recipe.place.origin = {};
  return recipe;
}

/// Nothing if the floor is up to date.
std::optional<Layout> refreshed_floor(const Project& project, int floor, const Refresh& how, bool entrance) {
  const Layout& old = project[floor];
  if (how.seed ? is_generated(project, floor) : lags_behind(project, floor))
    return how.remake(old, placed_recipe(project, floor, entrance, how.seed));
  const FloorPlace place = place_for(project, floor, entrance);
  return has_flights_for(old, place) ? std::nullopt : std::optional(with_flights(old, place));
}

/// For a floor that is made by itself, so that its neighbours can stay where they lie.
Recipe recipe_between_neighbours(const Project& project, int floor, bool entrance, const Seed& seed) {
  Recipe recipe = placed_recipe(project, floor, entrance, std::nullopt);
  recipe.seed = seed;
  recipe.place.down_from_up = span_between_neighbours(project, floor);
  return recipe;
}

/// Gives the project the seed of `how`, and leaves that seed in `how` only if it is a new one. Also decides
/// `how.entrance`.
void begin_refresh(Project& project, Refresh& how) {
  if (!project.recipe || project.recipe->seed == how.seed) how.seed.reset();
  if (how.seed) {
    Recipe settings = *project.recipe;
    settings.seed = *how.seed;
    set_settings(project, std::move(settings));
  }
  how.entrance = how.entrance.value_or(has_entrance(project));
}

void refresh_floor(Project& project, int floor, const Refresh& how) try {
  if (std::optional<Layout> made = refreshed_floor(project, floor, how, how.entrance.value_or(false)))
    project.floors[floor].layout = std::make_shared<const Layout>(std::move(*made));
} catch (const Error& error) {
  throw prefixed(floor_prefix(project, floor), error);
}

Floor new_floor(const Project& project) {
  std::int64_t highest = 0;
  for (const Floor& floor : project.floors) highest = std::max(highest, parse_whole(floor.id).value_or(0));
  std::string id = std::to_string(highest + 1);
  while (floor_index(project, id) >= 0) id += '+';
  Layout layout{
      .recipe = *project.recipe, .marker_kinds = project[0].marker_kinds, .tileset = shared_tileset(project)};
  layout.recipe->seed = floor_seed(project.recipe->seed, id);
  return {id, std::make_shared<const Layout>(std::move(layout))};
}

}  // namespace

Remake around_pins(const GenerateOptions& options) {
  return [options](const Layout& old, Recipe recipe) { return remade(old, std::move(recipe), options); };
}

Project refreshed(Project project, Refresh how) {
  begin_refresh(project, how);
  const int floors = how.most_floors > 0 ? std::min(how.most_floors, project.size()) : project.size();
  for (int floor = 0; floor < floors; ++floor) refresh_floor(project, floor, how);
  link_flights(project);
  align_floors(project);
  complete_used_up(project);
  return project;
}

void require_runnable(const Project& project) {
  for (int floor = 0; floor < project.size(); ++floor) {
    if (!is_generated(project, floor)) continue;
    Recipe recipe = recipe_for_floor(project, floor);
    take_pins_into(recipe, project[floor]);
    try {
      require_runnable(recipe);
    } catch (const Error& error) {
      if (error.code() == code::bad_pins && !project[floor].rooms.empty())
        refuse_by_number(project[floor], recipe);
      throw prefixed(floor_prefix(project, floor), error);
    }
  }
}

bool holds_level_for(const Project& project, const Seed& seed) {
  for (int floor = 0; floor < project.size(); ++floor) {
    if (lags_behind(project, floor)) return false;
  }
  return project.recipe && project.recipe->seed == seed;
}

std::optional<Recipe> recipe_for_new_seeds(const Project& project) {
  const Layout& only = project[0];
  if (project.size() > 1 || !is_generated(project, 0) || std::ranges::any_of(only.rooms, &Room::pinned))
    return std::nullopt;
  Recipe recipe = placed_recipe(project, 0, has_entrance(project), project.recipe->seed);
  take_pins_into(recipe, only);
  return recipe;
}

Project with_floors(Project project, int floors) {
  if (floors > limits::floors) fail("A project has at most {} floors.", limits::floors);
  if (!project.recipe && project.size() < floors) set_settings(project, make_recipe("digger"));
  while (project.size() < floors) project.floors.push_back(new_floor(project));
  return project;
}

void put_generated(Project& project, int floor, Layout made) {
  project.floors[floor].layout = std::make_shared<const Layout>(std::move(made));
  link_flights(project);
  align_floors(project, floor > 0 ? floor - 1 : std::min(1, project.size() - 1));
}

Project with_floor_recipe(Project project, int floor, const Recipe& recipe, const Remake& remake) {
  override_settings(project, floor, recipe);
  const bool entrance = has_entrance(project) || (floor == 0 && recipe.place.up);
  Layout made = remake(project[floor], recipe_between_neighbours(project, floor, entrance, recipe.seed));
  put_generated(project, floor, std::move(made));
  return project;
}

Project reroll_floor(Project project, int floor, const Seed& seed, const Remake& remake) {
  // About one seed in fifty fits. The budget is in rooms, so that a large floor is not tried for minutes.
  constexpr int most_tries = 2000;
  const Layout& old = project[floor];
  Recipe recipe = recipe_between_neighbours(project, floor, has_entrance(project), seed);
  const std::optional<Point> span = recipe.place.down_from_up;
  const auto fits = [&](const Layout& made) {
    return !span || flight_of(made, Flight::down)->at - flight_of(made, Flight::up)->at == *span;
  };
  Layout best = remake(old, recipe);
  const std::size_t most_rooms = generator_named(recipe.generator).is_slow ? 0 : 60'000;
  Random random(seed.number(), "reroll a floor", 0);
  for (int tries = 1; !fits(best) && tries < most_tries && tries * best.rooms.size() < most_rooms; ++tries) {
    recipe.seed = Seed(random.within({100'000, 999'999}));
    try {
      if (Layout made = remake(old, recipe); fits(made)) best = std::move(made);
    } catch (const Error&) {
      break;
    }
  }
  put_generated(project, floor, std::move(best));
  return project;
}

Project generate_project(const Project& project, const Seed& seed) {
  return refreshed(project, {.seed = seed});
}

Layout generate_floor(const Project& project, int floor, const Seed& seed) {
  TopFloors none;
  return generate_floor(project, floor, seed, {}, none);
}

Layout generate_floor(Project project, int floor, const Seed& seed, const GenerateOptions& options,
                      TopFloors& made) {
  if (floor < 0 || floor >= project.size())
    fail("There is no floor {} in a project of {}; they count from 0 here.", floor, project.size());
  Refresh how;
  how.remake = around_pins(options);
  how.seed = seed;
  begin_refresh(project, how);
  // The next floor too, for the id of the stairs that this one leads to.
  for (int each = 0; each < std::min(floor + 2, project.size()); ++each) {
    if (each < std::ssize(made)) {
      project.floors[each].layout = made[each];
    } else {
      refresh_floor(project, each, how);
      made.push_back(project.floors[each].layout);
    }
  }
  const Things used_up = used_up_in(project);
  Layout layout = linked_and_aligned(std::move(project), floor);
  for (const std::string& name : missing_used_up(layout, used_up)) set_listed(layout.used_up, name);
  return layout;
}

}  // namespace warren
