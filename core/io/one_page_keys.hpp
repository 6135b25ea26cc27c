#pragma once

#include "warren/layout.hpp"

namespace warren {

/// Locks the doors that have the property "locked". Each gets a key in a room before it: one whose note tells
/// of a key, or else the farthest. Gives the number of keys that no note told of.
int give_locks_keys(Plan& plan);

}  // namespace warren
