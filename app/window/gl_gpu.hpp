#pragma once

#include <memory>
#include <optional>
#include <vector>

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

/// For the current OpenGL context, which frees all that this made when it ends.
class GlGpu : public ui::Gpu {
 public:
  ImTextureID texture(const std::shared_ptr<const Image>& image) override;
  ImTextureID render(const ui::View3d& view) override;
  /// Between frames: frees the textures of images that are gone.
  void sweep();

 private:
  struct Upload {
    std::weak_ptr<const Image> image;
    unsigned texture;
  };
  std::vector<Upload> uploads_;
  std::optional<GlStage> stage_;
};

}  // namespace warren
