// What a map lacks because it was too small for it, and should get when it grows.
#pragma once

#include <functional>

#include "core/generate/nudges/nudge.hpp"

namespace warren {

/// How many loops, locks or rooms of a role the map is to get: at most `lacking`, and none unless it has
/// grown. `count` counts them on a map, and `asked` in the settings. What the designer removed is not owed.
int count_owed(const Nudge& nudge, int lacking, const std::function<int(const Plan&)>& count,
               const std::function<int(const Params&)>& asked);

/// How many rooms lie between the start and the nearest boss; 0 if there is no way to a boss.
int boss_rooms_away(const Plan& plan);
/// Whether fewer rooms have brought the boss nearer than it was, and the map has since grown by half.
bool has_outgrown_its_boss(const Nudge& nudge);

}  // namespace warren
