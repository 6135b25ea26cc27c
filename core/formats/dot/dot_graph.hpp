// A DOT file as plain values, before anything in it means a room or a door.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace warren {

struct DotValue {
  std::string text;   ///< UTF-8, with its escapes still in it
  bool html = false;  ///< whether it was written in angle brackets
};

/// A graph, node or arc.
struct DotItem {
  /// The attributes that have a value. A node's `label` and `name` are also here if they were set to nothing.
  std::map<std::string, DotValue, std::less<>> attributes;

  [[nodiscard]] bool has(std::string_view name) const { return attributes.contains(name); }
  /// Empty if the item lacks the attribute.
  [[nodiscard]] std::string_view operator[](std::string_view name) const {
    const auto found = attributes.find(name);
    return found == attributes.end() ? std::string_view() : found->second.text;
  }
};

struct DotNode : DotItem {
  std::string id;
};

struct DotArc : DotItem {
  int tail = 0;  ///< a place among the nodes
  int head = 0;
};

struct DotSubgraph : DotItem {
  std::string name;
  std::vector<int> nodes;
};

/// Nodes and arcs are in the order of the file.
struct DotGraph : DotItem {
  std::string name;
  bool directed = false;
  std::vector<DotNode> nodes;
  std::vector<DotArc> arcs;
  std::vector<DotSubgraph> subgraphs;  ///< at any depth
};

/// The first graph of a file, in UTF-8 or the charset that it declares. Throws Error with the line of the
/// first fault.
DotGraph read_dot_graph(std::string_view bytes, std::vector<std::string>& warnings);

// Which attributes mean something to Warren, which to Graphviz, and which to neither.

/// Whether Graphviz draws nothing of the item.
bool is_invisible(const DotNode& node);
bool is_invisible(const DotArc& arc);

/// `node "gate"` and `edge from "gate" to "hall"`, for use inside a message.
std::string mention(const DotNode& node);
std::string mention(const DotGraph& graph, const DotArc& arc);

/// A sentence for each attribute that has no effect, unless it is one with which Graphviz draws.
std::vector<std::string> unread_attributes(const DotGraph& graph);

}  // namespace warren
