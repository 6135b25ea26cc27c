#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/model/footing.hpp"
#include "core/model/param.hpp"

namespace warren {

inline constexpr std::string_view contents_key = "contents";
inline constexpr std::string_view contents_seed_key = "contents_seed";

/// One row of the contents table.
struct ContentsRule {
  std::string name;
  std::string kind;
  std::string rooms;  ///< "any", "plain" for those with no role, or a role
  bool dead_end = false;
  int near = 0;  ///< how many at the start
  int far = 0;   ///< and in the room farthest from it
  int area = 0;  ///< tiles that those counts are for; 0 is a room
  bool blocks = false;
};

/// The declarations of the table and of its seed.
std::vector<Param> contents_params();
std::vector<ContentsRule> contents_rules(const Params& params);

/// Scatters markers by the contents table. A room's share depends on no other room's.
class Scatter {
 public:
  Scatter(const Plan& plan, const Params& params, std::uint64_t seed);

  /// New markers, without ids, for the room at a place in `Plan::rooms`. They never block the way.
  [[nodiscard]] std::vector<Marker> for_room(const Room& room, int node) const;

 private:
  std::vector<ContentsRule> rules_;
  std::uint64_t seed_;
  RoomGraph graph_;
  std::vector<int> away_;
  int farthest_ = 1;
  std::vector<Interior> interiors_;
};

}  // namespace warren
