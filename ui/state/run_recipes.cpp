// The part of Recipes that concerns a project of several floors.
#include <algorithm>

#include <fmt/format.h>

#include "authoring/edit/floors.hpp"
#include "authoring/edit/reroll.hpp"
#include "core/base/text.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/generate/in_place.hpp"
#include "ui/state/recipes.hpp"
#include "ui/state/wording.hpp"

namespace warren::ui {
namespace {

/// Names the floors that were generated anew because their places among the others have changed.
std::string ramp_notice(const Project& before, const Project& after) {
  if (before.ramps.empty() || std::ranges::equal(before.floors, after.floors, {}, &Floor::id, &Floor::id))
    return "";
  std::vector<std::string> changed;
  for (int floor = 0; floor < after.size(); ++floor) {
    const int old = floor_index(before, after.floors[floor].id, floor);
    if (old >= 0 && !has_same_rooms(before[old], after[floor])) changed.push_back(std::to_string(floor + 1));
  }
  if (changed.empty()) return "";
  return fmt::format("The ramps now give other values, so {} generated anew, around any pins.",
                     changed.size() == 1  ? "floor " + changed[0] + " was"
                     : changed.size() > 6 ? fmt::format("{} floors were", changed.size())
                                          : "floors " + joined(changed, ", ") + " were");
}

}  // namespace

std::string Recipes::Memory::losses(const Project& before, const Project& after, Progress& progress) {
  for (int floor = 0; floor < after.size(); ++floor) {
    const int old = floor_index(before, after.floors[floor].id, floor);
    if (old < 0 || !before[old].recipe || has_same_rooms(before[old], after[floor]) ||
        has_broken_flow(*before[old].recipe))
      continue;
    if (after[floor].recipe && !pins_of_removed_nodes(before[old], *after[floor].recipe).empty())
      return fmt::format("On floor {}, a pinned room went with its node.", floor + 1);
    if (const std::string& edits = edits_of(before.floors[old].layout, progress); !edits.empty())
      return fmt::format("The new floor {} drops {}. Only pinned rooms keep their edits.", floor + 1, edits);
  }
  return "";
}

void Recipes::follow_floor() {
  const Floor& floor = project().floors[changes_.document().floor()];
  if (std::exchange(floor_id_, floor.id) == floor.id) return;
  const bool was_all = all_floors();
  floor_stands_apart_ = !floor.layout->recipe || owns(floor, own::generator) || owns(floor, own::flow);
  if (!was_all || !all_floors()) seeds_ = {};
}

void Recipes::set_all_floors(bool all) {
  changes_.settle();
  drop_refused();
  for_one_floor_ = !all;
  floor_stands_apart_ = false;
  seeds_ = {};
  last_used_.clear();
  follow_document();
}

const Recipe* Recipes::of_floor() const {
  const std::optional<Recipe>& own = layout().recipe;
  return !all_floors() ? shown() : own ? &*own : nullptr;
}

void Recipes::preview_settings(const Gesture& gesture, Recipe recipe, std::vector<Ramp> ramps) {
  const auto make = [recipe, ramps, memory = memory_](const Project& before, int floor, Progress& progress) {
    Project project = before;
    project.ramps = ramps;
    // The refresh tells a new seed from the saved one.
    Recipe settings = recipe;
    settings.seed = before.recipe->seed;
    warren::set_settings(project, std::move(settings));
    project = refreshed(std::move(project), {sparing_remake({&progress}), recipe.seed,
                                             recipe.place.up.has_value() || has_entrance(before)});
    std::string caveat = memory->losses(before, project, progress);
    return Outcome{std::move(project), floor, {}, std::move(caveat)};
  };
  wanted_ramps_ = std::move(ramps);
  launch(gesture, std::move(recipe), {make});
}

void Recipes::preview_ramp(const Gesture& gesture, const std::string& key, const std::string& first,
                           const std::string& last) {
  Project changed;
  changed.recipe = std::make_shared<const Recipe>(*shown());
  changed.ramps = ramps();
  try {
    set_ramp(changed, key, first, last);
  } catch (const Error& error) {
    return notices_.say(with_labels(error, shown()->generator), Notice::Level::error);
  }
  if (changed.ramps != ramps()) preview_settings(gesture, *changed.recipe, std::move(changed.ramps));
}

void Recipes::drop_ramp(const std::string& key) {
  std::vector<Ramp> left = ramps();
  std::erase_if(left, [&](const Ramp& ramp) { return ramp.key == key; });
  changes_.finish();
  preview_settings("Remove a ramp", *shown(), std::move(left));
  changes_.finish();
}

void Recipes::change_project(const std::string& label,
                             std::function<Outcome(Project, int floor, const Remake&)> change) {
  changes_.settle();
  drop_refused();
  playback_.go_to_end();
  const auto make = [change = std::move(change), memory = memory_](const Project& before, int floor,
                                                                   Progress& progress) {
    Outcome made = change(before, floor, sparing_remake({&progress}));
    made.selection.emplace();
    if (std::string lost = memory->losses(before, made.project, progress); !lost.empty())
      made.caveat = std::move(lost);
    if (made.caveat.empty()) made.caveat = ramp_notice(before, made.project);
    return made;
  };
  const auto refused = [this](const Error& error) {
    notices_.say(with_labels(error, shown() != nullptr ? shown()->generator : ""), Notice::Level::error);
  };
  // Not the kind that the next slider's move would take the place of.
  changes_.preview_generation(label, Changes::Kind::part_generation, {make, refused});
  changes_.finish();
}

void Recipes::follow_project(const std::string& key) {
  change_project("Follow the project", [key](Project project, int floor, const Remake& remake) {
    std::erase_if(project.floors[floor].own,
                  [&](const std::string& own) { return key.empty() || own == key; });
    return Outcome{refreshed(std::move(project), {remake}), floor};
  });
}

void Recipes::set_floor_seed(const std::string& label, const Seed& seed) {
  if (!all_floors()) return set_seed(label, seed);
  set_all_floors(false);
  set_seed(label, seed);
}

void Recipes::reroll_floor() {
  if (flow_is_broken_) return notices_.say("The flow has a fault. Mend that first.", Notice::Level::warning);
  change_project(fmt::format("Reroll floor {}", changes_.document().floor() + 1),
                 [seed = fresh_seed()](const Project& before, int floor, const Remake& remake) {
                   Outcome made{warren::reroll_floor(before, floor, seed, remake), floor};
                   if (span_between_neighbours(before, floor) != span_between_neighbours(made.project, floor))
                     made.caveat = fmt::format(
                         "Floor {} is rerolled. The floors below it were moved to meet its stairs, and are "
                         "the same otherwise.",
                         floor + 1);

                   return made;
                 });
}

}  // namespace warren::ui
