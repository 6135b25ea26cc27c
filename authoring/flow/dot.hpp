// Flows as Graphviz DOT.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/io/system.hpp"
#include "warren/layout.hpp"

namespace warren {

/// Throws Error with the line of the first fault. What was dropped or assumed is added to `warnings`.
Flow parse_dot(std::string_view text, std::vector<std::string>& warnings);
std::string format_dot(const Flow& flow);

/// From DOT, or from the map in a layout file.
Flow load_flow(const Path& path, std::vector<std::string>& warnings);
Flow flow_of(Layout layout);
bool has_dot_extension(const Path& path);

}  // namespace warren
