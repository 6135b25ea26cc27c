#pragma once

#include <string>

#include "core/generate/draft/context.hpp"

// Refusals that need no attempt, because no seed could succeed. Each throws Error.

namespace warren {

void require_usable_pins(const Keep& keep);
/// See `roles_pass`.
void require_possible_rules(const Context& context, int most_rooms, const std::string& rooms_name);

}  // namespace warren
