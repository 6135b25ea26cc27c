#include "ui/state/recipes.hpp"

#include <fmt/format.h>

#include <random>
#include <ranges>

#include "authoring/edit/floors.hpp"
#include "authoring/edit/flow_and_map.hpp"
#include "authoring/edit/reroll.hpp"
#include "core/base/text.hpp"
#include "core/floors/remake.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/take_flow.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/presets.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "ui/state/wording.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

/// A map that was drawn or imported is, by its first generator.
bool is_kept_whole(const Layout& layout) {
  return !layout.recipe && std::ranges::none_of(layout.rooms, &Room::pinned);
}

std::string released_notice(const std::vector<Id>& rooms) {
  return rooms.empty() ? ""
                       : fmt::format("{} went with {}.", counted(std::ssize(rooms), "pinned room"),
                                     rooms.size() == 1 ? "its node" : "their nodes");
}

}  // namespace

Seed fresh_seed() {
  return Seed(100'000 + std::random_device{}() % 900'000);
}

const Recipe* Recipes::shown() const {
  if (!wanted_ && all_floors()) return project().recipe.get();
  const auto& chosen = wanted_ ? wanted_ : layout().recipe;
  return chosen ? &*chosen : nullptr;
}

void Recipes::drop_refused() {
  wanted_.reset();
  wanted_ramps_.reset();
  refusal_.clear();
}

void Recipes::follow_document() {
  follow_floor();
  if (const Recipe* recipe = all_floors() ? project().recipe.get() : of_floor()) seeds_.visit(recipe->seed);
  flow_is_broken_ = layout().recipe && has_broken_flow(*layout().recipe);
}

void Recipes::forget_document() {
  seeds_ = {};
  last_used_.clear();
  for_one_floor_ = false;
  floor_id_.clear();
  memory_ = std::make_shared<Memory>();
  drop_refused();
}

const std::string& Recipes::Memory::edits_of(const std::shared_ptr<const Layout>& layout,
                                             Progress& progress) {
  std::erase_if(unpinned, [](const auto& entry) { return entry.first.expired(); });
  if (const auto known = unpinned.find(layout); known != unpinned.end()) return known->second;
  std::string edits = unpinned_edits(*layout, last_generated ? &*last_generated : nullptr, &progress);
  if (edits.empty()) return unpinned[layout];
  const Layout* now = layout.get();
  for (const auto& [before, after] : std::views::reverse(revisions)) {
    if (after->recipe != now->recipe) continue;
    edits = unpinned_edits(*now, after.get());
    if (!edits.empty()) return unpinned[layout] = std::move(edits);
    now = before.get();
  }
  return unpinned[layout] = now == layout.get() ? std::move(edits) : unpinned_edits(*now, nullptr, &progress);
}

void Recipes::note_revision(const Project& before) {
  changes_.settle();
  auto next = std::make_shared<Memory>();
  next->revisions = memory_->revisions;
  for (int floor = 0; floor < before.size(); ++floor) {
    if (before[floor].recipe != project()[floor].recipe)
      next->revisions.emplace_back(before.floors[floor].layout, project().floors[floor].layout);
  }
  memory_ = std::move(next);
}

void Recipes::preview(const Gesture& gesture, Recipe recipe) {
  if (layout().frozen) return notices_.say(frozen_message, Notice::Level::warning);
  if (all_floors()) return preview_settings(gesture, std::move(recipe), ramps());
  if (flow_is_broken_ && has_broken_flow(recipe)) return preview_flow(gesture, std::move(recipe));
  preview_floor(gesture, std::move(recipe));
}

void Recipes::preview_floor(const Gesture& gesture, Recipe recipe) {
  const bool dragging = changes_.continues(gesture, Changes::Kind::generation);
  // The timeline will want the steps of a small map, so they are recorded as it is made. A floor may yet be
  // moved.
  const bool small = layout().rooms.size() <= Playback::small_layout && project().size() == 1 &&
                     layout().recipe && same_settings(*layout().recipe, recipe) &&
                     layout().recipe->seed != recipe.seed;
  const auto steps = small && !dragging ? std::make_shared<Steps>() : nullptr;

  const auto make = [recipe, dragging, steps, memory = memory_](const Project& project, int floor,
                                                                Progress& progress) {
    const std::shared_ptr<const Layout>& base = project.floors[floor].layout;
    // A slider that is dragged back to where it was gives back the very map, hand edits and all.
    if (dragging && base->recipe && same_settings(*base->recipe, recipe) && base->recipe->seed == recipe.seed)
      return Outcome{project, floor};
    Recipe placed = recipe;
    placed.place = place_for(project, floor, has_entrance(project) || (floor == 0 && recipe.place.up));
    placed.place.down_from_up = span_between_neighbours(project, floor);
    const bool whole = is_kept_whole(*base);
    const std::vector<Id> released = pins_of_removed_nodes(*base, recipe);
    Layout from = *base;
    for (Room& room : from.rooms) room.pinned = room.pinned || whole;
    // A generator's last settings may hold pins that have gone since.
    replace_keep(placed, from.recipe ? from.recipe->keep : Keep{});
    Edit made{remade(from, std::move(placed), {.progress = &progress, .steps = steps.get()}),
              {},
              released_notice(released)};
    // There is nothing to compare with if the map lags behind a flow that was still being drawn.
    if (!whole && released.empty() && !has_same_rooms(*base, made.layout) &&
        !(base->recipe && has_broken_flow(*base->recipe))) {
      if (const std::string& edits = memory->edits_of(base, progress); !edits.empty())
        made.caveat = fmt::format("The new layout drops {}. Only pinned rooms keep their edits.", edits);
      memory->last_generated = made.layout;
    }
    if (std::string notice = reroll_notice(made.layout); !notice.empty() && !whole && released.empty())
      made.caveat = std::move(notice);
    return on_generated_floor(project, floor, std::move(made));
  };
  const auto over = [this, steps] {
    if (steps && changes_.document().previewing()) playback_.offer(changes_.document().shared(), steps);
  };
  launch(gesture, std::move(recipe), {make, {}, over});
}

void Recipes::launch(const Gesture& gesture, Recipe recipe, Changes::Task task) {
  if (playback_.rewound()) playback_.go_to_end();
  // It may land within this call, or later.
  const auto waiting = std::make_shared<bool>(true);
  task.refused = [this, recipe, waiting](const Error& error) {
    *waiting = false;
    wanted_ = recipe;
    refusal_ = with_labels(error, recipe.generator);
    if (all_floors() && recipe.generator != project().recipe->generator)
      refusal_ =
          fmt::format("This generator is for all floors. For this one alone, choose Only floor {} first. {}",
                      changes_.document().floor() + 1, refusal_);
  };
  task.over = [this, waiting, over = std::move(task.over)] {
    *waiting = false;
    drop_refused();
    if (over) over();
  };
  changes_.preview_generation(gesture, Changes::Kind::generation, std::move(task));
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
  const int kept =
      all_floors() ? 0 : count_rooms(is_kept_whole(layout()) ? Plan(layout()) : Plan(keep_pins(layout())));
  leave_space_to_grow(recipe, kept);
  set(label, std::move(recipe));
}

Recipe Recipes::recipe_for(const std::string& name) const {
  const auto last = last_used_.find(name);
  Recipe recipe = last != last_used_.end() ? last->second : make_recipe(name);
  if (const int floor = changes_.document().floor(); project().size() > 1 && !all_floors()) {
    // It begins by following the project, as far as that generator can.
    Project following = project();
    replace_floor(following, floor, std::make_shared<const Layout>(Layout{.recipe = recipe}));
    std::erase_if(following.floors[floor].own, [](const std::string& key) { return key != own::generator; });
    recipe = recipe_for_floor(following, floor);
  }
  return shown() != nullptr ? with_preset(*shown(), std::move(recipe)) : recipe;
}

void Recipes::set_generator(const std::string& name) {
  const bool had_one = shown() != nullptr;
  if (had_one) last_used_[shown()->generator] = *shown();
  set_settings("Generator: " + generator_named(name).label, recipe_for(name));
  if (all_floors() && refusal_.empty() && notices_.current.level == Notice::Level::info) {
    notices_.say(
        fmt::format(
            "That changed the generator of all floors. For this one alone, undo, and choose Only floor {}.",
            changes_.document().floor() + 1),
        Notice::Level::warning);
  }
  if (had_one && !all_floors() && refusal_.empty() && notices_.current.level == Notice::Level::info &&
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
  if (wanted_ || all_floors() || effect_of_change(*shown(), changed.params) == Effect::layout)
    return preview(gesture, std::move(changed));
  // A generation would start from today's pins, and so could move rooms.
  playback_.go_to_end();
  changes_.preview_edit(
      gesture, [&](Layout layout) { return Edit{with_params_in_place(std::move(layout), changed.params)}; });
}

void Recipes::preview_flow(const Gesture& gesture, Recipe changed) {
  if (all_floors()) return preview(gesture, std::move(changed));
  playback_.go_to_end();
  const bool in_step = !wanted_ && layout().recipe && changed.templates == layout().recipe->templates &&
                       changed.place.up.has_value() == layout().recipe->place.up.has_value();
  std::optional<Layout> made =
      in_step ? with_flow_in_place(changes_.document().committed(), changed.flow) : std::nullopt;
  if (!made && !has_broken_flow(changed)) return preview(gesture, std::move(changed));
  // A flow that is half drawn is still the designer's work, to be saved and undone. The map waits for it.
  if (changes_.generating() != nullptr) changes_.cancel();
  const std::vector<Id> released = pins_of_removed_nodes(changes_.document().committed(), changed);
  changed.place = place_for(project(), changes_.document().floor(), has_entrance(project()));
  if (!made)
    made.emplace(set_pinned(changes_.document().committed(), released, false).layout).recipe =
        std::move(changed);
  drop_refused();
  changes_.preview_edit(gesture, [&](const Layout&) { return Edit{*made, {}, released_notice(released)}; });
}

void Recipes::set_flow(const std::string& label, Flow flow, bool entrance) {
  const std::string name(flow_generator_name);
  Recipe recipe = shown() != nullptr && shown()->generator == name ? *shown() : recipe_for(name);
  recipe.flow = std::move(flow);
  if (entrance && !recipe.place.up) recipe.place.up.emplace();
  changes_.finish();
  preview_flow(label, std::move(recipe));
  changes_.finish();
}

void Recipes::take_flow() {
  changes_.settle();
  if (std::string obstacle = changes_.obstacle(); !obstacle.empty())
    return notices_.say(obstacle, Notice::Level::error);
  for_one_floor_ = project().size() > 1;
  const auto make = [](const Project& project, int floor, Progress& progress) {
    Layout level = project[floor];
    Recipe recipe = make_recipe(flow_generator_name);
    if (level.recipe) recipe = follows_a_flow(level) ? *level.recipe : with_preset(*level.recipe, recipe);
    recipe.flow = warren::take_flow(level);
    recipe.place = place_for(project, floor, has_entrance(project) || has_way_in(level));
    if (!follows_a_flow(level)) take_proportions(level, recipe);
    if (!has_broken_flow(recipe))
      return on_generated_floor(project, floor,
                                {regenerate(level, std::move(recipe), {&progress}), Selection{}});
    level.recipe = std::move(recipe);
    return on_floor(project, floor, {std::move(level)});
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
  if (project().size() > 1 && !all_floors() && !wanted_ && can_generate(layout())) return reroll_floor();
  set_seed("Reroll", fresh_seed());
}

void Recipes::reroll_part(const std::vector<Id>& rooms, Rect area) {
  changes_.finish();
  if (std::string obstacle = changes_.obstacle(); !obstacle.empty())
    return notices_.say(obstacle, Notice::Level::error);
  const auto make = [rooms, area, variation = static_cast<int>(fresh_seed().number())](
                        const Project& project, int floor, Progress& progress) {
    Edit made{warren::reroll_part(project[floor], rooms, area, variation, &progress), Selection{}};
    // The new rooms are selected, so that the same key tries again.
    for (const Room& room : made.layout.rooms) {
      if (index_of(made.layout.recipe->keep.rooms, room.id) < 0) made.selection->rooms.push_back(room.id);
    }
    return on_generated_floor(project, floor, std::move(made));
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
