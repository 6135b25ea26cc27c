#pragma once

#include <vector>

#include "core/analyze/graph.hpp"
#include "warren/check.hpp"

namespace warren {

/// The node of the room under each marker, or -1.
std::vector<int> marker_nodes(const Plan& plan);

/// What a player does who picks up every key in reach and opens every lock that has one.
struct UnlockOrder {
  /// For each node, how many locks had been opened when it was reached; `RoomGraph::unreached` if never.
  std::vector<int> wave;
  /// The doors that were unlocked, as places in `Plan::doors`. `opened[i]` leads into wave i + 1.
  std::vector<int> opened;
};

struct UnlockOptions {
  Id lost_key = 0;                  ///< never picked up
  bool keyless_locks_open = false;  ///< for locks that name no key at all
  std::vector<int> from;            ///< the nodes where the player may begin; empty for the start
};

UnlockOrder unlock_order(const Plan& plan, const RoomGraph& graph, const std::vector<int>& marker_nodes,
                         const UnlockOptions& limits = {});

/// Locks with no key, with their key out of reach, or with a way round.
std::vector<Problem> lock_problems(const Plan& plan, const RoomGraph& graph,
                                   const std::vector<int>& marker_nodes, const UnlockOrder& unlocked);

/// How many locks could be taken out of a plan without cutting anything off.
std::ptrdiff_t ways_round_locks(const Plan& plan);

/// The doors passed from the start to the nearest boss, fetching each key that the way needs.
/// They are places in `Plan::doors`, in order. Empty if no boss can be reached.
std::vector<int> way_to_boss(const Plan& plan, const RoomGraph& graph);

/// The nodes behind one-way doors that a player can enter, with some choice of keys, and from which the level
/// cannot be finished. Finishing is reaching a boss and then a room with the role exit, as far as the level
/// has those. It is empty for a level that cannot be finished at all.
std::vector<int> find_traps(const Plan& plan, const RoomGraph& graph, const std::vector<int>& marker_nodes);

}  // namespace warren
