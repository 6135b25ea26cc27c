#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/looks/color.hpp"
#include "ui/kit/imgui.hpp"
#include "ui/kit/input.hpp"

namespace warren::ui {

/// The lines that are drawn on a surface.
enum class Pattern { plain, masonry, paving, planks };

struct Vertex {
  std::array<float, 3> at;
  std::array<float, 3> normal;
  Color color;
  float pattern;  ///< a Pattern
};

/// Triangles as an eye sees them by the light that it carries. Y is up.
struct View3d {
  std::array<float, 3> eye;
  /// The eye's right, up and forward. The first two are scaled, so that the view's edges are at 1.
  std::array<std::array<float, 3>, 3> axes;
  float range;  ///< where all has faded to `fog`
  Color fog;
  int width;
  int height;
  /// Anticlockwise from the front, and quickest to draw if the nearest come first.
  std::vector<Vertex> triangles;
};

/// What the interface needs of the graphics card beyond ImGui's triangles. The base class, for an
/// interface with no window, draws nothing.
class Gpu {
 public:
  Gpu() = default;
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  virtual ~Gpu() = default;

  /// The texture is uploaded once, and freed some time after the image. Enlarged, it shows square pixels.
  virtual ImTextureID texture(const std::shared_ptr<const Image>& /*image*/) { return {}; }
  /// The texture holds until the next call. Its first row is the bottom one.
  virtual ImTextureID render(const View3d& /*view*/) { return {}; }
};

/// Draws an image at its own size.
inline void draw_picture(Gpu& gpu, const std::shared_ptr<const Image>& image, ImVec2 centre) {
  const ImVec2 extent = to_vec({image->width, image->height});
  const ImVec2 corner = ImFloor(centre - extent * 0.5F);
  draw_list().AddImage(gpu.texture(image), corner, corner + extent);
}

/// What the window provides.
struct Platform {
  Gpu* gpu = nullptr;
  Clipboard clipboard;
  std::string walking_keys = "W A S D";  ///< the caps of the keys in those places
};

}  // namespace warren::ui
