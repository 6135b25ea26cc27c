#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/looks/color.hpp"
#include "ui/kit/imgui.hpp"

namespace warren::ui {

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
