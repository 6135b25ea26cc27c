#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// A room on which to try a purpose.
struct SampleRoom {
  std::string title;
  Layout layout;     ///< the room, furnished, and a corridor at each door
  std::string snag;  ///< why a theme would not give it the purpose; empty if it could
};
/// Rooms of several sizes and shapes, with doors of some width.
std::vector<SampleRoom> sample_rooms(const Purpose& purpose, int passage, std::uint64_t seed);

}  // namespace warren
