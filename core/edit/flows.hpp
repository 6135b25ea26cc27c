// Edits of a flow.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Places in a flow's lists, each in order.
struct FlowSelection {
  std::vector<int> nodes;
  std::vector<int> edges;

  friend bool operator==(const FlowSelection&, const FlowSelection&) = default;
  [[nodiscard]] std::size_t size() const { return nodes.size() + edges.size(); }
};

// Each throws Error with the reason why it cannot be done.

/// Gives the new node's place. The first node of a flow is its start.
int add_node(Flow& flow, Point at);
/// Gives the edge's place, also if the edge was there already.
int connect_nodes(Flow& flow, int from, int to);
/// Splits an edge at a node. The door stays on the first half, unless the node has that edge already. On
/// screen, the nodes beyond move aside.
void insert_node(Flow& flow, int node, int edge);
/// Whether the keys that locks still need stay in the flow, or go with their nodes to the clipboard.
enum class KeysOfRemoved { stay, go };
/// A node with two edges leaves its neighbours joined. Gives sentences on what had to stay; mostly none.
std::string remove_from_flow(Flow& flow, const FlowSelection& items,
                             KeysOfRemoved keys = KeysOfRemoved::stay);
/// The nodes, with the edges among them.
Flow copy_of(const Flow& flow, const FlowSelection& items);
/// Pastes nodes around a place, with new ids. A key whose name is taken gets a new name.
FlowSelection paste_into(Flow& flow, const Flow& items, Point at);

std::string unused_key_name(const Flow& flow, std::string_view noun = "Key");
/// Renames one of a node's things; an empty name removes it. The locks of the only one of its name follow,
/// and one that then needs nothing is unlocked. A thing that is new and called a small key is used up.
void change_gift(Flow& flow, int node, std::size_t place, const std::string& name);
/// A new lock takes a key that opens nothing yet, or else a new key before the lock. A key that was never
/// named goes with its last lock.
void set_edge_kind(Flow& flow, int edge, DoorKind kind);
/// For a thing that lies in one node at most.
void move_key(Flow& flow, const std::string& key, int node);

/// Writes into the flow what an edit of the map has changed, where that moves no room: the name, note,
/// properties and role of a node's only room, and the kind, direction and details of an edge's door. What the
/// flow then holds needs no pin.
void carry_into_flow(const Layout& before, Layout& after);

}  // namespace warren
