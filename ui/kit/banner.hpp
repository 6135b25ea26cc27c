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
};

enum class Answer { none, button, close };

/// Draws a banner across the top or bottom of `space`, and takes its height off that, so that it covers
/// nothing.
Answer show(const Banner& banner, ImRect& space, bool at_bottom = false);

}  // namespace warren::ui
