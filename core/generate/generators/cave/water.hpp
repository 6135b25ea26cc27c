// Pools, the stream and the flood.
#pragma once

#include "core/generate/generator.hpp"

namespace warren {

struct WaterSettings {
  Chance pools;   ///< the share of chambers that have one
  Chance stream;  ///< a share of the longest way through the caves
  Chance flood;   ///< a share of the floor
};
WaterSettings water_settings(const Params& params);

/// Lays water in the caves that are not kept.
Pass water_pass(WaterSettings settings);
/// For `pools`, `stream` and `flood`.
bool nudge_water(Nudge& nudge);

}  // namespace warren
