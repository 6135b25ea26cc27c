#pragma once

#include <string>

#include "warren/layout.hpp"

// These check a layout tile by tile, with none of core's own geometry or analysis. Each gives the first
// fault that it finds, or empty text.

namespace warren::test {

/// Rooms in one piece with walls between them, doors in those walls, and markers on the floor.
std::string geometry_fault(const Plan& plan);

/// That, and one start from which a player who picks up keys can walk round all obstacles to every room and
/// chest.
std::string level_fault(const Plan& plan);

}  // namespace warren::test
