#include "ui/state/recipes.hpp"

#include <fmt/format.h>

#include <random>

#include "authoring/edit/flow_and_map.hpp"
#include "authoring/edit/reroll.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "ui/state/wording.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

/// A map that was drawn or imported is, by its first generator.
bool is_kept_whole(const Layout& layout) {
  return !layout.recipe && std::ranges::none_of(layout.rooms, &Room::pinned);
}

bool has_broken_flow(const Recipe& recipe) {
  return recipe.generator == flow_generator_name &&
         std::ranges::count(flow_problems(recipe.flow, recipe.templates), Severity::error,
                            &FlowProblem::severity) > 0;
}

std::string released_notice(const std::vector<Id>& rooms) {
  return rooms.empty() ? ""
                       : fmt::format("{} went with {}.", counted(std::ssize(rooms), "pinned room"),
                                     rooms.size() == 1 ? "its node" : "their nodes");
}

bool same_settings(const std::optional<Recipe>& a, const Recipe& b) {
  return a && a->generator == b.generator && a->params == b.params && a->templates == b.templates &&
         a->flow == b.flow;
}

}  // namespace

Seed fresh_seed() {
  return Seed(100'000 + std::random_device{}() % 900'000);
}

const Recipe* Recipes::shown() const {
  const auto& chosen = wanted_ ? wanted_ : layout().recipe;
  return chosen ? &*chosen : nullptr;
}

void Recipes::drop_refused() {
  wanted_.reset();
  refusal_.clear();
}

void Recipes::follow_document() {
  if (layout().recipe) seeds_.visit(layout().recipe->seed);
  flow_is_broken_ = layout().recipe && has_broken_flow(*layout().recipe);
}

void Recipes::forget_document() {
  seeds_ = {};
  last_used_.clear();
  drop_refused();
}

void Recipes::preview(const Gesture& gesture, Recipe recipe) {
  if (layout().frozen) return notices_.say(frozen_message, Notice::Level::warning);
  if (flow_is_broken_ && has_broken_flow(recipe)) return preview_flow(gesture, std::move(recipe));
  const bool dragging = changes_.continues(gesture, Changes::Kind::generation);
  if (playback_.rewound()) playback_.go_to_end();
  // The timeline will want the steps of a small map, so they are recorded as it is made.
  const bool small =
      layout().rooms.size() <= Playback::small_layout && same_settings(layout().recipe, recipe);
  const auto steps = small && !dragging ? std::make_shared<Steps>() : nullptr;

  const auto make = [recipe, dragging, steps, memory = memory_](const std::shared_ptr<const Layout>& base,
                                                                Progress& progress) {
    // A slider that is dragged back to where it was gives back the very map, hand edits and all.
    if (dragging && same_settings(base->recipe, recipe) && base->recipe->seed == recipe.seed)
      return Edit{*base};
    const bool whole = is_kept_whole(*base);
    const std::vector<Id> released = pins_of_removed_nodes(*base, recipe);
    Edit made{regenerate(set_pinned(*base, whole ? all_rooms(*base) : released, whole).layout, recipe,
                         {.progress = &progress, .steps = steps.get()}),
              {},
              released_notice(released)};
    // There is nothing to compare with if the map lags behind a flow that was still being drawn.
    if (whole || !released.empty() || (base->recipe && has_broken_flow(*base->recipe))) return made;
    if (memory->compared.lock() != base) {
      memory->unpinned_edits =
          unpinned_edits(*base, memory->last_generated ? &*memory->last_generated : nullptr, &progress);
      memory->compared = base;
    }
    memory->last_generated = made.layout;
    if (!memory->unpinned_edits.empty())
      made.caveat =
          fmt::format("The new layout drops {}. Only pinned rooms keep their edits.", memory->unpinned_edits);
    if (std::string notice = reroll_notice(made.layout); !notice.empty()) made.caveat = std::move(notice);
    return made;
  };
  // It may land within this call, or later.
  const auto waiting = std::make_shared<bool>(true);
  const auto refused = [this, recipe, waiting](const Error& error) {
    *waiting = false;
    wanted_ = recipe;
    refusal_ = with_labels(error, recipe.generator);
  };
  const auto over = [this, steps, waiting] {
    *waiting = false;
    drop_refused();
    if (steps && changes_.document().previewing()) playback_.offer(changes_.document().shared(), steps);
  };
  changes_.preview_generation(gesture, Changes::Kind::generation, {make, refused, over});
  if (!*waiting) return;
  wanted_ = std::move(recipe);
  refusal_.clear();
}

void Recipes::set(const std::string& label, Recipe recipe) {
  changes_.finish();
  preview(label, std::move(recipe));
  changes_.finish();
}

void Recipes::set_settings(const std::string& label, Recipe recipe) {
  if (const Recipe* present = shown()) {
    recipe.seed = present->seed;
    recipe.unknown = present->unknown;
    for (const Template& each : present->templates) {
      if (find_named(built_in_templates(), each.name) == nullptr &&
          find_named(recipe.templates, each.name) == nullptr)
        recipe.templates.push_back(each);
    }
  }
  // The count includes the rooms that are kept, and the designer expects some more.
  const int kept = count_rooms(is_kept_whole(layout()) ? Plan(layout()) : Plan(keep_pins(layout())));
  if (const int rooms = value_or(recipe.params, "rooms", 0); rooms > 0 && 4 * kept > 3 * rooms)
    recipe.params["rooms"] =
        std::min(kept + rooms / 2, find_param(generator_named(recipe.generator).params, "rooms")->limits.max);
  set(label, std::move(recipe));
}
void Recipes::set_generator(const std::string& name) {
  const bool had_one = shown() != nullptr;
  if (had_one) last_used_[shown()->generator] = *shown();
  const auto last = last_used_.find(name);
  Recipe recipe = last != last_used_.end() ? last->second : make_recipe(name);
  set_settings("Generator: " + generator_named(name).label, std::move(recipe));
  if (had_one && refusal_.empty() && notices_.current.level == Notice::Level::info &&
      !keep_pins(layout()).rooms.empty()) {
    notices_.say(
        "The pinned rooms stay where they were, and the new map grows to them. Release them for a fresh one.",
        Notice::Level::warning);
  }
}

void Recipes::preview_param(const Gesture& gesture, const std::string& key, const std::string& text) {
  Recipe changed = *shown();
  try {
    set_param(changed, key, text);
  } catch (const Error& error) {
    return notices_.say(with_labels(error, changed.generator), Notice::Level::error);
  }
  if (changed.params == shown()->params) return;
  const Param* param = find_param(generator_named(changed.generator).params, key);
  // A new row of the room rules is more than the cell that was set, unless it is the start's.
  const bool new_row = !shown()->params.contains(key) && split_key(key).row != role::start;
  Effect effect = param != nullptr && !new_row ? param->effect : Effect::layout;
  if (effect == Effect::layout && split_key(key).table == contents_key) effect = Effect::contents;
  if (effect == Effect::layout || wanted_) return preview(gesture, std::move(changed));
  // A generation would start from today's pins, and so could move rooms.
  playback_.go_to_end();
  changes_.preview_edit(gesture, [&](Layout layout) {
    if (effect == Effect::looks) return Edit{with_looks(std::move(layout), changed.params)};
    layout.recipe->params = changed.params;
    const std::vector<Id> rooms = all_rooms(layout);
    return Edit{rescatter(std::move(layout), rooms, changed.seed.number())};
  });
}

void Recipes::preview_flow(const Gesture& gesture, Recipe changed) {
  playback_.go_to_end();
  const bool in_step = !wanted_ && layout().recipe && changed.templates == layout().recipe->templates;
  std::optional<Layout> made =
      in_step ? with_flow_in_place(changes_.document().committed(), changed.flow) : std::nullopt;
  if (!made && !has_broken_flow(changed)) return preview(gesture, std::move(changed));
  // A flow that is half drawn is still the designer's work, to be saved and undone. The map waits for it.
  if (changes_.generating() != nullptr) changes_.cancel();
  const std::vector<Id> released = pins_of_removed_nodes(changes_.document().committed(), changed);
  if (!made)
    made.emplace(set_pinned(changes_.document().committed(), released, false).layout).recipe =
        std::move(changed);
  drop_refused();
  changes_.preview_edit(gesture, [&](const Layout&) { return Edit{*made, {}, released_notice(released)}; });
}

void Recipes::set_flow(const std::string& label, Flow flow) {
  Recipe recipe = shown() != nullptr && shown()->generator == flow_generator_name
                      ? *shown()
                      : make_recipe(flow_generator_name);
  if (shown() != nullptr) recipe.seed = shown()->seed;
  recipe.flow = std::move(flow);
  changes_.finish();
  preview_flow(label, std::move(recipe));
  changes_.finish();
}

void Recipes::take_flow() {
  changes_.settle();
  if (std::string obstacle = changes_.obstacle(); !obstacle.empty())
    return notices_.say(obstacle, Notice::Level::error);
  const auto make = [](const auto& base, Progress& progress) {
    Layout level = *base;
    Recipe recipe = level.recipe && level.recipe->generator == flow_generator_name
                        ? *level.recipe
                        : make_recipe(flow_generator_name);
    recipe.flow = warren::take_flow(level);
    if (!level.recipe || level.recipe->generator != flow_generator_name) take_proportions(level, recipe);
    if (level.recipe) {
      recipe.seed = level.recipe->seed;
      recipe.params[std::string(passage_key)] = passage_width(level);
    }
    if (!has_broken_flow(recipe)) return Edit{regenerate(level, std::move(recipe), {&progress}), Selection{}};
    level.recipe = std::move(recipe);
    return Edit{std::move(level)};
  };
  changes_.preview_generation(
      "Take the flow", Changes::Kind::generation,
      {make, [this](const Error& error) { notices_.say(error.what(), Notice::Level::error); },
       [this] { drop_refused(); }});
  changes_.finish();
}

void Recipes::set_seed(const std::string& label, const Seed& seed) {
  if (shown() == nullptr)
    return notices_.say("This map has no generator yet. Choose one to grow a level around it.",
                        Notice::Level::warning);
  if (flow_is_broken_) return notices_.say("The flow has a fault. Mend that first.", Notice::Level::warning);
  Recipe changed = *shown();
  changed.seed = seed;
  set(fmt::format("{}: seed {}", label, seed.text()), std::move(changed));
}

void Recipes::reroll() {
  set_seed("Reroll", fresh_seed());
}

void Recipes::reroll_part(const std::vector<Id>& rooms, Rect area) {
  changes_.finish();
  if (std::string obstacle = changes_.obstacle(); !obstacle.empty())
    return notices_.say(obstacle, Notice::Level::error);
  const auto make = [rooms, area, variation = static_cast<int>(fresh_seed().number())](const auto& base,
                                                                                       Progress& progress) {
    Edit made{warren::reroll_part(*base, rooms, area, variation, &progress), Selection{}};
    // The new rooms are selected, so that the same key tries again.
    for (const Room& room : made.layout.rooms) {
      if (index_of(made.layout.recipe->keep.rooms, room.id) < 0) made.selection->rooms.push_back(room.id);
    }
    return made;
  };
  const auto refused = [this](const Error& error) {
    notices_.say(with_labels(error, layout().recipe ? layout().recipe->generator : ""), Notice::Level::error);
  };
  changes_.preview_generation("Reroll part", Changes::Kind::part_generation, {make, refused});
  changes_.finish();
}

void Recipes::revisit(int direction) {
  if (!can_revisit(direction) || layout().frozen) return;
  changes_.finish();
  set_seed(direction < 0 ? "Back" : "Forward", seeds_.step(direction));
}

}  // namespace warren::ui
