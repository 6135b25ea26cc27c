#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/window/gl_stage.hpp"
#include "ui/kit/gpu.hpp"

namespace warren {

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
