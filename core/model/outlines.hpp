// Where the walls' faces are, for rooms of any shape. Every picture, the tabletop and the mesh take them from
// here.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "core/geometry/curve.hpp"
#include "core/model/owner_grid.hpp"

namespace warren {

bool has_shaped_rooms(const Plan& plan);

/// The outline of one room, closed across its doorways.
struct RoomOutline {
  std::vector<Curve> curves;
  /// For each point of each curve, the door whose mouth lies from there to the next point; 0 for wall.
  std::vector<std::vector<Id>> doors;
  std::vector<std::array<PointF, 4>> slices;
};

/// Each room's outline is traced on first use. The plan and its tiles must outlive this.
class Outlines {
 public:
  Outlines(const Plan& plan, const OwnerGrid& tiles) : plan_(plan), tiles_(tiles) {}

  [[nodiscard]] const RoomOutline& of(const Room& room) const;
  /// Clockwise: the two ends of the mouth in its first room, and then those of the other one.
  [[nodiscard]] std::array<PointF, 4> doorway(const Door& door) const;
  /// An opening between two caves, whose rock faces run on into each other.
  [[nodiscard]] bool is_neck(const Door& door) const;
  /// The curves round all floors and doorways.
  [[nodiscard]] std::vector<Curve> whole() const;

 private:
  const Plan& plan_;
  const OwnerGrid& tiles_;
  mutable std::map<Id, RoomOutline> rooms_;
};

}  // namespace warren
