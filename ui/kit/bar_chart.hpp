#pragma once

#include <string>
#include <vector>

#include "ui/kit/widgets.hpp"

namespace warren::ui {

struct Bar {
  double value;
  std::string above;  ///< the value as text
  std::string below;  ///< what the bar stands for
  bool lit = false;
  double aim = 0;  ///< drawn as a line across the bar; 0 for none
};

struct BarPointed {
  int place = -1;  ///< of the bar under the mouse, or -1
  bool clicked = false;
};

/// As wide as the panel. Where the bars are too narrow for text, only a lit one has any.
BarPointed bar_chart(std::string_view name, const std::vector<Bar>& bars, float height);

}  // namespace warren::ui
