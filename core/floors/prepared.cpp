#include "warren/prepared.hpp"

#include <algorithm>
#include <mutex>

#include "core/base/fail.hpp"
#include "core/floors/run.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/generate/regenerate.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

const Recipe* recipe_of(const Project& project) {
  const std::optional<Recipe>& first = project[0].recipe;
  return project.size() > 1 ? project.recipe.get() : first ? &*first : nullptr;
}

/// With the pins that the layout has now. Those of release 0.1 go on giving what they gave, until they
/// change.
Recipe recipe_to_reroll(const Layout& layout) {
  Recipe recipe = *layout.recipe;
  Keep now = take_pins(layout);
  const bool as_released =
      !recipe.keep.reach && !recipe.keep.patch && static_cast<const Plan&>(now) == recipe.keep;
  if (!layout.rooms.empty() && !as_released) replace_keep(recipe, std::move(now));
  return recipe;
}

}  // namespace

struct Prepared::State {
  explicit State(Project saved) : project(std::move(saved)) {}

  /// On first use, since settings may be at odds until all have been set.
  const PreparedRecipe& only_floor() {
    const std::lock_guard lock(mutex);
    if (!prepared) {
      prepared.emplace(recipe_to_reroll(project[0]));
      surroundings = with_generated(project[0], {});
    }
    return *prepared;
  }

  /// Whether the file holds the floors for this seed. Its recipes may no longer give them, as after a
  /// template was edited.
  [[nodiscard]] bool is_saved(const Seed& seed) const {
    const Recipe* recipe = recipe_of(project);
    return !changed && recipe != nullptr && recipe->seed == seed &&
           std::ranges::none_of(project.floors, [](const Floor& floor) {
             return floor.layout->recipe && floor.layout->rooms.empty();
           });
  }

  Layout generate(const Seed& seed, int floor, const GenerateOptions& options) {
    stop_if_cancelled(options.progress);
    if (floor >= 0 && floor < project.size() && is_saved(seed)) return project[floor];
    if (project.size() > 1 || floor != 0) return generate_floor(project, floor, seed, options);
    const Layout& saved = project[0];
    if (!saved.recipe || saved.frozen) return saved;
    try {
      Layout made = only_floor().generate(seed, options);
      return with_generated(surroundings, std::move(made));
    } catch (const Error&) {
      if (std::ranges::none_of(saved.rooms, &Room::pinned)) throw;
      // The editor has a last resort for pins.
      Recipe recipe = *saved.recipe;
      recipe.seed = seed;
      return regenerate(saved, std::move(recipe), options);
    }
  }

  Project project;
  bool changed = false;  ///< whether its recipe is no longer that of its rooms
  std::mutex mutex;
  std::optional<PreparedRecipe> prepared;
  Layout surroundings;  ///< the only floor without what a generation replaces
};

Cancel::Cancel() : progress_(std::make_shared<Progress>()) {}

void Cancel::request() const {
  progress_->cancel = true;
}

Prepared::Prepared(Project project) : state_(std::make_shared<State>(std::move(project))) {}

Prepared::Prepared(Recipe recipe) : Prepared(Project(Layout{.recipe = std::move(recipe)})) {}

const Project& Prepared::project() const {
  return state_->project;
}

const Recipe* Prepared::recipe() const {
  return recipe_of(project());
}

Prepared Prepared::with_param(std::string_view key, std::string_view value) const {
  if (recipe() == nullptr)
    fail_with(code::bad_parameter, "The level was drawn by hand, and has no parameters.");
  Recipe settings = *recipe();
  set_param(settings, key, value);
  Project next = project();
  if (next.size() == 1) {
    change_floor(next, 0, [&](Layout& layout) { layout.recipe = settings; });
  } else {
    std::erase_if(next.ramps,
                  [&](const Ramp& ramp) { return ramp.key == key_as_stored(settings.params, key); });
    set_settings(next, settings);
  }
  Prepared made(std::move(next));
  made.state_->changed =
      state_->changed || settings != *recipe() || made.project().ramps.size() != project().ramps.size();
  return made;
}

Layout Prepared::generate(const Seed& seed, int floor, const Cancel* cancel) const try {
  return state_->generate(seed, floor, {.progress = cancel != nullptr ? cancel->progress_.get() : nullptr});
} catch (const Cancelled&) {
  fail_with(code::cancelled, "The generation was cancelled.");
}

}  // namespace warren
