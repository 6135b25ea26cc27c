#include <algorithm>

#include "authoring/export/pages.hpp"
#include "authoring/export/paper.hpp"
#include "authoring/looks/symbols.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/generate/generators/deck/table.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr double cut_mark = 4 * millimetre;
constexpr double blank_edge = 10 * millimetre;

struct Card {
  unsigned doors;
  std::string name;
  std::optional<Badge> badge;
  std::string pile;
  bool start = false;
};

std::vector<Card> cards_of(const Layout& layout) {
  if (!layout.recipe || layout.recipe->generator != "deck")
    fail("This layout has no deck. Cards come from a layout that the deck generator made.");
  const Deck deck = deck_of(layout.recipe->params);
  require_playable(deck);
  const Badges badges(layout);
  std::vector<Card> cards{
      {table_rules(layout.recipe->params).start_doors, "Start", badges.role(role::start), "", true}};
  const auto add = [&](const CardKind& kind, int copies, const std::string& pile) {
    std::string name = kind.plain() ? kind.role : kind.title();
    const auto badge = kind.role.empty() ? std::nullopt : std::optional(badges.role(kind.role));
    cards.insert(cards.end(), std::clamp(copies, 0, limits::cards),
                 {doors_of(kind.shape), capitalized(std::move(name)), badge, pile});
  };
  for (int pile = 0; pile < deck.piles(); ++pile) {
    for (const CardKind& kind : deck.kinds)
      add(kind, kind.copies[pile],
          deck.piles() > 1 || total(deck.pool()) > 0 ? fmt::format("Pile {}", pile + 1) : "");
  }
  for (const CardKind& kind : deck.kinds) add(kind, kind.pooled, "Pool");
  return cards;
}

/// Seven tiles across, so that doors meet whichever way two cards are turned.
void draw_card(Pen& pen, const Card& card) {
  Paper paper(pen);
  constexpr Rect room{1, 1, 5, 5};
  constexpr std::array<Point, 4> doors{{{3, 0}, {6, 3}, {3, 6}, {0, 3}}};
  Shape floor{room};
  for (std::size_t side = 0; side < doors.size(); ++side) {
    if ((card.doors >> side & 1U) != 0)
      floor.push_back(spanning(doors[side], doors[side] + directions[side]));
  }
  pen.clipped({RectF{0, 0, 7, 7}.corners()}, [&] {
    const auto outline = curves_of(outlines({{-1, -1, 9, 9}}, [&](Point p) { return contains(floor, p); }));
    pen.rect({0, 0, 7, 7}).fill(rgb(0xDCDCE0));
    pen.curves(outline).fill(white);
    for (int i = 2; i < 6; ++i) pen.line({1.0 * i, 1}, {1.0 * i, 6}).line({1, 1.0 * i}, {6, 1.0 * i});
    pen.stroke(faded(black, 0.2F), 0.02);
    pen.curves(outline).stroke(black, wall_line);
  });
  for (int side = 0; side < 4; ++side) {
    if ((card.doors >> side & 1U) != 0)
      draw_door_symbol(paper, ink_style, {}, box_of(tile_rect(doors[side])).centre(), side);
  }
  const Lettering lettering{0.5, black, Face::bold};
  std::vector<std::string> name = pen.wrap(first_bytes(card.name, 400), lettering, 4.6);
  name.resize(std::min<std::size_t>(name.size(), 4));
  const double icon = card.badge ? 1.5 : 0;
  double y = 3.5 - (icon + 0.66 * static_cast<double>(name.size())) / 2;
  if (card.badge) draw_role_symbol(paper, {false, ink_style.palette}, *card.badge, {3.5, y + 0.65}, 1.2);
  y += icon - 0.33;
  for (const std::string& line : name) pen.text({3.5, y += 0.66}, line, lettering);
  pen.text({6.6, 6.5}, card.pile, {0.32, black}, 1);
}

/// Each pile has a colour. The start card and a deck of one pile say only what they are.
void draw_back(Pen& pen, const Card& card) {
  const std::span<const Named<Color>> colors = badge_colors();
  constexpr std::array<std::size_t, 10> far_apart{4, 5, 0, 3, 6, 1, 11, 7, 9, 2};
  const std::size_t hue = card.pile.empty() || card.pile == "Pool"
                              ? 8
                              : far_apart[static_cast<std::size_t>(card.pile.back() - '0')];
  const Color color = mixed(colors[hue].second, rgb(0), 0.25F);
  pen.rect({0.6, 0.6, 5.8, 5.8}).stroke(color, 0.25);
  pen.polygon({{3.5, 1.1}, {5.9, 3.5}, {3.5, 5.9}, {1.1, 3.5}}).fill(color);
  pen.text({3.5, 3.5},
           card.start          ? "Start"
           : card.pile.empty() ? "Deck"
                               : card.pile,
           {0.8, white, Face::bold});
}

}  // namespace

Pages card_pages(const ExportInput& input) {
  const std::vector<Card> cards = cards_of(input.layout);
  const PointF paper = paper_size(input.options.paper);
  const double size = input.options.card_size * millimetre;
  const int columns = static_cast<int>((paper.x - 2 * blank_edge) / size);
  const int rows = static_cast<int>((paper.y - 2 * blank_edge) / size);
  const RectF grid{(paper.x - columns * size) / 2, (paper.y - rows * size) / 2, columns * size, rows * size};
  Pages pages{paper};
  for (auto first = cards.begin(); first != cards.end();) {
    const auto last = first + std::min<std::ptrdiff_t>(cards.end() - first, columns * rows);
    pages.drawings.emplace_back([=, own = std::vector(first, last)](Pen& pen) {
      for (int i = 0; i < std::ssize(own); ++i) {
        const Point place{i % columns, i / columns};
        const RectF box{grid.x + place.x * size, grid.y + place.y * size, size, size};
        pen.within({box.x, box.y}, size / 7, [&] { draw_card(pen, own[i]); });
        pen.rect(box).stroke(white, 0.3);
      }
      for (const double out : {-1.0, 1.0}) {
        const PointF from{grid.centre().x + out * (grid.w / 2 + millimetre),
                          grid.centre().y + out * (grid.h / 2 + millimetre)};
        for (int i = 0; i <= columns; ++i)
          pen.line({grid.x + i * size, from.y}, {grid.x + i * size, from.y + out * cut_mark});
        for (int i = 0; i <= rows; ++i)
          pen.line({from.x, grid.y + i * size}, {from.x + out * cut_mark, grid.y + i * size});
      }
      pen.stroke(black, 0.4);
    });
    if (input.options.backs) {
      // Mirrored, for printing on both sides and turning on the long edge.
      pages.drawings.emplace_back([=, own = std::vector(first, last)](Pen& pen) {
        for (int i = 0; i < std::ssize(own); ++i) {
          const Point place{columns - 1 - i % columns, i / columns};
          pen.within({grid.x + place.x * size, grid.y + place.y * size}, size / 7,
                     [&] { draw_back(pen, own[i]); });
        }
      });
    }
    first = last;
  }
  pages.drawings.push_back(rules_page(input.layout.recipe->params, paper, size / 7));
  return pages;
}

}  // namespace warren
