#pragma once

#include "core/looks/color.hpp"

namespace warren::ui {

struct Theme {
  Color panel, bar, field, hover, line, text, dim, accent, on_accent, good, warning, error;
};

const Theme& theme();

/// Builds ImGui's style from nothing, so that scales never compound.
void apply_theme(bool light, float scale);

/// A length at the interface's scale, in whole pixels.
float px(float length);

}  // namespace warren::ui
