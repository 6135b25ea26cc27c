#pragma once

#include <string>
#include <string_view>

#include "warren/error.hpp"

namespace warren::ui {

/// An error's message, with keys such as `rules.boss.min_distance` put as the window labels them.
std::string with_labels(const Error& error, const std::string& generator);

}  // namespace warren::ui
