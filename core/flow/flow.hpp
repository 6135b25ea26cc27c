#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "warren/check.hpp"
#include "warren/layout.hpp"

namespace warren {

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 3> passage_names{"any", "door", "corridor"};

/// The lists in which a flow speaks of its things, with their names in files.
inline constexpr std::array<std::pair<const char*, Things Flow::*>, 4> thing_lists{
    {{"used_up", &Flow::used_up},
     {"brought", &Flow::brought},
     {"items", &Flow::items},
     {"levers", &Flow::levers}}};

/// Whether a thing lies in some node, or may.
bool gives(const Flow& flow, const std::string& thing);
bool needs(const Flow& flow, const std::string& thing);
/// Renames a thing everywhere. If the name is in use, the two become one thing.
void rename_key(Flow& flow, const std::string& old, const std::string& name);
/// The kind of marker that gives a thing.
std::string_view kind_of_thing(const Flow& flow, const std::string& thing);
/// What a floor with that mark calls a thing. A key or a lever that the flow both gives and needs is
/// the floor's own.
std::string name_on_floor(const Flow& flow, const std::string& thing, std::string_view mark);
/// Whether stairs get their lock at both ends. What is used up would have to be paid twice.
bool locks_both_ends(const FlowEdge& stairs, const Things& used_up);

/// The place of the node with an id, or -1.
int node_index(const Flow& flow, std::string_view id);
/// The node's name, or else its role, or else its id.
std::string node_title(const FlowNode& node);
/// For a message: the title in quotes, with the id if several nodes may have that title.
std::string named(const FlowNode& node);
/// Whether an edge is more than a way that anyone can take in both directions.
bool is_special(const FlowEdge& edge);

struct FlowProblem {
  Severity severity;
  std::string message;
  std::vector<int> nodes;  ///< places in the flow's lists
  std::vector<int> edges;
  std::vector<PlayStep> route;  ///< how a player gets stuck
  bool of_some_seeds = false;   ///< it depends on what is left to chance
};

/// What keeps a flow from being laid out. `templates` are those of the recipe.
std::vector<FlowProblem> flow_errors(const Flow& flow, const std::vector<Template>& templates);
/// What keeps one of the patterns of `whole` from being used.
std::vector<FlowProblem> pattern_errors(const Flow& pattern, const Flow& whole,
                                        const std::vector<Template>& templates);
/// The errors, or if there are none, how a player gets stuck in any of the flow's variants.
std::vector<FlowProblem> flow_problems(const Flow& flow, const std::vector<Template>& templates);
/// Whether each lock has what it needs, and some order of play gets to each node.
bool is_playable(const Flow& flow);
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
