#pragma once

#include <optional>

#include "core/routing/route.hpp"
#include "warren/params.hpp"

namespace warren {

class Draft;

/// A door alone, or a corridor within some lengths that stays near its two rooms and may bend.
std::optional<Leg> short_route(Draft& draft, Id from, Id to, Range lengths);

}  // namespace warren
