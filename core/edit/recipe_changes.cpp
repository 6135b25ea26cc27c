#include "core/edit/recipe_changes.hpp"

#include <algorithm>
#include <limits>

#include "core/base/limits.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/take_flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/presets.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

bool is_kept_whole(const Layout& layout) {
  return !layout.recipe && std::ranges::none_of(layout.rooms, &Room::pinned);
}

/// Gives a flow's recipe the room sizes and the share of corridors of the map that the flow was taken from.
void take_proportions(const Layout& map, Recipe& recipe) {
  std::vector<int> widths;
  std::vector<int> heights;
  for (const Room& room : map.rooms) {
    if (room.kind != RoomKind::room) continue;
    widths.push_back(bounds(room.rects).w);
    heights.push_back(bounds(room.rects).h);
  }
  if (widths.empty() || recipe.flow.edges.empty()) return;
  for (auto [key, sizes] : {std::pair("room_width", widths), {"room_height", heights}}) {
    std::ranges::sort(sizes);
    // Rooms have to stretch to meet, so even those of a lattice get some play.
    const int usual = std::clamp(sizes[sizes.size() / 2], 5, limits::flow_room_side - 3);
    recipe.params[key] = Range{std::clamp(sizes[sizes.size() / 10], 3, usual - 2),
                               std::clamp(sizes[sizes.size() * 9 / 10], usual + 3, limits::flow_room_side)};
  }
  const auto dug = std::ranges::count_if(
      recipe.flow.edges, [&](const FlowEdge& edge) { return doors_of(map, edge).size() > 1; });
  recipe.params["corridors"] = percent(static_cast<int>(100 * dug / std::ssize(recipe.flow.edges)));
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
  if (is_kept_whole(project[scope.floor])) {
    change_floor(project, scope.floor, [](Layout& drawn) {
      for (Room& room : drawn.rooms) room.pinned = true;
    });
  }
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
  return present != nullptr ? with_preset(*present, std::move(settings)) : settings;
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
  if (level.recipe) recipe = follows_a_flow(level) ? *level.recipe : with_preset(*level.recipe, recipe);
  recipe.flow = take_flow(level);
  recipe.place.up = has_way_in(level) ? std::optional(StairsEnd{}) : std::nullopt;
  if (!follows_a_flow(level)) take_proportions(level, recipe);
  // Its rooms now name their nodes.
  project.floors[floor].layout = std::make_shared<const Layout>(std::move(level));
  return with_floor_recipe(std::move(project), floor, recipe, remake);
}

}  // namespace warren
