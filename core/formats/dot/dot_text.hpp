// Text in DOT: what its escapes, entities and markup stand for, and the way back.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/formats/dot/dot_graph.hpp"

namespace warren {

/// A name as Graphviz would show it, on one line.
std::string name_from_dot(std::string_view text);
/// The names in a list with commas.
std::vector<std::string> names_from_dot(std::string_view list);
/// Text that keeps its lines, such as a note.
std::string lines_from_dot(std::string_view text);

/// The text that one of an item's labels shows, on one line. Empty if it lacks that label.
std::string label_text(const DotGraph& graph, const DotNode& node, std::string_view attribute);
std::string label_text(const DotGraph& graph, const DotArc& arc, std::string_view attribute);

// Each gives what goes between the quotes, from which its counterpart above gets the same text again.
std::string name_to_dot(std::string_view name);
std::string names_to_dot(const std::vector<std::string>& names);
std::string lines_to_dot(std::string_view text);

}  // namespace warren
