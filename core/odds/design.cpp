#include "core/odds/design.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

using Piles = std::vector<CardCounts>;

constexpr std::size_t finalists = 24;
constexpr std::size_t results = 6;

int least_branching(const DeckGoal& goal) {
  // The default never asks for more than a dungeon of the wanted size can close.
  return goal.min_branching.value_or(
      std::clamp((goal.target - goal.start_doors) / 2, 0, std::max(1, goal.target / 5)));
}

void require_reachable(const DeckGoal& goal) {
  const auto require = [](std::string_view what, int value, int least, int most) {
    if (value < least || value > most) fail("{} must be from {} to {}, not {}.", what, least, most, value);
  };
  require("The deck's size", goal.size, 1, limits::cards);
  require("The number of piles", goal.piles, 1, std::min(most_piles, goal.size));
  require("The tolerance", goal.tolerance, 0, limits::cards);
  require("The number of start doors", goal.start_doors, 1, 4);
  const int branching = least_branching(goal);
  require("The number of branching cards", branching, 0, limits::cards);
  require("The number of dead ends on top", goal.top_dead_ends, 0, goal.size);
  if (goal.target > goal.size)
    fail("A target of {} is out of reach of a deck of {}.", counted(goal.target, "card"), goal.size);
  if (const int least = goal.start_doors + 2 * branching; least > goal.target) {
    fail("A target of {} is out of reach: closing {} and {} takes at least {}.", counted(goal.target, "card"),
         counted(goal.start_doors, "start door"), counted(branching, "branching card"), least);
  }
  if (goal.piles == 1 && goal.min_branching.value_or(0) > 0) {
    fail(
        "In one pile the dead ends may all come first, so no branching card is sure to be drawn. Use more "
        "piles.");
  }
  if (goal.piles > 1 && branching > 0 && goal.top_dead_ends >= goal.start_doors) {
    fail("{} on top can close {} before any branching card is drawn. Ask for at most {}.",
         counted(goal.top_dead_ends, "dead end"), counted(goal.start_doors, "start door"),
         goal.start_doors - 1);
  }
}

/// Anneals: moves a card or two between piles and kinds, from decks whose closing turn is certain.
class Search {
 public:
  Search(const DeckGoal& goal, const TableRules& table, Progress* progress)
      : goal_(goal), table_(table), progress_(progress), branching_(least_branching(goal)) {}

  /// Gives the best decks that the search met, best first.
  std::vector<Piles> run() {
    // Both budgets come to a second or two whatever the deck's size.
    const int steps = goal_.on_table ? std::clamp(40'000 / goal_.size, 150, 1500)
                                     : std::clamp(30'000'000 / (goal_.size * goal_.size), 400, 20'000);
    for (int i = 0; i < 8; ++i) {
      const int closing = goal_.target + (goal_.size - goal_.target) * (i / 2) / 3;
      const int spare = (closing - goal_.start_doors - 2 * branching_) / 2;
      score(certain_deck(closing, branching_ + (i % 2) * spare / 3));
    }
    for (int round = 0; round < 4 && !scores_.empty(); ++round) anneal(ranked()[0], steps / 4);
    return ranked();
  }

 private:
  /// The finalists so far.
  [[nodiscard]] std::vector<Piles> ranked() const {
    auto entries = transformed(scores_, [](const auto& entry) { return &entry; });
    std::ranges::stable_sort(entries, std::greater{}, [](const auto* entry) { return entry->second; });
    entries.resize(std::min(entries.size(), finalists));
    return transformed(entries, [](const auto* entry) { return entry->first; });
  }

  /// A deck with its dead ends at the bottom, so that it always closes on card `closing`.
  [[nodiscard]] Piles certain_deck(int closing, int tees) const {
    Piles piles(goal_.piles);
    const int upper = std::max(1, goal_.piles - 1);
    const int halls =
        std::min(closing - goal_.start_doors - 2 * tees, goal_.size - goal_.top_dead_ends - tees);
    for (int i = 0; i < tees + std::max(0, halls); ++i) ++piles[i % upper][i < tees ? 2 : 1];
    piles[0][0] = goal_.top_dead_ends;
    piles.back()[0] += goal_.size - goal_.top_dead_ends - tees - std::max(0, halls);
    for (CardCounts& pile : piles) {
      if (total(pile) > 0 || piles.back()[0] < 1) continue;
      ++pile[0];
      --piles.back()[0];
    }
    return piles;
  }

  [[nodiscard]] bool allowed(const Piles& piles) const {
    int open = goal_.start_doors;
    bool closes = false;
    int branching = 0;
    for (const CardCounts& pile : piles) {
      if (total(pile) == 0 || std::ranges::min(pile) < 0) return false;
      open += door_balance(pile);
      closes = closes || open <= 0;
      branching += pile[2] + pile[3];
    }
    return closes && piles[0][0] >= goal_.top_dead_ends &&
           (piles.size() == 1 ? branching : sure_branching(piles, goal_.start_doors)) >= branching_;
  }

  std::optional<double> score(const Piles& piles) {
    if (!allowed(piles)) return std::nullopt;
    if (const auto known = scores_.find(piles); known != scores_.end()) return known->second;
    // Every deck meets the same deals, so that luck does not decide between two.
    constexpr int deals = 400;
    const Odds odds = goal_.on_table
                          ? deal_many(plain_deck(piles, goal_.start_doors), table_, first_seed, deals).table
                          : ideal_odds(piles, goal_.start_doors);
    const double slack = goal_.on_table ? 0.25 : 0.499;  // a sample's mean is off by some of the rest
    const double miss = std::max(0.0, std::abs(odds.mean() - goal_.target) - slack);
    // Of decks that hit equally often, the one with fewer branches loses less to the table.
    int branches = 0;
    for (const CardCounts& pile : piles) branches += pile[2] + 2 * pile[3];
    const double value = odds.within(goal_.wanted()) - (miss > 0 ? 0.02 + 0.25 * miss : 0) - 1e-7 * branches;
    return scores_[piles] = value;
  }

  void anneal(Piles piles, int steps) {
    double current = scores_.at(piles);
    for (int step = 0, tries = 0; step < steps && tries < 50 * steps && !cancelled(progress_); ++tries) {
      Piles next = piles;
      for (int moves = 1 + random_.below(3); moves > 0; --moves) {
        const int cards = 1 + (random_.below(4) == 0 ? random_.below(1 + goal_.size / 12) : 0);
        for (const int change : {-cards, cards}) {
          CardCounts& pile = next[random_.below(goal_.piles)];
          pile[random_.below(4)] += change;
        }
      }
      const auto value = score(next);
      if (!value) continue;
      const double lenience = 0.02 * (steps - ++step) / steps * random_.below(100) / 100;
      if (*value < current - lenience) continue;
      piles = std::move(next);
      current = *value;
    }
  }

  static constexpr std::uint64_t first_seed = std::uint64_t{1} << 40U;

  const DeckGoal& goal_;
  const TableRules& table_;
  Progress* progress_;
  int branching_;
  Random random_{1};
  std::map<Piles, double> scores_;
};

/// Whether no order closes the dungeon before every card of that pile is drawn.
bool sure_to_be_drawn(const Piles& piles, int last, int open) {
  for (int pile = 0; pile <= last; ++pile) {
    if (open <= piles[pile][0]) return false;
    open += door_balance(piles[pile]);
  }
  return true;
}

/// Moves a card with `doors` + 1 doors to the lowest pile where it is sure to be drawn. Gives that pile, or
/// else `from`.
int move_to_sure_pile(Piles& piles, int from, int doors, int start_doors) {
  for (int to = static_cast<int>(piles.size()) - 1; to >= 0; --to) {
    Piles moved = piles;
    moved[from][doors] = std::max(0, moved[from][doors] - 1);
    ++moved[to][doors];
    if (!sure_to_be_drawn(moved, to, start_doors)) continue;
    piles = std::move(moved);
    return to;
  }
  return from;
}

}  // namespace

std::vector<DeckDesign> design_decks(const DeckGoal& goal, const TableRules& table, Progress* progress) {
  require_reachable(goal);
  const int deals = std::clamp(320'000 / goal.size, 1000, 10'000);
  const auto try_out = [&](DeckDesign& design) {
    // The deals that chose the deck would flatter it, so these are others.
    design.trials = deal_many(plain_deck(design.piles, goal.start_doors), table, std::uint64_t{1} << 41U,
                              deals, progress);
  };
  std::vector<DeckDesign> designs;
  for (const Piles& piles : Search(goal, table, progress).run()) {
    designs.push_back({piles, ideal_odds(piles, goal.start_doors)});
    if (goal.on_table) try_out(designs.back());
  }
  if (designs.empty())
    fail("No deck of {} in {} meets that goal. Use fewer piles or more cards.", counted(goal.size, "card"),
         counted(goal.piles, "pile"));

  const auto off_target = [&](const DeckDesign& design) {
    return std::abs(design.aimed(goal).mean() - goal.target) > 0.5;
  };
  if (!std::ranges::all_of(designs, off_target)) std::erase_if(designs, off_target);
  std::ranges::stable_sort(designs, std::greater{}, [&](const DeckDesign& design) {
    return std::round(design.aimed(goal).within(goal.wanted()) * 1e12);
  });
  designs.resize(std::min(designs.size(), results));
  if (!goal.on_table) std::ranges::for_each(designs, try_out);
  return designs;
}

int cards_never_drawn(const DeckDesign& design) {
  return design.ideal.cards() - design.ideal.extremes().max;
}

Deck with_own_cards(const std::vector<CardCounts>& piles, const Deck& own) {
  Piles plain = piles;
  Piles all = piles;
  const auto count = static_cast<int>(piles.size());
  std::vector<CardKind> kept;
  for (CardKind kind : own.kinds) {
    if (kind.plain() && kind.role.empty()) continue;
    const auto had = std::exchange(kind.copies, {});
    const int doors = door_count(kind.shape) - 1;
    const auto place = [&](int wish) {
      const int pile = std::ranges::min(std::views::iota(0, count), {}, [&](int each) {
        return std::pair(plain[each][doors] == 0, std::abs(each - wish));
      });
      plain[pile][doors] = std::max(0, plain[pile][doors] - 1);
      ++kind.copies[kind.role == role::boss ? move_to_sure_pile(all, pile, doors, own.start_doors) : pile];
    };
    for (int pile = 0; pile < most_piles; ++pile) {
      for (int copy = 0; copy < had[pile]; ++copy) place(pile);
    }
    for (; kind.pooled > 0; --kind.pooled) place(0);
    kept.push_back(std::move(kind));
  }
  Deck deck = plain_deck(plain, own.start_doors);
  for (CardKind& kind : kept) {
    // A plain card that was renamed or given a role still has the plain one's row.
    if (kind.label.empty() && std::ranges::count(deck.kinds, kind.name, &CardKind::name) > 0)
      kind.label = kind.name;
    while (std::ranges::count(deck.kinds, kind.name, &CardKind::name) > 0) kind.name += '_';
    deck.kinds.push_back(std::move(kind));
  }
  std::ranges::sort(deck.kinds, {}, &CardKind::name);
  return deck;
}

}  // namespace warren
