#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/deck/deck_tab.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

constexpr std::array shape_by_doors{CardShape::dead_end, CardShape::straight, CardShape::tee,
                                    CardShape::cross};

/// A row to click, drawn over by the caller from the position that this gives.
std::pair<ImVec2, bool> result_row(const std::string& name, float height, bool chosen) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const bool clicked = ImGui::Selectable(("##" + name).c_str(), chosen, 0, {0, height});
  name_last_widget(name);
  return {at, clicked};
}

void load(Session& session, const Deck& present, const std::vector<CardCounts>& piles) {
  const Deck deck = with_own_cards(piles, present);
  const int added = deck.size() - plain_deck(piles, present.start_doors).size();
  if (deck == present) return;
  use_deck(session, "Load a deck of " + counted(std::ssize(piles), "pile"), deck);
  session.changes.finish();
  if (added <= 0 || !session.recipes.refusal().empty()) return;
  session.changes.remark(
      fmt::format(
          "That deck has no place for {} of your own cards. They were added to it, which changes its odds.",
          added),
      true);
}

std::string piles_in_words(const std::vector<CardCounts>& piles) {
  constexpr std::array names{"dead end", "two-door card", "T junction", "crossing"};
  std::vector<std::string> lines;
  for (const CardCounts& pile : piles) {
    std::vector<std::string> cards;
    for (std::size_t doors = 0; doors < pile.size(); ++doors) {
      if (pile[doors] > 0) cards.push_back(counted(pile[doors], names[doors]));
    }
    lines.push_back(fmt::format("Pile {}: {}", lines.size() + 1, joined(cards)));
  }
  return joined(lines, "\n");
}

/// Small pictures with counts, pile after pile. Gives the height that they take.
float draw_piles(ImVec2 at, float width, const std::vector<CardCounts>& piles, bool draw) {
  const float card = px(20);
  ImVec2 pen;
  for (const CardCounts& pile : piles) {
    float length = px(14);
    for (const int count : pile) length += count == 0 ? 0 : card + px(9) + text_size(std::to_string(count)).x;
    if (pen.x > 0 && pen.x + length > width) pen = {0, pen.y + px(26)};
    if (draw)
      draw_list().AddRectFilled(at + pen, at + pen + ImVec2(length - px(10), px(22)), theme().field, px(4));
    float x = pen.x + px(4);
    for (std::size_t doors = 0; draw && doors < pile.size(); ++doors) {
      if (pile[doors] == 0) continue;
      draw_card(at + ImVec2(x, pen.y + px(1)), card, doors_of(shape_by_doors[doors]));
      draw_text(at + ImVec2(x + card + px(3), pen.y + px(3)), std::to_string(pile[doors]), theme().text);
      x += card + px(9) + text_size(std::to_string(pile[doors])).x;
    }
    pen.x += length;
  }
  return pen.y + px(22);
}

}  // namespace

void DeckTab::design_page() {
  if (table_.cells.empty()) return paragraph("Put a card in the deck first.", theme().dim);
  const Range cards{1, limits::cards};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
  number_setting("size", "Deck size", "Cards in the deck.", cards, 100, 40, goal_.size);
  number_setting("target", "Dungeon size", "Cards that should be drawn.", cards, 100, 25, goal_.target);
  number_setting("tolerance", "Give or take", "How far from that size still counts as a hit.",
                 {0, limits::cards}, 15, 3, goal_.tolerance);
  number_setting("piles", "Piles", "Each is shuffled by itself.", {1, most_piles}, 0, 3, goal_.piles);
  number_setting("min-branching", "Branching", "Three- and four-door cards that are sure to be drawn.",
                 {0, limits::cards}, 20, 5, *goal_.min_branching);
  number_setting("top-dead-ends", "Early dead ends",
                 "Dead ends in the top pile, so that early play is not all branches.", {0, limits::cards}, 5,
                 0, goal_.top_dead_ends);
  field_label("Aim at",
              "On the table, doors meet and are sealed, so dungeons close sooner than they do ideally.");
  if (const auto aim = segments("aim", {"The size on the table", "The ideal size"}, goal_.on_table ? 0 : 1,
                                space_left() - px(20))) {
    goal_.on_table = *aim == 0;
  }
  ImGui::PopStyleVar();

  goal_.start_doors = deck_.start_doors;
  designs_.want({goal_, table_});
  ImGui::Dummy({0, 0});
  ImGui::Separator();
  if (designs_.busy()) return label("Searching…", theme().dim);
  if (!designs_.result()) return paragraph(designs_.refusal(), theme().warning);
  const std::vector<DeckDesign>& designs = *designs_.result();
  const bool off = std::abs(designs[0].aimed(goal_).mean() - goal_.target) > 0.5;
  footnote(
      fmt::format("{}Piles from top to bottom, and the chance of {} to {} cards. Click a deck to load it.",
                  off ? "No deck was found with that mean; these come nearest. " : "",
                  std::max(0, goal_.wanted().min), goal_.wanted().max),
      off ? theme().warning : theme().dim);
  if (std::ranges::count(deck_.kinds, role::boss, &CardKind::role) > 0)
    footnote("One of these cards becomes your boss, and moves up to a pile that is sure to be drawn.");
  if (const int padding = cards_never_drawn(designs[0]); padding > 0)
    footnote(fmt::format("To hit that size from a deck of {}, the best one has to be padded with {} that "
                         "can never be drawn. Try a deck of {}.",
                         goal_.size, counted(padding, "card"), goal_.size - padding),
             theme().warning);
  const float width = space_left();
  for (std::size_t i = 0; i < designs.size(); ++i) {
    const DeckDesign& design = designs[i];
    const float piles = draw_piles({}, width, design.piles, false);
    const auto [at, clicked] = result_row(fmt::format("design {}", i + 1), piles + px(22),
                                          with_own_cards(design.piles, deck_) == deck_);
    tooltip("Click to load this deck", piles_in_words(design.piles));
    draw_piles(at + ImVec2(0, px(2)), width, design.piles, true);
    const Odds& aimed = design.aimed(goal_);
    const std::string hits = fmt::format("{} {}, mean {:.1f}", goal_.on_table ? "On the table" : "Ideally",
                                         percent_text(aimed.within(goal_.wanted())), aimed.mean());
    draw_text(at + ImVec2(0, piles + px(5)), hits, theme().good, Font::small);
    const int padding = cards_never_drawn(design);
    draw_text(at + ImVec2(px(210), piles + px(5)),
              (goal_.on_table ? "" : fmt::format("Mean on the table {:.1f}. ", design.trials.table.mean())) +
                  (padding > 0 ? counted(padding, "card") + " never drawn" : ""),
              theme().dim, Font::small);

    if (clicked) load(panel_.session, deck_, design.piles);
  }
}

void DeckTab::ratio_page() {
  const RatioSettings before = ratio_;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
  number_setting("ratio size", "Deck size", "Cards in the deck, which is one pile.", {1, limits::cards}, 100,
                 40, ratio_.size);
  number_setting("ratio", "Ratio", "Three-door cards for each four-door card.", {0, 50}, 10, 2, ratio_.ratio);
  checkbox("Dead ends for the start's doors too", ratio_.close_start);
  ImGui::PopStyleVar();
  ratio_.start_doors = deck_.start_doors;
  if (ratio_ != before)
    ratio_rows_ = decks_by_ratio(ratio_.size, ratio_.ratio, ratio_.start_doors, ratio_.close_start);
  footnote(
      "One dead end for each three-door card and two for each four-door card; two-door cards fill the deck. "
      "Click a row to load it.");
  ImGui::Separator();
  if (ratio_rows_.empty())
    return paragraph("The deck is too small for even one four-door card at this ratio.", theme().warning);

  const float column = px(36);
  const float figures = 4 * column;
  const float chart = figures + px(188);
  const float length = std::max(px(20), space_left() - chart - px(6));
  const auto cells = [&](ImVec2 at, const std::array<std::string, 4>& texts, Color color) {
    for (std::size_t i = 0; i < texts.size(); ++i)
      draw_right_aligned(at + ImVec2(figures + px(44) * static_cast<float>(i + 1), px(2)), texts[i], color,
                         Font::small);
  };
  const ImVec2 top = ImGui::GetCursorScreenPos();
  for (std::size_t doors = 0; doors < 4; ++doors)
    draw_card(top + ImVec2(column * static_cast<float>(doors), 0), px(20), doors_of(shape_by_doors[doors]));
  cells(top, {"Least", "Mean", "Most", "Open"}, theme().dim);
  draw_text(top + ImVec2(chart, px(2)), "0", theme().dim, Font::small);
  draw_right_aligned(top + ImVec2(chart + length, px(2)), counted(ratio_.size, "card"), theme().dim,
                     Font::small);
  ImGui::Dummy({0, px(20)});

  for (const RatioRow& row : ratio_rows_) {
    const auto [at, clicked] = result_row(fmt::format("ratio row {}", row.cards[3]), px(18),
                                          with_own_cards({row.cards}, deck_) == deck_);
    for (std::size_t doors = 0; doors < 4; ++doors) {
      draw_centred(at + ImVec2(column * static_cast<float>(doors) + px(10), px(9)),
                   std::to_string(row.cards[doors]), theme().text);
    }
    const Range sizes = row.odds.extremes();
    cells(at,
          {std::to_string(sizes.min), fmt::format("{:.1f}", row.odds.mean()), std::to_string(sizes.max),
           percent_text(row.odds.p_open)},
          theme().text);
    const auto x = [&, left = at.x](double size) {
      return left + chart + length * static_cast<float>(size / ratio_.size);
    };
    ImDrawList& list = draw_list();
    list.AddRectFilled({x(sizes.min), at.y + px(7)}, {x(sizes.max), at.y + px(11)},
                       faded(theme().accent, 0.4F), px(2));
    list.AddCircleFilled({x(row.odds.mean()), at.y + px(9)}, px(5), theme().accent);
    if (clicked) load(panel_.session, deck_, {row.cards});
  }
}

}  // namespace warren::ui
