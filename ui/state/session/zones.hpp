#pragma once

#include <vector>

#include "core/looks/color.hpp"
#include "core/solver/puzzle.hpp"
#include "warren/layout.hpp"

namespace warren::ui {

/// A marker and a lock that it opens, as places in the plan's lists.
struct KeyLine {
  int marker = 0;
  int door = 0;
};

/// What the overlay of locks shows: one order in which a player can open them.
struct Zones {
  /// For each lock of `UnlockOrder::opened`, the colour of the rooms behind it. That is the key's colour,
  /// unless several zones would share it.
  std::vector<Color> colors;
  /// Each lock has a line from only as many markers as it needs. There are at most a few hundred lines.
  std::vector<KeyLine> lines;
};

/// `order.opened` holds places in the list of doors.
Zones zones_of(const Layout& layout, const UnlockOrder& order);

}  // namespace warren::ui
