#pragma once

#include "ui/canvas/brush.hpp"
#include "ui/panel.hpp"

namespace warren::ui {

/// Paints a floor with all that is on it, for a tab that shows one but has no canvas.
void paint_whole_floor(const Panel& panel, const Layout& layout, Brush& brush);

}  // namespace warren::ui
