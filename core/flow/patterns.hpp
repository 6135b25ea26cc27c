// A pattern is a small flow with a name, which can take the place of an edge. Its entry is its start.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "warren/layout.hpp"

namespace warren {

/// A lock needs two of these.
inline constexpr std::string_view seal_half = "Seal half";

inline constexpr std::string_view goal_role = "goal";
/// The room of a mission that holds the boss's key.
inline constexpr std::string_view warden_name = "Warden";

/// The place of a pattern's entry, or -1.
int entry_of(const Flow& pattern);
/// The place of the node with the role goal, or else of the exit, or else of the boss. -1 if there is none.
int goal_of(const Flow& pattern);

/// Each has a sentence as its note.
const std::vector<Flow>& built_in_patterns();
/// In any letter case. Null if there is none.
template <class Patterns>
auto* pattern_named(Patterns& patterns, std::string_view name) {
  return first_where(patterns, [&](const Flow& pattern) { return same_word(pattern.name, name); });
}
/// One of a flow's own patterns, or else of Warren's. Null if there is none of that name.
const Flow* find_pattern(const Flow& flow, std::string_view name);

/// Puts a pattern in the place of an edge: its entry and its goal become the edge's two nodes, and its other
/// nodes get ids that begin with `prefix`. An edge that is more than a plain door stays, after the pattern.
/// What the pattern both gives and needs gets a name that the flow does not use yet, unless it is used up.
void fill_slot(Flow& flow, int edge, Flow pattern, const std::string& prefix);

}  // namespace warren
