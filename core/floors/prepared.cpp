#include "warren/prepared.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <vector>

#include "core/base/fail.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/refresh.hpp"
#include "core/floors/settings.hpp"
#include "core/generate/regenerate.hpp"

namespace warren {

/// The floors that were generated for the latest seeds, since each floor needs all those above it. Threads
/// generate outside the lock, so none waits for another, and two may both generate the same floor.
class RecentSeeds {
 public:
  TopFloors floors_for(const Seed& seed) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(entries_, seed, &Entry::seed);
    return found != entries_.end() ? found->floors : TopFloors();
  }

  void remember(const Seed& seed, TopFloors floors) {
    const std::lock_guard lock(mutex_);
    if (const auto found = std::ranges::find(entries_, seed, &Entry::seed); found != entries_.end()) {
      if (found->floors.size() > floors.size()) floors = std::move(found->floors);
      entries_.erase(found);
    }
    if (entries_.size() == most_seeds) entries_.erase(entries_.begin());
    entries_.push_back({seed, std::move(floors)});
  }

 private:
  static constexpr std::size_t most_seeds = 8;

  struct Entry {
    Seed seed;
    TopFloors floors;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;  ///< the latest comes last
};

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
    if (floor >= 0 && floor < project.size() && is_saved_level(seed)) return project[floor];
    TopFloors made = recent.floors_for(seed);
    Layout layout = generate_floor(project, floor, seed, options, made);
    if (project.size() > 1) recent.remember(seed, std::move(made));
    return layout;
  }

  bool is_saved_level(const Seed& seed) {
    if (!project.recipe || project.recipe->seed != seed) return false;
    const std::lock_guard lock(mutex);
    if (!up_to_date) up_to_date = holds_level_for(project, seed);
    return *up_to_date;
  }

  Project project;
  std::optional<Recipe> only_recipe;
  std::mutex mutex;
  std::optional<PreparedRecipe> prepared;
  Layout surroundings;             ///< the only floor without what a generation replaces
  std::optional<bool> up_to_date;  ///< whether the saved floors are those of the settings
  RecentSeeds recent;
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
