#pragma once

#include <span>

#include "core/base/buckets.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {

/// The markers and doors of each room, for work that needs the interiors of only some. A node is a place in
/// `Plan::rooms`.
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

}  // namespace warren
