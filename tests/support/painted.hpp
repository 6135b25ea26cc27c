// Painted templates, made in code.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "warren/layout.hpp"

namespace warren::test {

/// Tiles of `painted_cave`'s sheet, which has 4 × 2. A wall is `north_wall` plus the side of the room that it
/// is on.
enum CaveTile { ground_tile, rock_tile, corner_tile, statue_tile, north_wall };

/// 7 × 5 tiles of floor in rock that is three thick, with a gap three wide in the north and one wide on the
/// other sides. The layers are Ground, Walls and Things, which shows a statue.
Template painted_cave(const std::string& name, const std::string& image, int tile = 16);

/// Stamps templates by hand, and gives them to the layout's recipe.
Layout with_stamps(const std::vector<std::tuple<Template, Point, Orientation>>& stamps);

}  // namespace warren::test
