#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "core/generate/draft/context.hpp"
#include "core/generate/draft/draft.hpp"

// Why a recipe is refused, and what to change.

namespace warren {

/// The outcome of the attempts at one recipe.
struct Attempts {
  std::optional<Plan> plan;  ///< the result, if the last attempt succeeded
  int count = 0;
  std::size_t effort = 0;  ///< see `Draft::effort`
  /// By cause and role: how often, and the last such setback.
  std::map<std::pair<Cause, std::string>, std::pair<int, Setback>> setbacks;

  void note(Setback setback);
  /// The setback that stopped the largest share of the attempts that reached its pass. The commonest setback
  /// would mislead, since a few more attempts often get past it.
  [[nodiscard]] const Setback& culprit() const;
};

/// Makes attempts at a recipe, up to an effort. Throws Error if the recipe is refused outright.
using Trial = std::function<Attempts(const Recipe& recipe, std::size_t effort)>;

/// A sentence with keys from `key_of`. Each change that it names has been tried with the recipe's seed, and
/// gave a layout; or, if no single change does, got past this setback.
std::string advice_for(const Setback& setback, const Context& context, const Trial& trial);

// These refusals need no attempt, because no seed could succeed. Each throws Error.
void require_usable_pins(const Pins& keep);
/// See `roles_pass`.
void require_possible_rules(const Context& context, int most_rooms, const std::string& rooms_name);

}  // namespace warren
