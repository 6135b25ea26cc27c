#pragma once

#include <cstdint>
#include <set>

#include "warren/layout.hpp"

namespace warren {

/// Whether any note of a floor may refer to a room by one of these numbers.
bool notes_cite(const Layout& layout, const std::set<std::int64_t>& numbers);

}  // namespace warren
