// Pools and the stream.
#pragma once

#include "core/generate/generator.hpp"

namespace warren {

/// Lays water in the caves that are not kept. `stream` is a share of the longest way through them.
Pass water_pass(Chance pools, Chance stream);
/// For `pools` and `stream`.
bool nudge_water(Nudge& nudge);

}  // namespace warren
