#include <fmt/format.h>

#include "core/looks/icons.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {

const Template* template_menu(const Panel& panel, Library& library, std::string_view name,
                              const std::vector<const Template*>& offered) {
  constexpr std::size_t columns = 4;
  const ImVec2 card(px(104), px(96));
  if (!begin_dropdown(name, fmt::format("{}  Add", icon::plus), space_left(),
                      {card.x * columns + px(30), px(440)}))
    return nullptr;
  const Template* chosen = nullptr;
  for (std::size_t i = 0; i < offered.size(); ++i) {
    if (i % columns != 0) ImGui::SameLine(0, 0);
    if (click_area(offered[i]->name, card)) chosen = offered[i];
    if (!ImGui::IsItemVisible()) continue;
    const ImRect box = last_rect();
    if (ImGui::IsItemHovered())
      draw_list().AddRectFilled(box.Min, box.Max, faded(theme().accent, 0.25F), px(4));
    draw_thumbnail(panel, library, *offered[i],
                   {box.Min + ImVec2(px(4), px(4)), box.Max - ImVec2(px(4), px(20))});
    draw_centred({box.GetCenter().x, box.Max.y - px(10)},
                 fitted(offered[i]->name, card.x - px(4), Font::small), theme().text, Font::small);
  }
  if (chosen != nullptr) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return chosen;
}

}  // namespace warren::ui
