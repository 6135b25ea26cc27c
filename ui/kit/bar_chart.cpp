#include "ui/kit/bar_chart.hpp"

#include <algorithm>
#include <cmath>

namespace warren::ui {

BarPointed bar_chart(std::string_view name, const std::vector<Bar>& bars, float height) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(1.0F, space_left()), std::max(px(40), height));
  const bool clicked = click_area(name, size);
  const float pitch = std::min(px(48), size.x / static_cast<float>(std::max<std::size_t>(1, bars.size())));
  const float base = at.y + size.y - px(15);
  const float tallest = size.y - px(31);
  double most = 1;
  float widest = px(16);
  for (const Bar& bar : bars) {
    most = std::max({most, bar.value, bar.aim});
    widest = std::max(widest, text_size(bar.above, Font::small).x);
  }
  const auto top_of = [&](double value) {
    return base - std::max(1.0F, std::round(tallest * static_cast<float>(value / most)));
  };
  const int pointed = ImGui::IsItemHovered() ? static_cast<int>((ImGui::GetMousePos().x - at.x) / pitch) : -1;
  const bool labelled = pitch >= widest + px(4);
  const float gap = pitch > px(6) ? std::round(pitch / 8) : 0;
  for (int place = 0; place < std::ssize(bars); ++place) {
    const Bar& bar = bars[place];
    const float left = at.x + pitch * static_cast<float>(place);
    draw_list().AddRectFilled(
        {left + gap, top_of(bar.value)}, {left + pitch - gap, base},
        bar.lit || place == pointed ? theme().accent : mixed(theme().field, theme().accent, 0.4F));
    if (bar.aim > 0)
      draw_list().AddLine({left + gap, top_of(bar.aim)}, {left + pitch - gap, top_of(bar.aim)}, theme().text);
    if (!labelled && !bar.lit) continue;
    const float middle = std::min(std::max(left + pitch / 2, at.x + widest / 2), at.x + size.x - widest / 2);
    draw_centred({middle, top_of(labelled ? std::max(bar.value, bar.aim) : most) - px(8)}, bar.above,
                 theme().text, Font::small);
    draw_centred({middle, base + px(8)}, bar.below, theme().dim, Font::small);
  }
  return pointed >= 0 && pointed < std::ssize(bars) ? BarPointed{pointed, clicked} : BarPointed{};
}

}  // namespace warren::ui
