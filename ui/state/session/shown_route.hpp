#pragma once

#include <vector>

#include "warren/project.hpp"

namespace warren::ui {

/// How a player gets stuck, while the map and the graph show it. It ends with the next edit.
struct ShownRoute {
  std::vector<PlayStep> steps;  ///< never empty
  int at = 0;                   ///< the last step that is shown
  Project project;              ///< that it was found in

  [[nodiscard]] int last() const { return static_cast<int>(steps.size()) - 1; }
};

}  // namespace warren::ui
