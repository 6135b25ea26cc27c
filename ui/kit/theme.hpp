#pragma once

#include <cstdint>

namespace warren::ui {

/// As ImGui's draw lists take it.
using Color = std::uint32_t;

constexpr Color rgb(std::uint32_t hex) {
  return 0xFF000000 | (hex & 0xFFU) << 16U | (hex & 0xFF00U) | hex >> 16U;
}
Color faded(Color color, float opacity);
Color mixed(Color from, Color to, float share);

struct Theme {
  Color panel, bar, field, hover, line, text, dim, accent, on_accent, good, warning, error;
};

const Theme& theme();

/// Builds ImGui's style from nothing, so that scales never compound.
void apply_theme(bool light, float scale);

/// A length at the interface's scale, in whole pixels.
float px(float length);

}  // namespace warren::ui
