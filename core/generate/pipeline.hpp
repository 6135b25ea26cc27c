#pragma once

#include <memory>
#include <string_view>

#include "core/base/progress.hpp"
#include "warren/layout.hpp"

namespace warren {

class Steps;
struct Generator;

/// The parameter with the conditions that every seed has to meet.
inline constexpr std::string_view brief_key = "brief";
/// The seed that a recipe's map was drawn with: its own, unless that missed the brief.
Seed working_seed(const Recipe& recipe);

struct GenerateOptions {
  Progress* progress = nullptr;
  bool advice = true;      ///< whether a refusal says what to change; finding that out takes more attempts
  Steps* steps = nullptr;  ///< gets the record of the generation
  bool bare = false;       ///< leaves the recipe out of the layout, to save time where it is only measured
};
Layout generate(const Recipe& recipe, const GenerateOptions& options);
/// Generates with the given generator, whatever the recipe names. The generator need not be in the catalog.
Layout generate(const Generator& generator, const Recipe& recipe, const GenerateOptions& options);

class Pipeline;

/// A recipe that is checked and prepared once, for any number of seeds and threads.
class PreparedRecipe {
 public:
  /// Throws the Error that `generate` would give for every seed, if there is one.
  explicit PreparedRecipe(Recipe recipe);
  PreparedRecipe(const PreparedRecipe&) = delete;
  PreparedRecipe& operator=(const PreparedRecipe&) = delete;
  ~PreparedRecipe();

  /// `options.steps` must be null.
  [[nodiscard]] Layout generate(const Seed& seed, const GenerateOptions& options = {}) const;

 private:
  Point origin_;
  Recipe recipe_;
  std::unique_ptr<const Pipeline> pipeline_;
};

/// Throws the Error that `generate` would give for every seed, if there is one.
void require_runnable(const Recipe& recipe);

}  // namespace warren
