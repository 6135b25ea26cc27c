#include "ui/kit/card_picture.hpp"

#include <array>
#include <cmath>

namespace warren::ui {

void draw_card(ImVec2 at, float size, unsigned doors, Color floor) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  at = ImFloor(at);
  const float room = std::round(size * 0.26F);
  const float hall = std::round(size * 0.4F);
  list.AddRectFilled(at, at + ImVec2(size, size), rgb(0x4B5468), size * 0.12F);
  list.AddRectFilled(at + ImVec2(room, room), at + ImVec2(size - room, size - room), floor);
  const std::array<ImRect, 4> passages{{{hall, 0, size - hall, room},
                                        {size - room, hall, size, size - hall},
                                        {hall, size - room, size - hall, size},
                                        {0, hall, room, size - hall}}};
  for (std::size_t side = 0; side < passages.size(); ++side) {
    if ((doors >> side & 1U) != 0)
      list.AddRectFilled(at + passages[side].Min, at + passages[side].Max, floor);
  }
}

}  // namespace warren::ui
