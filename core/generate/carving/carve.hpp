// Turns the floor of a built room or corridor into that of a cave.
#pragma once

#include "core/generate/draft/draft.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {

/// Each from 0 to 100.
struct RockFace {
  int openness = 70;
  int roughness = 50;
};

/// A floor in one piece that joins the thresholds by a way of the draft's passage width. It may spread into
/// the earth nearby, but keeps a wall's distance from all else.
Shape carve_cave(Draft& draft, const Room& room, const std::vector<Threshold>& thresholds, RockFace face,
                 Random& random);

/// The floor of a chamber that was carved with one face, widened, narrowed or weathered to suit another. It
/// keeps its ways between the thresholds.
Shape rework_cave(Draft& draft, const Room& room, const std::vector<Threshold>& thresholds, RockFace had,
                  RockFace face, Random& random);

}  // namespace warren
