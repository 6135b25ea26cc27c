#pragma once

#include "authoring/looks/surface.hpp"

namespace warren {

/// Where a room's number and name go: a box of floor that is free of markers, as near to the middle as there
/// is space for them. If there is no such floor it covers terrain, and failing that anything.
RectF label_box(const Shape& floor, const std::vector<const Marker*>& markers);

}  // namespace warren
