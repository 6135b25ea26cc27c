// Which attributes of a DOT file mean something to Warren, which to Graphviz, and which to neither.
#pragma once

#include <string>
#include <vector>

#include "authoring/flow/dot_graph.hpp"

namespace warren {

/// Whether Graphviz draws nothing of it.
bool is_invisible(const DotNode& node);
bool is_invisible(const DotArc& arc);

/// `node "gate"` and `edge from "gate" to "hall"`, for use inside a message.
std::string mention(const DotNode& node);
std::string mention(const DotGraph& graph, const DotArc& arc);

/// A sentence for each attribute that has no effect, unless it is one with which Graphviz draws.
std::vector<std::string> unread_attributes(const DotGraph& graph);

}  // namespace warren
