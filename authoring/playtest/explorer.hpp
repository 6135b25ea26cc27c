#pragma once

#include <vector>

#include "authoring/playtest/journey.hpp"
#include "core/generate/pipeline.hpp"

namespace warren {

/// The sides to step to, in order, for the shortest way to a tile over what has been seen. Empty if there is
/// none.
std::vector<int> way_to(const Playthrough& play, Point goal);

/// Goes on with a playthrough as a player would who knows only what they have seen: to a key or the goal that
/// is near, else to the nearest unknown ground, and when there is none, along the walls in search of secret
/// doors. It stops at the goal, when nothing is left to try, or when cancelled.
void explore(Playthrough& play, Progress* progress = nullptr);
/// The same on each floor, down to the last.
void explore(Journey& journey, Progress* progress = nullptr);

}  // namespace warren
