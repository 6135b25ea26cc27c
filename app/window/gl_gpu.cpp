#include "app/window/gl_gpu.hpp"

#include <algorithm>
#include <bit>

#include "app/window/opengl.hpp"

namespace warren {
namespace {

ImTextureID id_of(GLuint texture) {
  return std::bit_cast<ImTextureID>(std::uintptr_t{texture});
}

}  // namespace

ImTextureID GlGpu::texture(const std::shared_ptr<const Image>& image) {
  const auto known = std::ranges::find(uploads_, image, [](const Upload& each) { return each.image.lock(); });
  if (known != uploads_.end()) return id_of(known->texture);
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image->pixels.data());
  uploads_.push_back({image, texture});
  return id_of(texture);
}

ImTextureID GlGpu::render(const ui::View3d& view) {
  if (!stage_) stage_.emplace();
  return id_of(stage_->draw(view));
}

void GlGpu::sweep() {
  std::erase_if(uploads_, [](const Upload& upload) {
    const bool gone = upload.image.expired();
    if (gone) glDeleteTextures(1, &upload.texture);
    return gone;
  });
}

}  // namespace warren
