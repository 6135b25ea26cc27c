#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "warren/check.hpp"
#include "warren/layout.hpp"

namespace warren {

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 3> passage_names{"any", "door", "corridor"};

/// The place of the node with an id, or -1.
int node_index(const Flow& flow, std::string_view id);
/// The node's name, or else its role, or else its id.
std::string node_title(const FlowNode& node);
/// Whether an edge is more than a way that anyone can take in both directions.
bool is_special(const FlowEdge& edge);

struct FlowProblem {
  Severity severity;
  std::string message;
  std::vector<int> nodes;  ///< places in the flow's lists
  std::vector<int> edges;
};

/// Errors first. `templates` are those of the recipe.
std::vector<FlowProblem> flow_problems(const Flow& flow, const std::vector<Template>& templates);
/// Throws Error with the first error.
void require_playable(const Flow& flow, const std::vector<Template>& templates);

/// From one node to the next on screen, across and down.
inline constexpr Point node_pitch{140, 90};
/// Puts the nodes on that grid, with the start at the top, short straight edges and few crossings.
void tidy(Flow& flow);

// The flows that ship with Warren.
Flow crypt_flow();
Flow wings_flow();
Flow rings_flow();
Flow gauntlet_flow();

}  // namespace warren
