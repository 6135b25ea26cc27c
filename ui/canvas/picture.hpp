#pragma once

#include "ui/panel.hpp"

// A large map is drawn as one picture, a pixel a tile, so that a frame costs the same at any size.

namespace warren::ui {

/// The canvas's looks under a palette and an overlay. They refer to the scene.
MapLooks canvas_looks(Scene& scene, const Palette& palette, Overlay overlay);
/// Whether a map has too many rooms to draw one by one.
bool is_large(const Plan& plan);
/// Gives a large scene the picture of its `extent()` in the editor's present looks, unless it has that.
Preparer scene_preparer(const MapPanel& panel);

}  // namespace warren::ui
