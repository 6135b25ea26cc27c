#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/print/pages.hpp"
#include "core/formats/print/pen.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/generate/generators/deck/table.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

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
      draw_door_symbol(pen, ink_style, {}, box_of(tile_rect(doors[side])).centre(), side);
  }
  const Lettering lettering{0.5, black, Face::bold};
  std::vector<std::string> name = pen.wrap(first_bytes(card.name, 400), lettering, 4.6);
  name.resize(std::min<std::size_t>(name.size(), 4));
  const double icon = card.badge ? 1.5 : 0;
  double y = 3.5 - (icon + 0.66 * static_cast<double>(name.size())) / 2;
  if (card.badge) draw_role_symbol(pen, {false, ink_style.palette}, *card.badge, {3.5, y + 0.65}, 1.2);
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

using Lines = std::vector<std::string>;

Lines set_up(const Params& params, const TableRules& rules) {
  const Deck deck = deck_of(params);
  std::vector<std::string> extents;
  for (const auto& [key, word] : {std::pair("table_width", "wide"), std::pair("table_height", "deep")}) {
    if (const int cards = value_of<int>(params, key); cards > 0)
      extents.push_back(counted(cards, "card") + ' ' + word);
  }
  const bool at_edge = rules.forward ? value_of<int>(params, "table_width") > 0
                                     : value_of<int>(params, "table_height") > 0 && deck.start_doors < 4;
  std::vector<std::string> ways;
  for (unsigned side = 0; side < 4; ++side) {
    if ((rules.start_doors >> side & 1U) != 0) ways.emplace_back(direction_names[side]);
  }
  Lines lines{fmt::format("{}Put the start card {} of the table, upright, so that it opens to the {}.",
                          extents.empty() ? "" : fmt::format("The table is {}. ", joined(extents, " and ")),
                          !at_edge        ? "in the middle"
                          : rules.forward ? "midway along the west edge"
                                          : "midway along the south edge",
                          joined(ways, " and "))};
  for (int pile = 0; pile < deck.piles(); ++pile) {
    lines.push_back(fmt::format(
        "Pile {}: shuffle its {}{}.", pile + 1, counted(total(deck.chosen(pile)), "card"),
        deck.blind[pile] > 0 ? fmt::format(" with {} taken unseen from the shuffled pool", deck.blind[pile])
                             : ""));
  }
  if (deck.piles() > 1) lines.emplace_back("Stack the piles face down, with pile 1 on top.");
  return lines;
}

Lines laying(const TableRules& rules) {
  constexpr std::array doors{"the door that has been open longest", "the door that was opened last",
                             "an open door chosen at random"};
  Lines lines{fmt::format("Draw the top card and lay it at {}, with one of its own doors against that one.",
                          doors[static_cast<std::size_t>(rules.next_door)]),
              rules.best_fit ? "Turn it so that the fewest doors are sealed."
                             : "Of the ways in which it can be turned, take one at random.",
              "Two doors that meet are joined. A door that faces a wall or the edge of the table is sealed: "
              "put a token on it."};
  if (rules.forward)
    lines.emplace_back("A door that faces west leads nowhere new. Unless it meets another, seal it.");
  lines.push_back("The dungeon is done when no door is open, or when the cards run out." +
                  (rules.target_rooms > 0
                       ? fmt::format(" Stop also at {} on the table, and seal what is open.",
                                     counted(rules.target_rooms, "card"))
                       : ""));
  return lines;
}

/// The set-up of a deck, the rules of laying that its odds assume, and tokens. `tile` is the size of a tile
/// on a card.
Drawing rules_page(const Params& params, PointF paper, double tile) {
  const TableRules rules = table_rules(params);
  const std::vector<std::pair<std::string, Lines>> parts{{"Set-up", set_up(params, rules)},
                                                         {"Laying the cards", laying(rules)},
                                                         {"Tokens for sealed doors", {}}};
  return [=](Pen& pen) {
    constexpr double margin = 54;
    constexpr Lettering plain{11, black};
    double y = margin - 20;
    for (const auto& [title, lines] : parts) {
      pen.text({margin, y += 32}, title, {15, black, Face::bold}, 0);
      for (std::size_t i = 0; i < lines.size(); ++i) {
        pen.text({margin, (y += 5) + 16}, fmt::format("{}.", i + 1), plain, 0);
        for (const std::string& line : pen.wrap(lines[i], plain, paper.x - 2 * margin - 22))
          pen.text({margin + 22, y += 16}, line, plain, 0);
      }
    }
    // Each covers a doorway of a card.
    const double size = std::clamp(1.6 * tile, 10 * millimetre, 30 * millimetre);
    const Rect places{0, 0, static_cast<int>((paper.x - 2 * margin) / size),
                      std::min(4, static_cast<int>((paper.y - margin - y - 20) / size))};
    for_each_tile(places, [&](Point place) {
      pen.within({margin + place.x * size, y + 20 + place.y * size}, size, [&] {
        pen.rect({0, 0, 1, 1}).paint({rgb(0xDCDCE0), black, 0.01});
        pen.line({0.25, 0.25}, {0.75, 0.75}).line({0.75, 0.25}, {0.25, 0.75}).stroke(black, 0.1);
      });
    });
  };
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
  const auto place_of = [=](int i, bool mirrored) {
    const Point place{mirrored ? columns - 1 - i % columns : i % columns, i / columns};
    return PointF{grid.x + place.x * size, grid.y + place.y * size};
  };
  for (auto next = cards.begin(); next != cards.end();) {
    const std::vector own(next, next + std::min<std::ptrdiff_t>(cards.end() - next, columns * rows));
    next += std::ssize(own);
    pages.drawings.emplace_back([=](Pen& pen) {
      for (int i = 0; const Card& card : own) {
        const PointF at = place_of(i++, false);
        pen.within(at, size / 7, [&] { draw_card(pen, card); });
        pen.rect({at.x, at.y, size, size}).stroke(white, 0.3);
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
    if (!input.options.backs) continue;
    // The backs are mirrored, for printing on both sides and turning on the long edge.
    pages.drawings.emplace_back([=](Pen& pen) {
      for (int i = 0; const Card& card : own)
        pen.within(place_of(i++, true), size / 7, [&] { draw_back(pen, card); });
    });
  }
  pages.drawings.push_back(rules_page(input.layout.recipe->params, paper, size / 7));
  return pages;
}

}  // namespace warren
