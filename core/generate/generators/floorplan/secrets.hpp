#pragma once

#include "core/generate/draft/draft.hpp"

namespace warren {

/// Adds `secret_rooms` rooms behind secret doors, in free cells that touch as many rooms as possible.
std::optional<Setback> hide_secret_rooms(Draft& draft);

}  // namespace warren
