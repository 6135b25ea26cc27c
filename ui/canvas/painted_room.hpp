#pragma once

#include "ui/canvas/brush.hpp"
#include "ui/kit/gpu.hpp"
#include "ui/state/files/painting_pictures.hpp"

namespace warren::ui {

/// Draws a template's art where the brush has its tiles. Returns false if there is none to draw.
inline bool draw_painting(const Brush& brush, Gpu& gpu, PaintingPictures& pictures,
                          const SharedPainting& painting) {
  if (!painting) return false;
  const ImRect where = brush.camera().to_screen(painting->box);
  if (!ImGui::IsRectVisible(where.Min, where.Max)) return true;
  const std::shared_ptr<const Image> image = pictures.picture(painting, static_cast<int>(brush.zoom()));
  if (image) brush.list().AddImage(gpu.texture(image), where.Min, where.Max);
  return image != nullptr;
}

}  // namespace warren::ui
