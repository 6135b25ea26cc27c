#include "ui/kit/banner.hpp"

#include <algorithm>
#include <cmath>

#include "core/looks/icons.hpp"
#include "ui/kit/regions.hpp"

namespace warren::ui {

Answer show(const Banner& banner, ImRect& space, bool at_bottom) {
  const float line = ImGui::GetFrameHeight();
  // The status bar has no height to spare.
  const ImVec2 padding(px(12), std::clamp(std::floor((space.GetHeight() - line) / 2), 0.0F, px(4)));
  const float buttons =
      (banner.button.empty() ? 0 : button_width(banner.button) + px(10)) + (banner.closes ? px(30) : 0);
  const float wrap = std::max(px(60), space.GetWidth() - 2 * padding.x - px(24) - buttons);
  const float text = std::min(text_size(banner.text, Font::normal, wrap).y, px(160));
  const ImRect strip = cut(space, at_bottom ? ImGuiDir_Down : ImGuiDir_Up,
                           std::floor(std::max(text + px(8), line) + 2 * padding.y));
  const ImVec2 at = strip.Min;
  const ImVec2 size = strip.GetSize();

  begin_panel(banner.name, strip, mixed(theme().panel, banner.color, 0.2F), padding);
  draw_list().AddRectFilled(at, at + ImVec2(px(3), size.y), banner.color);
  draw_text(at + padding + ImVec2(0, px(4)), banner.icon, banner.color);
  draw_text(at + padding + ImVec2(px(24), px(4)), banner.text, theme().text, Font::normal, wrap);
  ImGui::SetCursorPosX(size.x - padding.x - buttons + px(banner.button.empty() ? 6 : 10));
  Answer answer = Answer::none;
  if (!banner.button.empty()) {
    if (button(banner.button, Look::plain, 0, std::string(banner.name) + " " + banner.button))
      answer = Answer::button;
    ImGui::SameLine();
  }
  if (banner.closes && icon_button(icon::close, "close notice")) answer = Answer::close;
  ImGui::Dummy({0, 0});
  end_panel();
  space = at_least_a_pixel(space);
  return answer;
}

}  // namespace warren::ui
