#pragma once

#include <optional>
#include <vector>

#include "core/odds/odds.hpp"

namespace warren {

/// What a deck is wanted for. Sizes count cards drawn.
struct DeckGoal {
  int size = 40;
  int target = 25;
  int tolerance = 3;
  int piles = 3;
  /// Three- and four-door cards that are sure to be drawn. By default a fifth of the target, which in
  /// a single pile, where nothing is sure, only have to be in the deck.
  std::optional<int> min_branching;
  int top_dead_ends = 0;
  int start_doors = 3;
  bool on_table = false;  ///< aim at the size on the table, not the ideal one

  friend bool operator==(const DeckGoal&, const DeckGoal&) = default;
  [[nodiscard]] Range wanted() const { return {target - tolerance, target + tolerance}; }
};

struct DeckDesign {
  std::vector<CardCounts> piles;
  Odds ideal;
  Trials trials;

  [[nodiscard]] const Odds& aimed(const DeckGoal& goal) const { return goal.on_table ? trials.table : ideal; }
};

/// Cards that no deal reaches, because the dungeon has closed by then in every order.
int cards_never_drawn(const DeckDesign& design);

/// A deck of `piles` in which the named and role cards of `own` replace plain cards with as many doors, as
/// near to their old piles as may be. A card that finds no such place is added. A boss then moves to the
/// lowest pile that is sure to be drawn.
Deck with_own_cards(const std::vector<CardCounts>& piles, const Deck& own);

/// The best decks that a bounded search finds, best first by the chance of the wanted sizes. Each deck always
/// closes. Decks whose mean misses the target by over half a card are left out, unless all do. Throws Error
/// for a goal that no deck can meet.
std::vector<DeckDesign> design_decks(const DeckGoal& goal, const TableRules& table,
                                     Progress* progress = nullptr);

}  // namespace warren
