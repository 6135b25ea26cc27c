// Edits of what a flow leaves to the seed.
#pragma once

#include <string>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Puts a pattern into a list, in place of any namesake, with those of `source` that its slots take and that
/// the list lacks.
void put_pattern(std::vector<Flow>& patterns, const Flow& pattern, const std::vector<Flow>& source);
/// Adds a pattern with one room between its entry and its goal, and gives its name. Throws Error at the
/// limit.
std::string add_new_pattern(Flow& flow);
/// Makes one of Warren's patterns the flow's own, so that it can be changed.
void adopt_pattern(Flow& flow, const std::string& name);
/// The slots follow. Throws Error if the name is empty or taken.
void rename_pattern(Flow& flow, const std::string& old, const std::string& name);
/// The slots that took it take Warren's pattern of that name, if there is one.
void remove_pattern(Flow& flow, const std::string& name);

/// Lets a thing that lies in one node, or may, lie in another instead on some seeds.
void offer_other_home(Flow& flow, const std::string& thing, int node, int other);
/// The last node that may hold a thing then always does.
void withdraw_home(Flow& flow, const std::string& thing, int node);

}  // namespace warren
