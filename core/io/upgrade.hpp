#pragma once

#include "core/io/json.hpp"

namespace warren {

/// Changes a layout, project or library of release 0.1 or 0.2 into what the readers expect today. Any other
/// JSON stays as it is, and so does the field `version`. Throws Error for some of the faults that the readers
/// refuse.
void upgrade(JsonTree& file);

}  // namespace warren
