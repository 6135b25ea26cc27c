#pragma once

#include "core/base/progress.hpp"
#include "warren/layout.hpp"

namespace warren {

class Steps;

struct GenerateOptions {
  Progress* progress = nullptr;
  bool advice = true;      ///< whether a refusal says what to change; finding that out takes more attempts
  Steps* steps = nullptr;  ///< gets the record of the generation
};
Layout generate(const Recipe& recipe, const GenerateOptions& options);

/// Throws the Error that `generate` would give for every seed, if there is one.
void require_runnable(const Recipe& recipe);

struct PartialLayout {
  Layout layout;
  int steps = 0;  ///< fewer than were asked for if the generation ended first
};
/// Runs a generation and stops it after a number of steps.
PartialLayout generate_until(const Recipe& recipe, int steps);

}  // namespace warren
