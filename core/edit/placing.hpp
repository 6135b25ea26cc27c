// Placing markers by hand: singly, in rows and rings, and mirrored.
#pragma once

#include <string>
#include <vector>

#include "core/edit/edit.hpp"

namespace warren {

enum class Arrangement {
  single,  ///< one on each tile of a stroke, or one piece that is stretched over it
  row,
  ring,  ///< about the stroke's first tile, facing that
};

struct Placing {
  Arrangement arrangement = Arrangement::single;
  int gap = 1;              ///< tiles between two of a row or a ring
  bool mirrored_x = false;  ///< each gets a twin across the middle of its room
  bool mirrored_y = false;
};

/// A marker with the usual size of its kind.
Marker usual_marker(const std::string& kind, Facing facing, bool blocks);

/// The copies of `sample` that a stroke of the mouse asks for, whether they fit or not.
std::vector<Marker> arranged(const Plan& plan, const Marker& sample, const std::vector<Point>& stroke,
                             const Placing& placing);

/// Adds those of the markers that have free floor, with new ids. A key, item or lever gives a new thing.
Edit place_markers(Layout layout, std::vector<Marker> markers);

// These two move the marker by a few tiles if it needs the space.

Edit set_marker_size(Layout layout, Id marker, Point size);
/// The footprint turns too.
Edit set_marker_facing(Layout layout, Id marker, Facing facing);

}  // namespace warren
