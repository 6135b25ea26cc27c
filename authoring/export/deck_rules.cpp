#include <algorithm>

#include <fmt/format.h>

#include "authoring/export/pages.hpp"
#include "core/base/text.hpp"
#include "core/generate/generators/deck/table.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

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

}  // namespace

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

}  // namespace warren
