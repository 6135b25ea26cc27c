// Making one edge of several, so that all they meant still holds. What one door cannot hold, such as a secret
// and a lock, goes onto two doors with a small room between them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// The place of the edge between two nodes, whichever way it leads, or -1.
int edge_between(const Flow& flow, std::string_view a, std::string_view b);

/// Edges between the same two nodes, the flow's own among them, describe one way, and a player has to pass
/// all their doors. Only one-way edges that lead opposite ways are two ways. An edge from a node to itself is
/// left out. Throws Error if the flow would grow past its limits.
void add_edges(Flow& flow, const std::vector<FlowEdge>& edges);

/// Adds a way that a player may take instead of any that the two nodes have already.
void add_other_way(Flow& flow, const FlowEdge& edge);

/// Removes nodes and their edges. A way that led through them stays: as one edge, or else through a small
/// room in the node's place. Gives the ids of those small rooms.
std::vector<std::string> take_out(Flow& flow, const std::vector<std::string>& ids);
/// The id that `take_out` gives the small room in a node's place.
std::string stand_in_id(const Flow& flow, std::string id);

}  // namespace warren
