#include <vector>

#include <fmt/format.h>

#include "core/floors/remake.hpp"
#include "core/model/plan.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/nudging.hpp"
#include "warren/error.hpp"

namespace warren::bench {

void nudges() {
  constexpr std::uint64_t seeds = 200;
  for (const auto& [words, settings] : test::small_changes()) {
    std::vector<Layout> levels;
    std::vector<Recipe> changed;
    std::vector<Recipe> reseeded;
    test::KeptRooms rooms;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      const Layout& level = levels.emplace_back(test::with_two_edited_rooms(words, seed, false));
      rooms.add(level, remade(level, changed.emplace_back(test::with_settings(level, settings))));
      reseeded.emplace_back(*level.recipe).seed = Seed(seeds + seed);
    }
    // Some levels take far longer than others, so a round is all of them.
    const auto remaking = [&](const std::vector<Recipe>& recipes) {
      return [&](double) {
        const double began = now();
        for (std::size_t i = 0; i < seeds; ++i) {
          try {
            remade(levels[i], recipes[i], {.advice = false});
          } catch (const Error&) {
            continue;
          }
        }
        return Cost{(now() - began) / seeds};
      };
    };
    const std::vector<Cost> costs = race({remaking(changed), remaking(reseeded)});
    report(fmt::format("{}, `{}`: a nudge, in rerolls", words, settings),
           fmt::format("{}; reroll {}; keeps {:.1f}% of the other rooms", duration_text(costs[0].seconds),
                       duration_text(costs[1].seconds), 100 * rooms.share()),
           costs[0].seconds / costs[1].seconds, Aim::at_most, 1);
  }
}

}  // namespace warren::bench
