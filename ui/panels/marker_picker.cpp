// Choosing a kind of marker by its picture.
#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/model/marker_kinds.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

/// The built-in kinds that are not furniture, and then those of the designer's own on any floor.
std::vector<std::string> kinds_besides_furniture(const Panel& panel, const std::string& current) {
  std::set<std::string_view> own{current};
  for (int floor = 0; floor < panel.session.project().size(); ++floor) {
    for (const Marker& marker : panel.session.project()[floor].markers) own.insert(marker.kind);
  }
  for (const MarkerKind& kind : panel.session.layout().marker_kinds) own.insert(kind.name);
  std::vector<std::string> kinds;
  for (const MarkerFacts& kind : built_in_markers) {
    own.erase(kind.name);
    if (!kind.furniture && kind.like.empty()) kinds.emplace_back(kind.name);
  }
  own.erase("");
  kinds.insert(kinds.end(), own.begin(), own.end());
  return kinds;
}

/// True if it was clicked.
bool kind_card(const Panel& panel, const std::string& kind, ImVec2 size, bool chosen) {
  const std::string title = capitalized(kind);
  ImGui::PushID(kind.c_str());
  const bool clicked = click_area(title, size);
  ImGui::PopID();
  const ImRect card = last_rect();
  if (!ImGui::IsItemVisible()) return clicked;
  if (chosen || ImGui::IsItemHovered())
    draw_list().AddRectFilled(card.Min, card.Max, faded(theme().accent, chosen ? 0.45F : 0.25F), px(4));
  const Palette& palette = palette_at(panel.settings.palette);
  const ImVec2 at = ImFloor({card.GetCenter().x - px(20), card.Min.y + px(3)});
  ImRect picture(at, at + ImVec2(px(40), px(40)));
  draw_list().AddRectFilled(picture.Min, picture.Max, palette.floor, px(3));
  picture.Expand(-px(4));
  Brush brush(Camera::framing({0, 0, 1, 1}, picture));
  draw_marker_sample(brush, {false, palette}, kind, panel.session.scene().badges().marker({.kind = kind}),
                     {0.5, 0.5});
  draw_centred({card.GetCenter().x, card.Max.y - px(8)}, fitted(title, size.x, Font::small), theme().text,
               Font::small);
  return clicked;
}

}  // namespace

void marker_kind_menu(const Panel& panel, const std::string& current, float width,
                      const std::function<void(const std::string&)>& choose) {
  constexpr int columns = 10;
  const ImVec2 card(px(72), px(60));
  if (!begin_dropdown("marker kind", current.empty() ? "Several" : capitalized(current), width,
                      {card.x * columns + px(30), px(540)}))
    return;
  std::string chosen;
  const auto cards = [&](const char* heading, const std::vector<std::string>& kinds) {
    label(heading, theme().dim);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (i % columns != 0) ImGui::SameLine(0, 0);
      if (kind_card(panel, kinds[i], card, kinds[i] == current)) chosen = kinds[i];
    }
  };
  std::vector<std::string> furniture;
  for (const MarkerFacts& kind : built_in_markers) {
    if (kind.furniture) furniture.emplace_back(kind.name);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});
  cards("Markers", kinds_besides_furniture(panel, current));
  cards("Furniture", furniture);
  ImGui::PopStyleVar();
  const bool other = button("Other…");
  if (other || !chosen.empty()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  if (!chosen.empty()) choose(chosen);
  if (other) panel.prompts.text = {"A marker of your own", "Such as loom, portal or spawn.", "Use", choose};
}

}  // namespace warren::ui
