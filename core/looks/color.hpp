#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace warren {

/// Red in the lowest byte and opacity in the highest, as ImGui and OpenGL take it.
using Color = std::uint32_t;

constexpr Color rgb(std::uint32_t hex) {
  return 0xFF000000 | (hex & 0xFFU) << 16U | (hex & 0xFF00U) | hex >> 16U;
}

/// From 0 to 1. Channels 0 to 3 are red, green, blue and opacity.
constexpr float channel(Color color, unsigned which) {
  return static_cast<float>(color >> (8 * which) & 0xFFU) / 255;
}

constexpr Color faded(Color color, float opacity) {
  return (color & 0xFFFFFFU) | static_cast<Color>(static_cast<float>(color >> 24U) * opacity) << 24U;
}

/// `share` is from 0 to 1.
inline Color mixed(Color from, Color to, float share) {
  Color result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const float value = channel(from, i) + (channel(to, i) - channel(from, i)) * share;
    result |= static_cast<Color>(std::lrint(value * 255)) << (8 * i);
  }
  return result;
}

/// Pixels row by row from the top.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;
};

}  // namespace warren
