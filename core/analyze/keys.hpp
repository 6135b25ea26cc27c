#pragma once

#include <vector>

#include "core/analyze/graph.hpp"

namespace warren {

/// The locks that join the same two zones as an earlier lock with the same needs, and so lie on a loop
/// without spoiling it. In order.
std::vector<Id> twin_locks(const Plan& plan);
/// How many locks, other than those, could be taken out of a plan without cutting anything off.
std::ptrdiff_t ways_round_locks(const Plan& plan);

/// The doors passed from the start to the nearest boss, fetching each thing that the way needs. What no
/// marker gives is taken as brought from another floor. The doors are places in `Plan::doors`, in order.
/// Empty if no boss can be reached.
std::vector<int> way_to_boss(const Plan& plan, const RoomGraph& graph);

}  // namespace warren
