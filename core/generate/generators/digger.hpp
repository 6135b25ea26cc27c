#pragma once

#include "core/generate/draft.hpp"

namespace warren {

/// Grows rooms and corridors from walls until there are enough rooms or nothing more fits.
std::optional<Setback> dig(Draft& draft);

}  // namespace warren
