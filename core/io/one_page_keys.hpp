#pragma once

#include "warren/layout.hpp"

namespace warren {

/// Gives each locked door a key in a room before it: a room whose note tells
/// of a key, or else the farthest. Gives the number of keys that no note told of.
int give_locks_keys(Plan& plan);

}  // namespace warren
