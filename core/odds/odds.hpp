#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/generate/generators/deck/deck.hpp"
#include "core/generate/generators/deck/table.hpp"
#include "core/generate/pipeline.hpp"

namespace warren {

/// How large a dungeon comes out, in cards drawn. A deck that runs out with doors open counts as all of its
/// cards.
struct Odds {
  std::vector<double> pmf;  ///< the chance of closing on each card, from 0 to the deck's size
  double p_open = 0;

  [[nodiscard]] int cards() const { return static_cast<int>(pmf.size()) - 1; }
  [[nodiscard]] double mean() const;
  [[nodiscard]] double deviation() const;
  /// The sizes that can come up at all.
  [[nodiscard]] Range extremes() const;
  /// The least size that this share of dungeons does not exceed.
  [[nodiscard]] int percentile(double share) const;
  /// The chance of closing with a size in a range.
  [[nodiscard]] double within(Range sizes) const;
};

/// The odds with no table to get in the way. See docs/deck.md.
Odds ideal_odds(const std::vector<CardCounts>& piles, int start_doors);
/// Nothing if the deck's blind piles can fall in too many ways to go through.
std::optional<Odds> ideal_odds(const Deck& deck);

struct DeckShortfall {
  int dead_ends = 0;  ///< 0 if the deck always closes
  int pile = 0;       ///< where to add them
};
/// What a deck lacks to close in every order, however its blind cards fall.
DeckShortfall shortfall(const Deck& deck);

/// Three- and four-door cards that are drawn in every order.
int sure_branching(const std::vector<CardCounts>& piles, int start_doors);

struct RatioRow {
  CardCounts cards;
  Odds odds;
};
/// Decks of one pile with `ratio` three-door cards to each four-door card, just enough dead ends for
/// those (and with `close_start`, for the start's doors), and two-door cards up to `size`.
/// There is a row for each count of four-door cards that fits.
std::vector<RatioRow> decks_by_ratio(int size, int ratio, int start_doors, bool close_start);

/// What a number of first deals came to. Stopping at `target_rooms` counts as closing.
struct Trials {
  int deals = 0;
  Odds table;
  Odds ideal;                 ///< of the same orders of cards
  std::vector<double> drawn;  ///< for each kind of card, the share of deals on the table that drew any of it

  /// One standard error, of the mean size on the table.
  [[nodiscard]] double mean_error() const { return table.deviation() / std::sqrt(deals); }
};

/// Deal n has the cards and the turns of the first attempt at seed n.
Trials deal_many(const Deck& deck, const TableRules& rules, std::uint64_t first_seed, int deals,
                 Progress* progress = nullptr);

}  // namespace warren
