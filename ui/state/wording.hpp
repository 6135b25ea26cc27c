#pragma once

#include <string>
#include <string_view>

namespace warren::ui {

/// A message with keys such as `rules.boss.min_distance` put as the window labels them.
std::string with_labels(std::string_view message, const std::string& generator);

}  // namespace warren::ui
