#pragma once

#include <memory>
#include <string>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

struct Floor {
  std::string id;
  std::shared_ptr<const Layout> layout;  ///< never null

  friend bool operator==(const Floor& a, const Floor& b) {
    return a.id == b.id && (a.layout == b.layout || *a.layout == *b.layout);
  }
};

/// The floors of a level, from the top. There is at least one. A copy shares their layouts.
struct Project {
  std::vector<Floor> floors;

  Project(Layout only = {}) : floors{{"1", std::make_shared<const Layout>(std::move(only))}} {}
  friend bool operator==(const Project&, const Project&) = default;

  [[nodiscard]] const Layout& operator[](int floor) const { return *floors[floor].layout; }
};

}  // namespace warren
