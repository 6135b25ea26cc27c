#pragma once

#include <string_view>

#include "core/looks/color.hpp"
#include "ui/kit/fonts.hpp"
#include "ui/kit/imgui.hpp"

// The screen's side of `core/looks/drawn_icons.hpp`.

namespace warren::ui {

/// `behind` is the colour that the icon lies on. With 0, a colour that stands out from the icon serves.
void draw_icon_shapes(ImVec2 centre, std::string_view icon, float size, Color color, Color behind = 0);
/// Draws a line of text if it holds a drawn icon, and says whether it did.
bool draw_text_with_shapes(ImVec2 at, std::string_view text, Color color, Font which);

}  // namespace warren::ui
