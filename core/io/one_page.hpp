#pragma once

#include <string>
#include <vector>

#include "core/io/json.hpp"

// The JSON of watabou's One Page Dungeon.

namespace warren {

bool is_one_page_dungeon(Json root);

/// Floor and door cells keep their coordinates. `remarks` gets what was approximated or left out.
Layout import_one_page_dungeon(Json root, std::vector<std::string>& remarks);

}  // namespace warren
