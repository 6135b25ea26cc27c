#include "ui/kit/regions.hpp"

#include <algorithm>

namespace warren::ui {

int largest_percent(ImVec2 window) {
  const int percent = std::min(static_cast<int>(window.x) * 100 / needed_window.x,
                               static_cast<int>(window.y) * 100 / needed_window.y);
  return std::max(least_percent, percent - percent % 5);
}

ImRect cut(ImRect& from, ImGuiDir side, float size) {
  ImRect strip = from;
  if (side == ImGuiDir_Left) strip.Max.x = from.Min.x += size;
  if (side == ImGuiDir_Right) strip.Min.x = from.Max.x -= size;
  if (side == ImGuiDir_Up) strip.Max.y = from.Min.y += size;
  if (side == ImGuiDir_Down) strip.Min.y = from.Max.y -= size;
  return strip;
}

ImRect cut_side_panel(ImRect& from, ImGuiDir side, int& width, int least) {
  const float scale = px(1000) / 1000;
  const int most = std::max(least, static_cast<int>(ImGui::GetIO().DisplaySize.x * 0.36F / scale));
  const int shown = std::clamp(width, least, most);
  const ImRect panel = cut(from, side, px(static_cast<float>(shown)));
  const bool left = side == ImGuiDir_Left;
  if (const float dragged = splitter(left ? "left splitter" : "right splitter", cut(from, side, px(4)), true);
      dragged != 0) {
    width = std::clamp(shown + static_cast<int>((left ? dragged : -dragged) / scale), least, most);
  }
  return panel;
}

}  // namespace warren::ui
