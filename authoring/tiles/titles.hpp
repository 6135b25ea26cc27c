#pragma once

#include <string>
#include <string_view>
#include <vector>

// What the pieces of a tileset are called in front of a designer.

namespace warren {

/// "Locked door, west to east", "Wall 17".
std::string piece_title(std::string_view name);
/// For the middle of a sentence: "wall 0 and 4; door; chest".
std::string lacking_text(const std::vector<std::string>& names);

}  // namespace warren
