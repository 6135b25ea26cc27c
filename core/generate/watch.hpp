#pragma once

#include <atomic>

#include "warren/layout.hpp"

namespace warren {

/// Set from another thread to end long work early.
using Cancel = std::atomic<bool>;

/// Lets another thread follow a generation and call it off.
struct Watch {
  Cancel cancel = false;
  std::atomic<int> attempt = 0;
  std::atomic<int> rooms = 0;  ///< of this attempt so far, corridors too
};

/// Thrown out of a generation that was called off.
struct Cancelled {};

/// Whether a refusal says what to change. Finding that out takes more attempts.
enum class Advice { tested, none };

/// `watch` may be null.
Layout generate(const Recipe& recipe, Watch* watch, Advice advice = Advice::tested);

}  // namespace warren
