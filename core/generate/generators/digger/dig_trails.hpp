// The digger's way to pinned rooms.
#pragma once

#include <optional>

#include "core/generate/pins/trails.hpp"

namespace warren::digging {

class DigSite;

Stride stride_of(const DigSite& site);
/// Digs the rooms and corridors that lead to each pin, of the same kinds as all others.
std::optional<Setback> dig_trails(Draft& draft, DigSite& site);

}  // namespace warren::digging
