#pragma once

#include <string>
#include <string_view>
#include <vector>

// What the pieces of a tileset are called in front of a designer.

namespace warren {

/// "Locked door in a side wall", "Wall 17".
std::string piece_title(std::string_view name);
/// What follows "It lacks ": the pieces, and what comes of that.
std::string lacking_text(const std::vector<std::string>& names);

}  // namespace warren
