#pragma once

#include <optional>

#include "core/routing/route.hpp"
#include "warren/params.hpp"

namespace warren {

class Draft;

/// Whether a loop's corridor may bend where no straight one is left.
bool loops_bend(const Params& params);
/// The least and greatest length of a loop's corridor.
Range loop_lengths(const Params& params, bool bent);

/// A door alone, or a corridor within some lengths that stays near its two rooms and may bend.
std::optional<Leg> short_route(Draft& draft, Id from, Id to, Range lengths);

}  // namespace warren
