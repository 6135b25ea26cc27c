#pragma once

#include <span>
#include <vector>

#include "core/base/buckets.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {

/// The node of the room under each marker, or -1. A node is a place in `Plan::rooms`.
std::vector<int> marker_nodes(const Plan& plan);

/// The markers and doors of each room.
class RoomContents {
 public:
  /// The plan must outlive this object, and not change.
  explicit RoomContents(const Plan& plan);

  /// Places in `Plan::markers`.
  [[nodiscard]] std::span<const int> markers(int node) const { return markers_[node]; }
  [[nodiscard]] Interior interior(int node) const;

 private:
  const Plan& plan_;
  Buckets markers_;
  Buckets door_ends_;  ///< each door has two
};

/// The interior of each node.
std::vector<Interior> interiors(const Plan& plan);

}  // namespace warren
