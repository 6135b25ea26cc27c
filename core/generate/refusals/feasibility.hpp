#pragma once

#include "core/generate/draft/context.hpp"

// Refusals that need no attempt, because no seed could succeed. Each throws Error.

namespace warren {

void require_usable_pins(const Keep& keep);
void require_possible_rules(Context& context);

}  // namespace warren
