#pragma once

#include "ui/kit/imgui.hpp"
#include "ui/kit/theme.hpp"

namespace warren::ui {

/// A card with a room on it and a passage to each door. `doors` has a bit a side, north first.
void draw_card(ImVec2 at, float size, unsigned doors, Color floor = rgb(0xEAE6DA));

}  // namespace warren::ui
