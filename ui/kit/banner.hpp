#pragma once

#include "ui/kit/widgets.hpp"

namespace warren::ui {

struct Banner {
  const char* name;
  const char* icon;
  Color color;
  std::string text;
  std::string button;  ///< may be empty
  bool closes = false;
  float least_width = 0;  ///< of a text that keeps changing, so that the button stays put
};

enum class Answer { none, button, close };

/// Draws a banner at the top or bottom of `space`, and takes its height off that.
Answer show(const Banner& banner, ImRect& space, bool at_bottom = false);

}  // namespace warren::ui
