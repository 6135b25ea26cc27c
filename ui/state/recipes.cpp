#include "ui/state/recipes.hpp"

#include <fmt/format.h>

#include <random>

#include "authoring/edit/reroll.hpp"
#include "core/generate/catalog.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "ui/state/wording.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

bool same_settings(const std::optional<Recipe>& a, const Recipe& b) {
  return a && a->generator == b.generator && a->params == b.params && a->templates == b.templates;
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
}

void Recipes::forget_document() {
  seeds_ = {};
  last_used_.clear();
  drop_refused();
}

void Recipes::preview(const Gesture& gesture, Recipe recipe) {
  if (layout().frozen) return notices_.say(frozen_message, Notice::Level::warning);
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
    // A map that was drawn or imported is kept whole by its first generator.
    const bool whole = !base->recipe && std::ranges::none_of(base->rooms, &Room::pinned);
    Edit made{regenerate(whole ? set_pinned(*base, all_rooms(*base), true).layout : *base, recipe,
                         {.progress = &progress, .steps = steps.get()})};
    if (whole) return made;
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
  set(label, std::move(recipe));
}

void Recipes::set_generator(const std::string& name) {
  const bool had_one = shown() != nullptr;
  if (had_one) last_used_[shown()->generator] = *shown();
  const auto last = last_used_.find(name);
  Recipe recipe = last != last_used_.end() ? last->second : make_recipe(name);
  // The recipe's count includes the rooms that are there, and the designer expects some more.
  if (const int rooms = value_or(recipe.params, "rooms", 0);
      !had_one && rooms > 0 && 2 * count_rooms(layout()) > rooms)
    recipe.params["rooms"] = std::min(count_rooms(layout()) + rooms / 2,
                                      find_param(generator_named(name).params, "rooms")->limits.max);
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

void Recipes::set_seed(const std::string& label, const Seed& seed) {
  if (shown() == nullptr)
    return notices_.say("This map has no generator yet. Choose one to grow a level around it.",
                        Notice::Level::warning);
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
