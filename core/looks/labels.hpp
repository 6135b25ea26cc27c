#pragma once

#include <cstddef>
#include <vector>

#include "core/looks/surface.hpp"

// Where lettering goes on a map, so that it hides as little as it can. Lengths are in tiles.

namespace warren {

/// Where a room's number and name go: a box of floor that is free of markers, as near to the middle as there
/// is space for them. If there is no such floor it covers terrain and rugs, and failing that anything.
RectF label_box(const Shape& floor, const std::vector<const Marker*>& markers);

/// Something on the map that a label had better not cover.
struct LabelObstacle {
  /// The cost of what must stay in sight, such as a key.
  static constexpr double vital = 1000;

  RectF box;
  double cost;  ///< of hiding it; an enemy costs 1
};
/// `pixel` is the surface's.
LabelObstacle label_obstacle(const Marker& marker, double pixel);
LabelObstacle label_obstacle(const Plan& plan, const Door& door, double pixel);
double cost_of_covering(RectF box, const std::vector<LabelObstacle>& obstacles);

/// One way to set a label, such as with its name on two lines.
struct LabelForm {
  double width;
  double height;
  double cost;  ///< how much worse it is than the best form

  friend bool operator==(const LabelForm&, const LabelForm&) = default;
};

/// How far from its wish a label may move, and how far it may reach beyond its room.
inline constexpr int label_travel = 6;
inline constexpr int label_overhang = 3;

struct LabelSite {
  Shape floor;
  PointF wish;       ///< for the label's centre
  Shape neighbours;  ///< the floors of other rooms that have labels
  std::vector<LabelObstacle> obstacles;
};

struct LabelPlace {
  std::size_t form = 0;
  RectF box;
  bool needs_plate = false;  ///< it lies on more than bare floor
};
/// The form and place that cost least. A label reaches at most halfway to a neighbour. If no form fits, the
/// last one goes where it was wished.
LabelPlace place_label(const LabelSite& site, const std::vector<LabelForm>& forms);

/// The centre of a room's pin: at the first corner of its walls where the pin hides the least.
PointF place_pin(const Shape& floor, double radius, const std::vector<LabelObstacle>& obstacles);

}  // namespace warren
