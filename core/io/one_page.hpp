#pragma once

#include <string>
#include <vector>

#include "core/io/json.hpp"
#include "warren/layout.hpp"

// The JSON of watabou's One Page Dungeon.

namespace warren {

bool is_one_page_dungeon(Json root);

/// Floor and door cells keep their coordinates. `remarks` gets what was approximated or left out.
Layout import_one_page_dungeon(Json root, std::vector<std::string>& remarks);

/// Gives each locked door a key in a room before it: a room whose note tells
/// of a key, or else the farthest. Gives the number of keys that no note told of.
int give_locks_keys(Plan& plan);

}  // namespace warren
