// The trees that hang on a graph's loops. They are placed last, one room at a time.
#pragma once

#include <functional>
#include <vector>

#include "core/packing/boxes.hpp"
#include "core/packing/planar.hpp"

namespace warren::packing {

/// What is left when leaves are plucked off again and again is the trunk. Pinned parts belong to it.
struct Branches {
  Branches(const Brief& brief, const Graph& graph);

  Graph children;           ///< the lightest first
  std::vector<int> weight;  ///< the parts that hang on each, itself too
  std::vector<int> depth;   ///< 0 in the trunk
};

/// Places every part that is not placed yet. `mend` is called after each with its number, and ends this by
/// giving false.
bool grow_branches(Boxes& boxes, const Branches& branches, Random& random,
                   const std::function<bool(int)>& mend);

/// Presses the level together from its sides until enough of its box is floor, or it does not give.
void compact(Boxes& boxes, Random& random);
/// Lets rooms take their wished size and fill gaps, and corridors shrink, where nothing else has to move.
void fill_out(Boxes& boxes, Random& random);

}  // namespace warren::packing
