#include "core/analyze/shut_locks.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/base/lists.hpp"

namespace warren {
namespace {

/// How many of each thing a player could gather in some places.
std::vector<int> things_within(const Puzzle& puzzle, const std::vector<bool>& places) {
  std::vector<int> held = held_at_start(puzzle);
  for (const Puzzle::Gift gift : puzzle.gifts) held[gift.thing] += places[gift.place] ? 1 : 0;
  return held;
}

std::optional<Puzzle::Gift> need_behind(const Puzzle& puzzle, const Puzzle::Way& lock,
                                        const std::vector<bool>& reached) {
  const std::vector<std::vector<Arc>> arcs = arcs_of(puzzle);
  std::vector<bool> behind(puzzle.places);
  std::vector<int> open{reached[lock.from] ? lock.to : lock.from};
  while (!open.empty()) {
    const int place = open.back();
    open.pop_back();
    if (reached[place] || behind[place]) continue;
    behind[place] = true;
    for (const Arc arc : arcs[place]) {
      if (!arc.backward || !puzzle.ways[arc.way].one_way) open.push_back(arc.to);
    }
  }
  const std::vector<int> held = things_within(puzzle, reached);
  const Puzzle::Gift* found = first_where(puzzle.gifts, [&](Puzzle::Gift gift) {
    return behind[gift.place] && std::ranges::any_of(lock.needs, [&](Puzzle::Need need) {
             return need.thing == gift.thing && held[need.thing] < need.count;
           });
  });
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

}  // namespace

std::vector<ShutLock> locks_to_blame(const Puzzle& puzzle, const std::vector<bool>& reached) {
  std::vector<int> shut;
  for (int way = 0; way < std::ssize(puzzle.ways); ++way) {
    if (stays_shut(puzzle.ways[way], reached)) shut.push_back(way);
  }
  if (shut.empty()) return {};
  // `unlock_order` would open a lock whose things are in reach, although no order of play brings them there.
  const std::vector<int> held = things_within(puzzle, reached);
  Puzzle trial = puzzle;
  for (const int way : shut) {
    if (meets(held, puzzle.ways[way].needs)) trial.ways[way].needs[0].count = std::numeric_limits<int>::max();
  }
  std::vector<std::vector<int>> gains;  // for each shut lock, the things in reach if it were open
  for (const int way : shut) {
    std::vector<Puzzle::Need> needs = std::exchange(trial.ways[way].needs, {});
    gains.push_back(things_within(puzzle, unlock_order(trial).reached()));
    trial.ways[way].needs = std::move(needs);
  }
  const auto frees = [&](std::size_t opened, std::size_t other) {
    return meets(gains[opened], trial.ways[shut[other]].needs);
  };
  std::vector<ShutLock> blamed;
  for (std::size_t lock = 0; lock < shut.size(); ++lock) {
    bool follows = false;
    for (std::size_t other = 0; other < shut.size() && !follows; ++other)
      follows = frees(other, lock) && !frees(lock, other);
    if (!follows) blamed.push_back({shut[lock], need_behind(puzzle, puzzle.ways[shut[lock]], reached)});
  }
  return blamed;
}

}  // namespace warren
