// Flows as Graphviz DOT.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/system/system.hpp"
#include "warren/layout.hpp"

namespace warren {

/// What a file says of a level's structure.
struct FlowFile {
  Flow flow;
  bool entrance = false;  ///< whether stairs lead into the start from outside
  friend bool operator==(const FlowFile&, const FlowFile&) = default;
};

/// Throws Error with the line of the first fault. What was dropped or assumed is added to `warnings`.
FlowFile parse_dot(std::string_view bytes, std::vector<std::string>& warnings);
std::string format_dot(const FlowFile& file);

/// Reads a flow from DOT, or from the map in a layout file.
FlowFile load_flow(const Path& path, std::vector<std::string>& warnings);
/// The flow in a level's recipe, or else the flow of its map.
FlowFile flow_of(Layout layout);
bool has_dot_extension(const Path& path);

}  // namespace warren
