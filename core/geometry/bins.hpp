#pragma once

#include <vector>

#include "warren/geometry.hpp"

namespace warren {

/// Finds which of many rects overlap an area, in time that grows with the area and not with their number.
class Bins {
 public:
  explicit Bins(std::vector<Rect> rects);

  /// The places in the list of the rects that overlap an area, in order.
  [[nodiscard]] std::vector<int> overlapping(Rect area) const;

 private:
  /// A rect is filed under the square that holds its corner.
  static constexpr int side = 32;
  [[nodiscard]] Point square(Point tile) const;

  std::vector<Rect> rects_;
  Rect box_;
  int columns_ = 0;
  std::vector<std::vector<int>> squares_;
  std::vector<int> large_;  ///< those that may reach past the next square
};

}  // namespace warren
