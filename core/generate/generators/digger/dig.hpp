#pragma once

#include "core/generate/draft/draft.hpp"
#include "core/params/param.hpp"

namespace warren {

/// Grows rooms and corridors from walls until there are enough rooms or nothing more fits.
std::optional<Setback> dig(Draft& draft);

Param map_side(const char* key, const char* label, int initial, int omitted);
/// Sets the bounds from `width` and `height`. Throws Error if rooms of the sizes under those keys cannot fit.
void prepare_ground(Context& context, std::string_view width_key, std::string_view height_key);

}  // namespace warren
