#pragma once

#include "authoring/looks/looks.hpp"
#include "ui/panel.hpp"

// A large map is drawn as one picture, a pixel a tile, so that a frame costs the same at any size.

namespace warren::ui {

/// The colours of a map's walls and floors under one palette and overlay.
class Tints {
 public:
  Tints(Scene& scene, const Palette& palette, Overlay overlay);

  [[nodiscard]] Color wall(bool pinned) const;
  [[nodiscard]] Color floor(int node) const;

 private:
  Scene& scene_;
  const Palette& palette_;
  Overlay overlay_;
  int farthest_ = 1;
};

/// Whether a map has too many rooms to draw one by one.
bool is_large(const Plan& plan);

/// Gives a large scene the picture of its `extent()` in the editor's present looks, unless it has that.
Painter map_painter(const MapPanel& panel);

}  // namespace warren::ui
