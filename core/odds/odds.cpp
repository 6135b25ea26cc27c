#include "core/odds/odds.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <utility>

#include "core/base/limits.hpp"

namespace warren {
namespace {

/// Terms that the odds of blind piles may take: a few milliseconds' work.
constexpr std::int64_t blind_budget = 2'000'000;

/// The largest, for 250 of 500, is about 1e149.
double choose(int n, int k) {
  static const auto triangle = [] {
    std::vector<std::vector<double>> rows(limits::cards + 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row].assign(row + 1, 1);
      for (std::size_t i = 1; i < row; ++i) rows[row][i] = rows[row - 1][i - 1] + rows[row - 1][i];
    }
    return rows;
  }();
  return triangle[n][k];
}

/// Adds the chances of closing within a pile that is begun with `open` doors after `drawn` cards, by
/// dungeons whose share is `weight`. Gives the share that is still open after it, and counts the terms.
double play_pile(const CardCounts& pile, int open, int drawn, double weight, std::vector<double>& pmf,
                 std::int64_t& terms) {
  const auto [ends, halls, tees, crosses] = pile;
  const int size = total(pile);
  double closed = 0;
  for (int d = 0; d <= crosses && open + 2 * d <= ends; ++d) {
    for (int c = 0; c <= tees && open + c + 2 * d <= ends; ++c) {
      const int a = open + c + 2 * d;
      const double ways = choose(ends, a) * choose(tees, c) * choose(crosses, d);
      for (int b = 0; b <= halls; ++b) {
        const int t = a + b + c + d;
        const double chance = ways * choose(halls, b) / choose(size, t) * open / t;
        pmf[drawn + t] += weight * chance;
        closed += chance;
      }
      terms += halls + 1;
    }
  }
  return open + door_balance(pile) <= 0 ? 0 : weight * std::max(0.0, 1 - closed);
}

CardCounts combined(const CardCounts& a, const CardCounts& b, int sign = 1) {
  return {a[0] + sign * b[0], a[1] + sign * b[1], a[2] + sign * b[2], a[3] + sign * b[3]};
}

/// Calls `visit` with each hand that a pool can deal and its chance, until it gives false.
template <class Visit>
bool for_each_hand(const CardCounts& pool, int size, Visit visit) {
  for (int d = 0; d <= std::min(pool[3], size); ++d) {
    for (int c = 0; c <= std::min(pool[2], size - d); ++c) {
      for (int a = std::max(0, size - d - c - pool[1]); a <= std::min(pool[0], size - d - c); ++a) {
        const int b = size - a - c - d;
        const double ways = choose(pool[0], a) * choose(pool[1], b) * choose(pool[2], c) * choose(pool[3], d);
        if (!visit(CardCounts{a, b, c, d}, ways / choose(total(pool), size))) return false;
      }
    }
  }
  return true;
}

template <class Weigh>
double expectation(const Odds& odds, Weigh weigh) {
  double sum = odds.p_open * weigh(odds.cards());
  for (int size = 0; size <= odds.cards(); ++size) sum += odds.pmf[size] * weigh(size);
  return sum;
}

}  // namespace

double Odds::mean() const {
  return expectation(*this, [](int size) { return size; });
}

double Odds::deviation() const {
  return std::sqrt(
      expectation(*this, [centre = mean()](int size) { return (size - centre) * (size - centre); }));
}

Range Odds::extremes() const {
  Range sizes{cards(), p_open > 0 ? cards() : 0};
  for (int size = 0; size <= cards(); ++size) {
    if (pmf[size] > 0) sizes = {std::min(sizes.min, size), std::max(sizes.max, size)};
  }
  return sizes;
}

int Odds::percentile(double share) const {
  constexpr double rounding = 1e-12;
  double sum = 0;
  for (int size = 0; size < cards(); ++size) {
    sum += pmf[size];
    if (sum >= share - rounding) return size;
  }
  return cards();
}

double Odds::within(Range sizes) const {
  double sum = 0;
  for (int size = std::max(0, sizes.min); size <= std::min(cards(), sizes.max); ++size) sum += pmf[size];
  return std::min(1.0, sum);
}

Odds ideal_odds(const std::vector<CardCounts>& piles, int start_doors) {
  Odds odds{{0}, 1};
  int open = start_doors;
  std::int64_t terms = 0;
  for (const CardCounts& pile : piles) {
    const int drawn = odds.cards();
    odds.pmf.resize(odds.pmf.size() + total(pile));
    if (odds.p_open > 0) odds.p_open = play_pile(pile, open, drawn, odds.p_open, odds.pmf, terms);
    open += door_balance(pile);
  }
  return odds;
}

std::optional<Odds> ideal_odds(const Deck& deck) {
  constexpr int cost_of_a_hand = 40;  // in terms
  Odds odds{std::vector<double>(deck.size() + 1), 0};
  const CardCounts whole_pool = deck.pool();
  // What the pool has dealt so far decides how many doors are open, so that is all that is carried.
  std::map<CardCounts, double> still_open{{CardCounts{}, 1}};
  int open = deck.start_doors;
  int drawn = 0;
  std::int64_t terms = 0;
  for (int pile = 0, piles = deck.piles(); pile < piles; ++pile) {
    const CardCounts chosen = deck.chosen(pile);
    std::map<CardCounts, double> next;
    for (const auto& state : still_open) {
      const CardCounts& dealt = state.first;
      const auto play = [&](const CardCounts& hand, double chance) {
        const double left = play_pile(combined(chosen, hand), open + door_balance(dealt), drawn,
                                      state.second * chance, odds.pmf, terms);
        if (left > 0) next[combined(dealt, hand)] += left;
        terms += cost_of_a_hand;
        return terms < blind_budget || deck.blind_cards() == 0;
      };
      if (!for_each_hand(combined(whole_pool, dealt, -1), deck.blind[pile], play)) return std::nullopt;
    }
    still_open = std::move(next);
    open += door_balance(chosen);
    drawn += total(chosen) + deck.blind[pile];
  }
  for (const auto& [dealt, share] : still_open) odds.p_open += share;
  return odds;
}

DeckShortfall shortfall(const Deck& deck) {
  DeckShortfall least{std::numeric_limits<int>::max(), 0};
  CardCounts pool = deck.pool();
  int open = deck.start_doors;
  for (int pile = 0, piles = std::max(1, deck.piles()); pile < piles; ++pile) {
    // The worst that can happen is that the cards with the most doors are dealt first.
    CardCounts hand{};
    for (int doors = 3; doors >= 0; --doors)
      hand[doors] = std::min(pool[doors], deck.blind[pile] - total(hand));
    pool = combined(pool, hand, -1);
    open += door_balance(combined(deck.chosen(pile), hand));
    if (open <= least.dead_ends) least = {std::max(0, open), pile};
  }
  return least;
}

int sure_branching(const std::vector<CardCounts>& piles, int start_doors) {
  int branching = 0;
  int open = start_doors;
  // A pile with a dead end for every open door may close the dungeon before any other of its cards.
  for (auto pile = piles.begin(); pile != piles.end() && (*pile)[0] < open; ++pile) {
    branching += (*pile)[2] + (*pile)[3];
    open += door_balance(*pile);
  }
  return branching;
}

std::vector<RatioRow> decks_by_ratio(int size, int ratio, int start_doors, bool close_start) {
  std::vector<RatioRow> rows;
  for (int crosses = 1;; ++crosses) {
    CardCounts cards{(ratio + 2) * crosses + (close_start ? start_doors : 0), 0, ratio * crosses, crosses};
    cards[1] = size - total(cards);
    if (cards[1] < 0) return rows;
    rows.push_back({cards, ideal_odds({cards}, start_doors)});
  }
}

Trials deal_many(const Deck& deck, const TableRules& rules, std::uint64_t first_seed, int deals,
                 Progress* progress) {
  const int size = deck.size();
  Trials trials{deals, {std::vector<double>(size + 1)}, {std::vector<double>(size + 1)}};
  Table table(rules);
  std::vector<int> order;
  trials.drawn.resize(deck.kinds.size());
  std::vector<int> last_deal(deck.kinds.size(), -1);
  for (int deal = 0; deal < deals && !cancelled(progress); ++deal) {
    Random random(first_seed + deal, "grow", 1);
    shuffle_deck(deck, random, order);

    table.clear();
    table.put({}, rules.start_doors);
    int drawn = 0;
    const auto over = [&] { return table.open().empty() || drawn + 1 == rules.target_rooms; };
    for (; drawn < size && !over(); ++drawn) table.lay(deck.kinds[order[drawn]].shape, random);
    for (int card = 0; card < drawn; ++card) {
      if (std::exchange(last_deal[order[card]], deal) != deal) ++trials.drawn[order[card]];
    }
    ++(over() ? trials.table.pmf[drawn] : trials.table.p_open);

    int open = deck.start_doors;
    for (drawn = 0; drawn < size && open > 0; ++drawn) open += door_count(deck.kinds[order[drawn]].shape) - 2;
    ++(open == 0 ? trials.ideal.pmf[drawn] : trials.ideal.p_open);
  }
  for (Odds* odds : {&trials.table, &trials.ideal}) {
    for (double& share : odds->pmf) share /= deals;
    odds->p_open /= deals;
  }
  for (double& share : trials.drawn) share /= deals;
  return trials;
}

}  // namespace warren
