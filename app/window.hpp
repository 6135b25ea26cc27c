#pragma once

#include <optional>
#include <string>

namespace warren {

/// Opens the editor, with a file if one is given, and returns when it is closed.
/// Throws Error if the file cannot be read or there is no display.
void run_window(const std::optional<std::string>& file);

}  // namespace warren
