#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "ui/kit/imgui.hpp"

namespace warren::ui {

/// Pixels row by row from the top, each a Color.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

/// What the interface needs of the graphics card beyond ImGui's triangles. This one, for an interface
/// with no window, draws nothing.
class Gpu {
 public:
  Gpu() = default;
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  virtual ~Gpu() = default;

  /// Uploaded once, and freed some time after the image is. Enlarging it shows square pixels.
  virtual ImTextureID texture(const std::shared_ptr<const Image>& /*image*/) { return {}; }
};

}  // namespace warren::ui
