#include "core/odds/odds.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/odds/design.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"

namespace warren::test {
namespace {

/// By playing every order of every pile, for every way in which the pool can be dealt.
Odds enumerated(const Deck& deck) {
  std::vector<int> pool;
  for (const CardKind& kind : deck.kinds) pool.insert(pool.end(), kind.pooled, door_count(kind.shape));
  std::ranges::sort(pool);
  Odds odds{std::vector<double>(deck.size() + 1)};
  const auto orders = [](std::vector<int> cards) {
    std::ranges::sort(cards);
    std::vector<std::vector<int>> all{cards};
    while (std::ranges::next_permutation(cards).found) all.push_back(cards);
    return all;
  };
  const std::function<void(int, std::size_t, int, int, double)> play =
      [&](int pile, std::size_t dealt, int open, int drawn, double share) {
        if (pile == most_piles) {
          odds.p_open += share;
          return;
        }
        std::vector<int> cards(deck.blind[pile]);
        for (int& card : cards) card = pool[dealt++];
        for (const CardKind& kind : deck.kinds)
          cards.insert(cards.end(), kind.copies[pile], door_count(kind.shape));
        const auto all = orders(cards);
        for (const std::vector<int>& order : all) {
          int doors = open;
          int card = 0;
          while (card < std::ssize(order) && doors > 0) doors += order[card++] - 2;
          if (doors == 0) odds.pmf[drawn + card] += share / static_cast<double>(all.size());
          if (doors > 0) play(pile + 1, dealt, doors, drawn + card, share / static_cast<double>(all.size()));
        }
      };
  const auto deals = orders(pool);
  for (const std::vector<int>& deal : deals) {
    pool = deal;
    play(0, 0, deck.start_doors, 0, 1.0 / static_cast<double>(deals.size()));
  }
  return odds;
}

Deck small_deck(Random& random) {
  std::vector<CardCounts> piles(random.within({1, 3}));
  for (CardCounts& pile : piles) {
    for (int cards = random.within({1, 7 / static_cast<int>(piles.size())}); cards > 0; --cards)
      ++pile[std::max(0, random.below(6) - 2)];
  }
  Deck deck = plain_deck(piles, random.within({1, 4}));
  for (int pooled = random.below(2) * 4; pooled > 0; --pooled) {
    ++deck.kinds[random.below(5)].pooled;
    if (pooled > 1) ++deck.blind[random.below(static_cast<int>(piles.size()))];
  }
  return deck;
}

double sum(const Odds& odds) {
  return std::accumulate(odds.pmf.begin(), odds.pmf.end(), odds.p_open);
}

TableRules open_table() {
  return table_rules(recipe("deck classic").params);
}

}  // namespace

TEST_CASE("The odds of small decks, blind piles too, are those of playing every order") {
  Random random(7);
  int closing = 0;
  for (int i = 0; i < 400; ++i) {
    const Deck deck = small_deck(random);
    const Odds expected = enumerated(deck);
    const Odds odds = ideal_odds(deck).value();
    REQUIRE(odds.pmf.size() == expected.pmf.size());
    for (std::size_t size = 0; size < odds.pmf.size(); ++size)
      REQUIRE(std::abs(odds.pmf[size] - expected.pmf[size]) < 1e-9);
    REQUIRE(std::abs(odds.p_open - expected.p_open) < 1e-9);
    REQUIRE((shortfall(deck).dead_ends == 0) == (expected.p_open == 0));
    closing += expected.p_open == 0 ? 1 : 0;
  }
  CHECK(closing > 40);
}

TEST_CASE("The dead ends that a deck lacks are just enough") {
  Random random(8);
  for (int i = 0; i < 200; ++i) {
    Deck deck = small_deck(random);
    const DeckShortfall lack = shortfall(deck);
    if (lack.dead_ends == 0) continue;
    int& dead_ends = std::ranges::find(deck.kinds, "dead_end", &CardKind::name)->copies[lack.pile];
    dead_ends += lack.dead_ends - 1;
    REQUIRE(ideal_odds(deck).value().p_open > 0);
    ++dead_ends;
    REQUIRE(ideal_odds(deck).value().p_open == 0);
  }
}

TEST_CASE("Two rules of thumb about a four-door start are wrong") {
  CHECK(std::abs(ideal_odds({{9, 40, 5, 1}}, 4).p_open - 0.582) < 0.0005);
  CHECK(shortfall(plain_deck({{9, 40, 5, 1}}, 4)).dead_ends == 2);
  const Odds eleven = ideal_odds({{11, 38, 5, 1}}, 4);
  CHECK(std::abs(eleven.within({41, 45}) - 0.087) < 0.0005);
  CHECK(std::abs(eleven.mean() - 34.3) < 0.05);
}

TEST_CASE("Summaries count a deck that runs out as all of its cards") {
  const Odds odds{{0, 0.25, 0, 0.25, 0}, 0.5};
  CHECK(odds.mean() == 3);
  CHECK(odds.extremes() == Range{1, 4});
  CHECK(odds.percentile(0.25) == 1);
  CHECK(odds.percentile(0.5) == 3);
  CHECK(odds.percentile(0.9) == 4);
  CHECK(odds.within({3, 9}) == 0.25);
}

TEST_CASE("The odds of 500 cards sum to 1") {
  for (const CardCounts& pile : {CardCounts{203, 157, 80, 60}, {125, 125, 125, 125}, {500, 0, 0, 0}}) {
    CHECK(std::abs(sum(ideal_odds({pile}, 3)) - 1) < 1e-12);
  }
  CHECK(std::abs(ideal_odds({{203, 157, 80, 60}}, 3).within({0, 500}) - 1) < 1e-12);
}

TEST_CASE("Blind piles with too many ways to fall are left to simulation, which agrees with the exact odds") {
  CHECK_FALSE(ideal_odds(deck_of(recipe("deck cards=0,0,0,0 cards.dead_end.pool=120 cards.tee.pool=50 "
                                        "cards.cross.pool=30 cards.corner.pool=100 "
                                        "piles.1.blind=100 piles.2.blind=100 piles.3.blind=100")
                                     .params)));
  const Deck deck = deck_of(recipe("deck cards=0,0,2,0/3,0,0,0 cards.dead_end.pool=6 cards.tee.pool=3 "
                                   "cards.corner.pool=5 piles.1.blind=6 piles.2.blind=6")
                                .params);
  const Odds exact = ideal_odds(deck).value();
  const Odds simulated = deal_many(deck, open_table(), 1, 40'000).ideal;
  for (int size = 0; size <= exact.cards(); ++size)
    CHECK(std::abs(exact.pmf[size] - simulated.pmf[size]) < 0.008);
}

TEST_CASE("Decks by ratio have a row for each count of four-door cards") {
  const std::vector<RatioRow> rows = decks_by_ratio(26, 2, 3, true);
  REQUIRE(rows.size() == 3);
  CHECK(rows[1].cards == CardCounts{11, 9, 4, 2});
  CHECK(rows[1].odds.p_open == 0);
  CHECK(decks_by_ratio(26, 2, 3, false)[1].cards == CardCounts{8, 12, 4, 2});
}

TEST_CASE("Designed decks meet their goal, best first") {
  for (const DeckGoal& goal :
       {DeckGoal{.min_branching = 6},
        {.size = 60, .target = 30, .tolerance = 1, .piles = 5, .min_branching = 8, .top_dead_ends = 2},
        {.size = 20, .target = 20, .piles = 2, .min_branching = 3, .start_doors = 4}}) {
    const std::vector<DeckDesign> designs = design_decks(goal, open_table());
    CHECK(designs.at(0).ideal.within(goal.wanted()) >= 0.9);
    double last = 1;
    for (const DeckDesign& design : designs) {
      const Deck deck = plain_deck(design.piles, goal.start_doors);
      CHECK(deck.size() == goal.size);
      CHECK(deck.piles() == goal.piles);
      CHECK(design.ideal.p_open == 0);
      CHECK(std::abs(design.ideal.mean() - goal.target) <= 0.5);
      CHECK(sure_branching(design.piles, goal.start_doors) >= goal.min_branching);
      CHECK(design.piles[0][0] >= goal.top_dead_ends);
      CHECK(design.ideal.within(goal.wanted()) <= last + 1e-12);
      last = design.ideal.within(goal.wanted());
    }
  }
}

TEST_CASE("Only branching cards above every chance of closing are sure to be drawn") {
  CHECK(sure_branching({{2, 0, 3, 1}, {5, 0, 1, 0}, {2, 0, 4, 0}}, 3) == 5);
  CHECK(sure_branching({{3, 0, 3, 1}}, 3) == 0);
}

TEST_CASE("A deck designed for the table has that mean on fresh deals") {
  const DeckDesign best = design_decks({.min_branching = 6, .on_table = true}, open_table()).at(0);
  CHECK(std::abs(deal_many(plain_deck(best.piles, 3), open_table(), 1, 5000).table.mean() - 25) < 1);
  CHECK(best.ideal.p_open == 0);
}

TEST_CASE("By default a deck of one pile is not all corridors") {
  const DeckDesign best = design_decks({.piles = 1}, open_table()).at(0);
  CHECK(best.piles[0][2] + best.piles[0][3] >= 5);
}

TEST_CASE("A goal that no deck can meet is refused with the reason") {
  CHECK_THROWS_MATCHES(design_decks({.target = 41}, open_table()), Error, has_code("refused", {"40"}));
  CHECK_THROWS_MATCHES(design_decks({.target = 10, .min_branching = 6}, open_table()), Error,
                       has_code("refused", {"15"}));
  CHECK_THROWS_MATCHES(design_decks({.piles = 1, .min_branching = 2}, open_table()), Error,
                       has_code("refused", {"piles"}));
  CHECK_THROWS_MATCHES(design_decks({.top_dead_ends = 3}, open_table()), Error, has_code("refused", {"2"}));
  CHECK_THROWS_MATCHES(design_decks({.size = 501}, open_table()), Error, has_code("refused", {"500"}));
}

TEST_CASE("A designed deck keeps the designer's own cards, and each kind has its chance of being drawn") {
  Deck own = plain_deck({{1, 0, 0, 0}}, 1);
  own.kinds.push_back({"lair", CardShape::dead_end, "boss", {0, 1}});
  const Deck deck = with_own_cards({{0, 2, 0, 0}, {4, 0, 0, 0}}, own);
  CHECK(deck.size() == 6);
  const auto lair = std::ranges::find(deck.kinds, "lair", &CardKind::name) - deck.kinds.begin();
  CHECK(deck.kinds.at(lair).copies[1] == 1);
  // One of the four dead ends closes it.
  const Trials trials = deal_many(deck, table_rules(recipe("deck start_doors=1").params), 1, 4000);
  CHECK(std::abs(trials.drawn.at(lair) - 0.25) < 0.03);
  CHECK(cards_never_drawn({.ideal = ideal_odds({{0, 2, 0, 0}, {4, 0, 0, 0}}, 1)}) == 3);
}

TEST_CASE("A designed deck draws its boss late, and always") {
  Deck own = plain_deck({{3, 0, 0, 0}}, 3);
  own.kinds.push_back({"lair", CardShape::dead_end, "boss", {1}});
  const Deck deck = with_own_cards({{0, 4, 2, 0}, {0, 4, 1, 0}, {9, 0, 0, 0}}, own);
  CHECK(deck.size() == 20);
  CHECK(std::ranges::find(deck.kinds, "lair", &CardKind::name)->copies[1] == 1);
  CHECK(with_own_cards({{0, 4, 2, 0}, {0, 4, 1, 0}, {9, 0, 0, 0}}, deck) == deck);
}

}  // namespace warren::test
