#pragma once

#include "core/generate/method.hpp"

namespace warren {

// The passes that follow growth, in the order in which they run. Each does nothing unless the recipe
// has the parameter that it serves, so a generator takes part by declaring that parameter.

/// Connects whatever growth has not reached to the start.
Outcome join_parts(Draft& draft);

/// `dead_end_corridors`
void prune_corridors(Draft& draft);

/// `rules`
Outcome place_roles(Draft& draft, BossChoice boss);

/// `locks`, rules that ask for a lock, and kept locks whose key was not kept.
Outcome place_locks(Draft& draft);

/// `loops`
void dig_loops(Draft& draft);

/// `secret_rooms`
Outcome hide_secret_rooms(Draft& draft);

/// The recipe's templates, and `contents`.
void furnish(Draft& draft);

/// Kept rooms that only `join_parts` may connect. In order.
std::vector<Id> reserved_rooms(const Keep& keep, const std::vector<Rule>& rules);

}  // namespace warren
