// A flow as one seed has it: a node for each room.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/packing/planar.hpp"
#include "warren/layout.hpp"

namespace warren {

struct Unfolded {
  std::vector<FlowNode> nodes;  ///< the rooms of a chain have one id
  std::vector<int> places;      ///< of each in its chain
  std::vector<FlowEdge> edges;  ///< those that the plane has no space for are stairs
  std::vector<packing::Edge> ends;
  Flow things;  ///< only its lists of things. Here and above, things have the names that the floor gives them
};

/// Draws all that `vary` does, and the length of each chain. `whole` must have no errors. Throws Error if the
/// seed's flow cannot be played.
Unfolded unfold(const Flow& whole, std::uint64_t seed, const Plan& kept, std::string_view mark);

/// Whether a node's room is made the largest: it is a boss's, and the node gives no size.
bool has_hall(const FlowNode& node);

/// Whether two flows would be laid out alike. Roles count only for a hall, or if templates are chosen by
/// them.
bool same_ground(const Unfolded& a, const Unfolded& b, bool roles_matter);
bool same_ground(const FlowNode& a, const FlowNode& b, bool roles_matter);
bool same_ground(const FlowEdge& a, const FlowEdge& b);

/// Gives a plan's rooms and doors the roles, names, locks and keys in which one flow differs from another
/// with the same ground. The rooms and doors of `kept` stay as they are.
void apply_flow(Plan& plan, const Unfolded& from, const Unfolded& to, const Plan& kept, int passage);
/// The flow without its roles, names, locks and keys.
Unfolded bare(Unfolded flow);

/// The room at a place in a node's chain, or null.
const Room* room_of_node(const Plan& plan, std::string_view node, int place);
inline const Room* room_of_node(const Plan& plan, const Unfolded& flow, int node) {
  return room_of_node(plan, flow.nodes[node].id, flow.places[node]);
}
/// The last room of a node's chain that the plan has, or null.
const Room* last_room_of_node(const Plan& plan, std::string_view node);
/// The doors of an edge, from the last room of one node to the first of the other.
std::vector<Id> doors_of(const Plan& plan, const FlowEdge& edge);

/// The doors from one room to another, in order, through corridors that stand for no node. Stairs count as
/// one.
std::vector<Id> doors_between(const Plan& plan, Id from, Id to);

}  // namespace warren
