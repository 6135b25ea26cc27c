#pragma once

#include "ui/kit/widgets.hpp"

// For dividing the window among its panels.

namespace warren::ui {

/// The smallest window that holds the interface, at a scale of 100%.
inline constexpr Point least_window{1000, 560};
/// The largest scale, from 100% up in steps of 5, at which a window of so many pixels holds the interface.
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
