#pragma once

#include <vector>

#include "core/system/system.hpp"

// What a file means that is dropped on the window or on the program.

namespace warren::ui {

struct Editor;

/// Opens a level, or brings in a tileset, a stock table, a flow, or any number of Tiled maps.
void take_dropped(Editor& editor, const std::vector<Path>& files);
/// Takes the files that the program is started with, which may be none, as if they were dropped. Throws Error
/// if one is missing, or is a level that does not open.
void start_with(Editor& editor, const std::vector<Path>& files);

}  // namespace warren::ui
