#include "ui/kit/banner.hpp"

#include <algorithm>

#include "core/looks/icons.hpp"

namespace warren::ui {

Answer show(const Banner& banner, ImRect& space, bool at_bottom) {
  const ImVec2 padding(px(12), px(8));
  const float buttons =
      (banner.button.empty() ? 0 : button_width(banner.button) + px(10)) + (banner.closes ? px(30) : 0);
  const float chrome = 2 * padding.x + px(24) + buttons;
  const float wrap = std::max(px(60), std::min(space.GetWidth(), px(680)) - chrome);
  const ImVec2 text = ImClamp(text_size(banner.text, Font::normal, wrap),
                              {std::min(banner.least_width, wrap), 0}, {wrap, px(160)});
  const ImVec2 size =
      ImFloor(ImVec2(text.x + chrome + 1, std::max(text.y + px(8), ImGui::GetFrameHeight()) + 2 * padding.y));
  const ImVec2 at =
      ImFloor(ImVec2(space.GetCenter().x - size.x / 2, at_bottom ? space.Max.y - size.y : space.Min.y));
  (at_bottom ? space.Max.y : space.Min.y) += (at_bottom ? -1.0F : 1.0F) * (size.y + px(6));

  begin_panel(banner.name, {at, at + size}, 0, padding);
  ImDrawList& list = draw_list();
  list.PushClipRect(at, at + size);
  list.AddRectFilled(at, at + size, mixed(theme().panel, banner.color, 0.1F), px(6));
  list.AddRect(at, at + size, faded(banner.color, 0.7F), px(6));
  list.PopClipRect();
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
  return answer;
}

}  // namespace warren::ui
