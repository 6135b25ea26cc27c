#include "warren/prepared.hpp"

#include <mutex>

#include "core/base/fail.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/refresh.hpp"
#include "core/floors/settings.hpp"
#include "core/generate/regenerate.hpp"

namespace warren {

struct Prepared::State {
  explicit State(Project saved) : project(std::move(saved)), only_recipe(recipe_for_new_seeds(project)) {}

  /// On first use, since settings may be at odds until all have been set.
  const PreparedRecipe& prepare(const Recipe& recipe) {
    const std::lock_guard lock(mutex);
    if (!prepared) {
      prepared.emplace(recipe);
      surroundings = with_generated(project[0], {});
    }
    return *prepared;
  }

  Layout generate(const Seed& seed, int floor, const GenerateOptions& options) {
    stop_if_cancelled(options.progress);
    const bool from_saved_map = only_recipe && only_recipe->seed == seed && !project[0].rooms.empty();
    if (only_recipe && floor == 0 && !from_saved_map) {
      Layout made = prepare(*only_recipe).generate(seed, options);
      return with_generated(surroundings, std::move(made));
    }
    if (floor >= 0 && floor < project.size() && holds_level_for(project, seed)) return project[floor];
    return generate_floor(project, floor, seed, options);
  }

  Project project;
  std::optional<Recipe> only_recipe;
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
  return project().recipe.get();
}

Prepared Prepared::with_param(std::string_view key, std::string_view value) const {
  Project next = project();
  set_setting(next, key, value);
  return Prepared(std::move(next));
}

Prepared Prepared::with_ramp(std::string_view key, std::string_view first, std::string_view last) const {
  Project next = project();
  set_ramp(next, key, first, last);
  return Prepared(std::move(next));
}

Layout Prepared::generate(const Seed& seed, int floor, const Cancel* cancel) const try {
  return state_->generate(seed, floor, {.progress = cancel != nullptr ? cancel->progress_.get() : nullptr});
} catch (const Cancelled&) {
  fail_with(code::cancelled, "The generation was cancelled.");
}

}  // namespace warren
