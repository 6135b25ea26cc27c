// The shapes that masons give a room: an apse, alcoves, cut corners or a cross.
#pragma once

#include <vector>

#include "core/base/random.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {

/// A mirror-symmetric floor that touches all sides of a box, and puts no door in a corner. The first
/// threshold counts as the entrance, and an apse lies across from it. Empty if no shape suits the box and its
/// doors.
Shape built_shape(Rect box, const std::vector<Threshold>& thresholds, int passage, Random dice);

}  // namespace warren
