#pragma once

#include "ui/kit/gpu.hpp"

namespace warren {

/// Draws 3D views into a texture, in the current OpenGL context.
class GlStage {
 public:
  /// Throws Error if the driver refuses the shaders.
  GlStage();
  /// Gives the texture.
  unsigned draw(const ui::View3d& view);

 private:
  void resize(int width, int height);

  unsigned program_;
  unsigned layout_ = 0;
  unsigned vertices_ = 0;
  unsigned frame_ = 0;
  unsigned colors_ = 0;
  unsigned depths_ = 0;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace warren
