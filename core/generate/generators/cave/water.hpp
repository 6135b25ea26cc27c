#pragma once

#include "core/generate/draft/draft.hpp"

namespace warren {

/// Lays water in the caves that are not kept. `stream` is a share of the longest way through them.
Pass water_pass(Chance pools, Chance stream);

}  // namespace warren
