#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/model/contents.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/params/param.hpp"

namespace warren {

/// Scatters markers by the contents table. A room's share depends on no other room's.
class Scatter {
 public:
  /// `rules` are the contents rules of `params`, and must outlive this object.
  Scatter(const Plan& plan, const Params& params, const std::vector<ContentsRule>& rules, std::uint64_t seed);

  /// New markers, without ids, for the room at a place in `Plan::rooms`. They never block the way.
  [[nodiscard]] std::vector<Marker> for_room(const Room& room, int node) const;

 private:
  const std::vector<ContentsRule>& rules_;
  std::uint64_t seed_;
  int passage_;
  RoomGraph graph_;
  std::vector<int> away_;
  int farthest_ = 1;
  std::vector<Interior> interiors_;
};

}  // namespace warren
