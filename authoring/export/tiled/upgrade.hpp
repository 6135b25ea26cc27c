#pragma once

#include "authoring/export/tiled/element.hpp"
#include "warren/layout.hpp"

namespace warren::tiled {

/// Gives a map that release 0.1 exported the records that later releases keep, and leaves any other map as it
/// is. `plan` is the level that is about to be exported into the map. Throws Error.
void upgrade_map(Element& map, const Plan& plan);

}  // namespace warren::tiled
