// What turns one plan into another.
#pragma once

#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// No-build areas are left out. So is where a floor's main stairs lead, which follows the other floors.
struct Difference {
  Plan put;  ///< the items that are new or changed
  // The ids of the items that go, in order.
  std::vector<Id> rooms_gone;
  std::vector<Id> doors_gone;
  std::vector<Id> markers_gone;

  friend bool operator==(const Difference&, const Difference&) = default;
  [[nodiscard]] bool empty() const { return *this == Difference{}; }
};

Difference difference(const Plan& from, const Plan& to);
/// A door goes too if one of its rooms is missing.
Plan applied(Plan plan, const Difference& change);

/// Where two plans differ, for highlighting.
struct ChangedTiles {
  Shape now;   ///< rooms, doors and markers that are new or changed
  Shape gone;  ///< those that went
};
ChangedTiles changed_tiles(const Plan& from, const Plan& to);

}  // namespace warren
