#include "ui/state/session/recipes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "core/base/lists.hpp"
#include "core/edit/floors.hpp"
#include "core/edit/reroll.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/flow/flow.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/presets.hpp"
#include "core/model/plan.hpp"
#include "core/model/story.hpp"
#include "ui/state/session/wording.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

/// `remake`, except that a change of the flow which cannot be laid out is kept, since it is the designer's
/// drawing. `refusal` then gets the reason.
Remake keeping_the_flow(Remake remake, std::string& refusal) {
  return [remake = std::move(remake), &refusal](const Layout& old, const Recipe& recipe) {
    try {
      return remake(old, recipe);
    } catch (const Error& error) {
      Layout waiting = awaiting_flow(old, recipe);
      if (!lags_behind_flow(waiting)) throw;
      refusal = with_labels(error, recipe.generator);
      return waiting;
    }
  };
}

}  // namespace

Seed fresh_seed() {
  return Seed(100'000 + std::random_device{}() % 900'000);
}

const Recipe* Recipes::shown() const {
  return wanted_ ? &wanted_->recipe : recipe_in(project(), scope());
}

const Recipe* Recipes::of_floor() const {
  return wanted_ && !reaches_others() ? shown() : recipe_in(project(), {scope().floor, false});
}

void Recipes::drop_refused() {
  wanted_.reset();
  refusal_.clear();
}

void Recipes::follow_document() {
  if (floor_id_.empty()) losses_ = std::make_shared<Losses>(project());
  const bool was_all = all_floors();
  const int floor = changes_.document().floor();
  const bool other_floor = floor_id_ != project().floors[floor].id;
  floor_id_ = project().floors[floor].id;
  if (other_floor) floor_stands_apart_ = stands_apart(project(), floor);
  // The window offers no choice of scope then.
  if (project().size() == 1) for_one_floor_ = floor_stands_apart_ = false;
  if (other_floor && !(was_all && all_floors())) {
    seeds_ = {};
    last_used_.clear();
  }
  if (const Recipe* recipe = recipe_in(project(), scope())) seeds_.visit(recipe->seed);
  nudged_.follow(project());
  const std::vector<Seed>& stars = layout().favourites;
  std::erase_if(starred_, [&](const auto& star) {
    return star.first.first == floor_id_ && !has_item(stars, star.first.second, &Seed::text);
  });
  for (const Seed& seed : stars) {
    if (layout().recipe) starred_.try_emplace({floor_id_, seed.text()}, changes_.document().shared());
  }
  flow_is_broken_ = layout().recipe && has_broken_flow(*layout().recipe);
}

void Recipes::forget_document() {
  seeds_ = {};
  nudged_ = {};
  starred_.clear();
  last_used_.clear();
  for_one_floor_ = false;
  floor_id_.clear();
  drop_refused();
}

void Recipes::note_template_change(const Project& before) {
  changes_.settle();
  losses_ = std::make_shared<Losses>(losses_->after_template_change(before, project()));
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

bool Recipes::may_edit() const {
  const std::string obstacle = changes_.obstacle();
  if (!obstacle.empty()) notices_.complain(obstacle);
  return obstacle.empty();
}

bool Recipes::may_reroll() const {
  const char* obstacle = shown() == nullptr
                             ? "This map has no generator yet. Choose one to grow a level around it."
                         : flow_is_broken_ ? "The flow has a fault. Mend that first."
                                           : nullptr;
  if (obstacle != nullptr) notices_.warn(obstacle);
  return obstacle == nullptr;
}

std::optional<Project> Recipes::earlier_project(const Gesture& gesture, const Wanted& wanted) const {
  const Document& document = changes_.document();
  const Project& now = document.committed_project();
  if (!all_floors() || !now.recipe || now.recipe->params == wanted.recipe.params) return std::nullopt;
  for (int entry = document.position(); entry > 0 && document.label(entry) == gesture.label; --entry) {
    const Project& then = document.project_at(entry - 1);
    if (!then.recipe || then.ramps != wanted.ramps ||
        !std::ranges::equal(then.floors, now.floors, {}, &Floor::overrides, &Floor::overrides))
      break;
    if (same_settings(*then.recipe, wanted.recipe) && then.recipe->seed == wanted.recipe.seed) return then;
  }
  return std::nullopt;
}

void Recipes::launch(const Gesture& gesture, Wanted wanted) {
  if (layout().frozen) return notices_.warn(frozen_message);
  if (playback_.rewound()) playback_.go_to_end();
  const auto make = [wanted, all = all_floors(), losses = losses_, nudged = nudged_,
                     earlier = earlier_project(gesture, wanted)](const Project& before, int floor,
                                                                 Progress& progress) {
    if (earlier) return Outcome{*earlier, floor};
    Project project = before;
    project.ramps = wanted.ramps;
    std::string caveat;
    project = with_recipe(std::move(project), {floor, all}, wanted.recipe,
                          keeping_the_flow(nudged.or_else(sparing_remake({&progress})), caveat));
    if (const std::string lost = losses->in_project(before, project, &progress); !lost.empty())
      caveat += (caveat.empty() ? "" : "\n") + lost;
    return Outcome{std::move(project), floor, {}, std::move(caveat)};
  };
  const auto refused = [this, wanted](const Error& error) {
    wanted_ = wanted;
    refusal_ = with_labels(error, wanted.recipe.generator);
    if (reaches_others() && wanted.recipe.generator != project().recipe->generator)
      refusal_ =
          fmt::format("This generator is for all floors. For this one alone, choose Only floor {} first. {}",
                      scope().floor + 1, refusal_);
  };
  changes_.preview_generation(gesture, Changes::Kind::generation,
                              {make, refused, [this] { drop_refused(); }});
  // Quick work has landed, or been refused, by now.
  if (!changes_.busy()) return;
  wanted_ = std::move(wanted);
  refusal_.clear();
}

void Recipes::launch_once(const std::string& label, Changes::Kind kind, Changes::Make make) {
  const auto refused = [this](const Error& error) {
    notices_.complain(with_labels(error, layout().recipe ? layout().recipe->generator : ""));
  };
  changes_.preview_generation(label, kind, {std::move(make), refused, [this] { drop_refused(); }});
  changes_.finish();
}

void Recipes::preview(const Gesture& gesture, Recipe recipe) {
  launch(gesture, {std::move(recipe), ramps()});
}

void Recipes::preview_param(const Gesture& gesture, const std::string& key, const std::string& text) {
  Recipe changed = *shown();
  try {
    set_param(changed, key, text);
  } catch (const Error& error) {
    return notices_.complain(with_labels(error, changed.generator));
  }
  if (changed.params != shown()->params) preview(gesture, std::move(changed));
}

void Recipes::set(const std::string& label, Recipe recipe) {
  changes_.finish();
  preview(label, std::move(recipe));
  changes_.finish();
}

void Recipes::set_settings(const std::string& label, Recipe recipe) {
  leave_space_to_grow(recipe, kept_rooms(project(), scope()));
  set(label, std::move(recipe));
}

Recipe Recipes::recipe_for(const std::string& generator) const {
  const auto last = last_used_.find(generator);
  return settings_for_generator(project(), scope(),
                                last != last_used_.end() ? last->second : make_recipe(generator));
}

void Recipes::set_generator(const std::string& name, const std::optional<Recipe>& preset) {
  const bool had_one = shown() != nullptr;
  if (had_one) last_used_[shown()->generator] = *shown();
  set_settings("Generator: " + generator_named(name).label,
               preset ? settings_for_preset(project(), scope(), *preset) : recipe_for(name));
  if (!had_one || !refusal_.empty() || (!changes_.busy() && notices_.current.level != Notice::Level::info))
    return;
  if (reaches_others()) {
    changes_.remark(
        fmt::format(
            "That changed the generator of all floors. For this one alone, undo, and choose Only floor {}.",
            scope().floor + 1),
        true);
  } else if (!pinned_rooms(layout()).empty()) {
    changes_.remark(
        "The pinned rooms stay where they were, and the new map grows to them. Release them for a fresh "
        "one.",
        true);
  }
}

void Recipes::set_flow(const std::string& label, Flow flow, bool entrance) {
  const std::string name(flow_generator().name);
  Recipe recipe = shown() != nullptr && shown()->generator == name ? *shown() : recipe_for(name);
  recipe.flow = std::move(flow);
  if (entrance && !recipe.place.up) recipe.place.up.emplace();
  set(label, std::move(recipe));
}

void Recipes::take_flow() {
  changes_.settle();
  if (!may_edit()) return;
  for_one_floor_ = project().size() > 1;
  launch_once("Make a flow from the map", Changes::Kind::generation,
              [](const Project& project, int floor, Progress& progress) {
                return Outcome{with_flow_of_map(project, floor, sparing_remake({&progress})), floor,
                               Selection{}};
              });
}

void Recipes::add_sliders() {
  changes_.settle();
  if (!may_edit()) return;
  for_one_floor_ = project().size() > 1;
  launch_once("Use sliders on this map", Changes::Kind::part_generation,
              [](const Project& project, int floor, Progress&) {
                return Outcome{with_sliders(project, floor), floor};
              });
}

void Recipes::lay_out_anew() {
  changes_.settle();
  if (!may_edit() || !may_reroll()) return;
  launch_once("Lay out anew", Changes::Kind::generation,
              [losses = losses_](const Project& before, int floor, Progress& progress) {
                Project project = laid_out_anew(before, floor, {&progress});
                std::string caveat = losses->in_project(before, project, &progress);
                return Outcome{std::move(project), floor, {}, std::move(caveat)};
              });
}

void Recipes::preview_ramp(const Gesture& gesture, const std::string& key, const std::string& first,
                           const std::string& last) {
  Project changed = project();
  changed.recipe = std::make_shared<const Recipe>(*shown());
  changed.ramps = ramps();
  try {
    set_ramp(changed, key, first, last);
  } catch (const Error& error) {
    return notices_.complain(with_labels(error, shown()->generator));
  }
  if (changed.ramps != ramps()) launch(gesture, {*changed.recipe, std::move(changed.ramps)});
}

void Recipes::drop_ramp(const std::string& key) {
  std::vector<Ramp> left = ramps();
  std::erase_if(left, [&](const Ramp& ramp) { return ramp.key == key; });
  changes_.finish();
  launch("Remove a ramp", {*shown(), std::move(left)});
  changes_.finish();
}

void Recipes::follow_project(const std::string& key) {
  change_project("Follow the other floors", [key](Project project, int floor, const Remake& remake) {
    Overrides& own = project.floors[floor].overrides;
    own.params.erase(key);
    if (key.empty()) own = {};
    return Outcome{refreshed(std::move(project), {remake}), floor};
  });
}

void Recipes::set_seed(const std::string& label, const Seed& seed) {
  if (!may_reroll()) return;
  Recipe changed = *shown();
  changed.seed = seed;
  set(fmt::format("{}: seed {}", label, seed.text()), std::move(changed));
}

void Recipes::set_floor_seed(const std::string& label, const Seed& seed) {
  if (!reaches_others()) return set_seed(label, seed);
  if (!may_edit() || !may_reroll()) return;
  change_project(fmt::format("{}: seed {}", label, seed.text()),
                 [seed](Project project, int floor, const Remake& remake) {
                   Recipe recipe = recipe_for_floor(project, floor);
                   recipe.seed = seed;
                   return Outcome{with_floor_recipe(std::move(project), floor, recipe, remake), floor};
                 });
}

bool Recipes::has_left_star(const Seed& seed) const {
  const auto star = starred_.find({floor_id_, seed.text()});
  return star != starred_.end() && layout().recipe && !same_settings(*star->second->recipe, *layout().recipe);
}

void Recipes::return_to_star(const Seed& seed) {
  if (!has_left_star(seed) || !may_edit()) return;
  Recipe recipe = *starred_.at({floor_id_, seed.text()})->recipe;
  recipe.seed = seed;
  change_project("Open as starred: seed " + seed.text(),
                 [recipe](Project project, int floor, const Remake& remake) {
                   project = with_floor_recipe(std::move(project), floor, recipe, remake);
                   // If the floor had that seed already, its map has only been nudged.
                   if (project[floor].story) project = laid_out_anew(std::move(project), floor, {});
                   return Outcome{std::move(project), floor};
                 });
}

void Recipes::reroll() {
  if (!all_floors() && !wanted_ && can_generate(layout())) return reroll_floor();
  set_seed("Reroll", fresh_seed());
}

void Recipes::reroll_floor() {
  if (!may_reroll()) return;
  change_project(fmt::format("Reroll floor {}", scope().floor + 1),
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

void Recipes::reroll_part(const std::vector<Id>& rooms, Rect area) {
  changes_.finish();
  if (!may_edit()) return;
  const auto make = [rooms, area, variation = static_cast<int>(fresh_seed().number())](
                        const Project& before, int floor, Progress& progress) {
    Layout layout = warren::reroll_part(before[floor], rooms, area, variation, &progress);
    // The new rooms are selected, so that the same key tries again.
    Outcome made{before, floor, Selection{}};
    for (const Room& room : layout.rooms) {
      if (index_of(layout.recipe->keep.rooms, room.id) < 0) made.selection->rooms.push_back(room.id);
    }
    put_generated(made.project, floor, std::move(layout));
    return made;
  };
  launch_once("Reroll part", Changes::Kind::part_generation, make);
}

void Recipes::revisit(int direction) {
  if (!can_revisit(direction) || layout().frozen) return;
  changes_.finish();
  set_seed(direction < 0 ? "Back" : "Forward", seeds_.step(direction));
}

void Recipes::change_project(const std::string& label,
                             std::function<Outcome(Project, int floor, const Remake&)> change) {
  changes_.settle();
  drop_refused();
  playback_.go_to_end();
  const auto make = [change = std::move(change), losses = losses_](const Project& before, int floor,
                                                                   Progress& progress) {
    Outcome made = change(before, floor, sparing_remake({&progress}));
    made.selection.emplace();
    if (std::string lost = losses->in_project(before, made.project, &progress); !lost.empty())
      made.caveat = std::move(lost);
    if (made.caveat.empty()) made.caveat = ramp_notice(before, made.project);
    return made;
  };
  // Not the kind that the next slider's move would take the place of.
  launch_once(label, Changes::Kind::part_generation, make);
}

}  // namespace warren::ui
