#include <numeric>

#include "core/base/text.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/geometry/shape.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/canvas/map.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {

void draw_deal(const DealState& deal, Brush& brush) {
  ImDrawList& list = brush.list();
  for (const Point door : deal.open_doors) {
    const float radius = std::max(px(4), brush.zoom() * 0.6F);
    list.AddCircleFilled(brush.centre(tile_rect(door)), radius + 1, rgb(0x10321E));
    list.AddCircleFilled(brush.centre(tile_rect(door)), radius, rgb(0x4BDD8A));
  }

  const ImVec2 size(px(272), px(84));
  const ImVec2 at(brush.camera().view().Min.x + px(10), brush.camera().view().Max.y - size.y - px(10));
  list.AddRectFilled(at, at + size, faded(theme().panel, 0.94F), px(6));
  list.AddRect(at, at + size, theme().line, px(6));
  if (deal.doors != 0) {
    draw_card(at + ImVec2(px(14), px(10)), px(48), deal.doors);
    draw_centred(at + ImVec2(px(38), px(70)),
                 fitted(deal.card.empty() ? "Drawn" : deal.card, px(70), Font::small), theme().text,
                 Font::small);
  }
  const ImVec2 deck = at + ImVec2(px(82), px(8));
  draw_text(deck, counted(std::accumulate(deal.left.begin(), deal.left.end(), 0), "card") + " left",
            theme().dim, Font::small);
  const std::string open = counted(std::ssize(deal.open_doors), "open door");
  draw_right_aligned({at.x + size.x - px(10), deck.y}, open, theme().good, Font::small);
  for (std::size_t shape = 0; shape < deal.left.size(); ++shape) {
    const ImVec2 card = deck + ImVec2(px(38) * static_cast<float>(shape), px(21));
    draw_card(card, px(28), doors_of(static_cast<CardShape>(shape)),
              deal.left[shape] > 0 ? rgb(0xEAE6DA) : rgb(0x6A7285));
    draw_centred(card + ImVec2(px(14), px(40)), std::to_string(deal.left[shape]),
                 deal.left[shape] > 0 ? theme().text : theme().dim, Font::bold);
  }
}

}  // namespace warren::ui
