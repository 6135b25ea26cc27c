#pragma once

#include "ui/kit/widgets.hpp"

// For dividing the window among its panels.

namespace warren::ui {

/// The pixels that the interface needs at a scale of 100%. In a smaller window it shrinks, down to
/// `least_percent`.
inline constexpr Point needed_window{1280, 600};
inline constexpr int least_percent = 80;
/// The largest scale, in steps of 5%, at which a window of so many pixels holds the interface.
int largest_percent(ImVec2 window);

/// Takes a strip off one side of a rect.
ImRect cut(ImRect& from, ImGuiDir side, float size);
inline constexpr int narrowest_panel = 264;
/// A panel at one side with its splitter. `width` is at a scale of 100%.
ImRect cut_side_panel(ImRect& from, ImGuiDir side, int& width, int least);

template <class Fill>
void in_panel(const char* name, ImRect where, Color background, ImVec2 padding, bool scrolls, Fill fill) {
  begin_panel(name, where, background, padding, scrolls);
  fill();
  end_panel();
}

inline ImRect at_least_a_pixel(ImRect box) {
  return {box.Min, ImMax(box.Max, box.Min + ImVec2(1, 1))};
}

}  // namespace warren::ui
