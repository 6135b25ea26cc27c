#include "authoring/deck/trials.hpp"

#include <cmath>
#include <utility>

namespace warren {

double Trials::mean_error() const {
  return table.deviation() / std::sqrt(deals);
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
