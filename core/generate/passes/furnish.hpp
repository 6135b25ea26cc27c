#pragma once

#include <string_view>

#include "core/generate/draft.hpp"

namespace warren {

/// One of the ways in which a template for a role may lie, by weight and by nearness to a difficulty.
/// Null if none serves the role, or all have been used as often as they may.
const Stamp* pick_stamp(const Draft& draft, std::string_view role, int difficulty, Random& random);

/// Whether it is worth looking for a room that a template of this role fits.
bool has_templates_for(const Draft& draft, std::string_view role);

/// Gives a room the shape of a template for a role, with its spots on the room's doors, if there is the
/// space.
bool reshape_for_role(Draft& draft, Id room, std::string_view role);

}  // namespace warren
