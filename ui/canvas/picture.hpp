#pragma once

#include "ui/canvas/brush.hpp"
#include "ui/panel.hpp"

// A large map is drawn as one picture, a pixel a tile, so that a frame costs the same at any size.

namespace warren::ui {

/// The canvas's looks under a palette and an overlay. They refer to the scene.
MapLooks canvas_looks(Scene& scene, const Palette& palette, Overlay overlay);
/// Gives a large scene the picture of its `extent()` in the editor's present looks, unless it has that.
Preparer scene_preparer(const MapPanel& panel);

/// The art that the map is to be shown in; null if it is to be plain, or the tileset cannot be used.
std::shared_ptr<const Art> art_on_show(const Panel& panel, Overlay overlay = Overlay::none);
/// See `TileView::part`.
void draw_in_art(TileView& view, Brush& brush, Gpu& gpu, Color background,
                 const std::vector<Point>& gone = {});
/// Leaves the doors and markers that the art does not show.
void keep_those_without_art(Places& places, const Layout& layout, const TileView& view);

}  // namespace warren::ui
