#pragma once

#include <cstdint>

#include "authoring/deck/odds.hpp"
#include "core/generate/generators/deck/table.hpp"
#include "core/generate/pipeline.hpp"

namespace warren {

/// What a number of first deals came to. Stopping at `target_rooms` counts as closing.
struct Trials {
  int deals = 0;
  Odds table;
  Odds ideal;                 ///< of the same orders of cards
  std::vector<double> drawn;  ///< for each kind of card, the share of deals on the table that drew any of it

  /// One standard error, of the mean size on the table.
  [[nodiscard]] double mean_error() const;
};

/// Deal n has the cards and the turns of the first attempt at seed n.
Trials deal_many(const Deck& deck, const TableRules& rules, std::uint64_t first_seed, int deals,
                 Progress* progress = nullptr);

}  // namespace warren
