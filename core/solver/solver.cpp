// A player who takes everything shows whether a puzzle can be won. A player who walks past things can be
// stuck where the first is not, but trying every set of things would take too long. So for each place behind
// a spend or a drop, the solver finds a least set of gains with which a player wins from there. A player who
// is stuck there must lack one of those, so it only has to try getting there without each of them.
#include "core/solver/solver.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/base/disjoint_sets.hpp"
#include "core/base/lists.hpp"
#include "core/solver/game.hpp"
#include "core/solver/walk.hpp"

namespace warren {
namespace {

using solver::Flags;
using solver::Game;
using solver::OutOfBudget;
using solver::Restraint;
using solver::Settled;
using solver::State;
using solver::StateHash;
using solver::Stay;

bool is_subset(const Flags& some, const Flags& all) {
  return std::ranges::equal(some, all, [](bool in_some, bool in_all) { return !in_some || in_all; });
}

struct Position : Settled {
  int earlier = -1;  ///< the position that it was first reached from
  int gate = -1;     ///< the move from there
};
using Positions = std::deque<Position>;
using PositionTest = std::function<bool(const Position&)>;

/// What a search may do, and in which order.
struct Scope {
  Restraint restraint;
  Flags spends;       ///< the only ones that it makes; empty for all
  bool deep = false;  ///< it goes on from the newest position, and not from the oldest
};

class Solver {
 public:
  explicit Solver(const Puzzle& puzzle) : game_(puzzle) {}

  Game& game() { return game_; }

  /// The positions that play can reach, up to the first that `is_sought`. Returns whether there was one.
  bool search(const Scope& scope, Positions& found, const PositionTest& is_sought) {
    std::unordered_set<State, StateHash> seen;
    std::deque<int> open;
    const auto add = [&](State state, int earlier, int gate) {
      Settled settled = game_.settle(std::move(state), scope.restraint);
      if (!seen.insert(settled.state).second) return false;
      open.push_back(static_cast<int>(found.size()));
      return is_sought(found.emplace_back(Position{std::move(settled), earlier, gate}));
    };
    if (add(game_.start(), -1, -1)) return true;
    while (!open.empty()) {
      const int from = scope.deep ? open.back() : open.front();
      scope.deep ? open.pop_back() : open.pop_front();
      for (const int gate : found[from].moves) {
        const int spend = game_.spend_of(game_.gate(gate).arc.way);
        if (spend >= 0 && !scope.spends.empty() && !scope.spends[spend]) continue;
        if (add(game_.after(found[from].state, gate), from, gate)) return true;
      }
    }
    return false;
  }

  /// Every move adds a spend or leaves zones behind for good, so this never comes back to a state.
  bool can_win(State state) {
    const Settled settled = game_.settle(std::move(state), {});
    if (settled.at_goal) return true;
    if (const auto known = wins_.find(settled.state); known != wins_.end()) return known->second;
    const bool wins = std::ranges::any_of(
        settled.moves, [&](int gate) { return can_win(game_.after(settled.state, gate)); });
    return wins_[settled.state] = wins;
  }

  /// The gains of a winning state that cannot be done without, beyond those of `had`.
  Flags gains_needed(State state, const Flags& had) {
    std::vector<int> doubtful;
    for (int gain = 0; gain < std::ssize(state.gained); ++gain) {
      if (state.gained[gain] && !had[gain]) doubtful.push_back(gain);
    }
    // Most gains are not needed, so they are left out in batches, which grow while the state still wins.
    for (std::size_t next = 0, size = 1; next < doubtful.size();) {
      const auto batch = std::span(doubtful).subspan(next, std::min(size, doubtful.size() - next));
      for (const int gain : batch) state.gained[gain] = false;
      const bool wins = can_win(state);
      for (const int gain : batch) state.gained[gain] = !wins;
      if (wins || batch.size() == 1) next += batch.size();
      size = wins ? 2 * size : std::max<std::size_t>(1, batch.size() / 4);
    }
    return state.gained;
  }

  /// Calls `report` with hopeless positions that play can reach, until it returns true.
  bool find_hopeless(const PositionTest& report) {
    const Puzzle& puzzle = game_.puzzle();
    if (puzzle.goal_ends_play && has_item(puzzle.goals, puzzle.start)) return false;
    Positions& all = reached_[game_.start().gained];
    const auto is_lost = [&](const Position& position) {
      return !can_win(position.state) && report(position);
    };
    if (search({{{}, puzzle.goal_ends_play}}, all, is_lost)) return true;
    // With no drop, whatever a player has walked past can still be fetched.
    if (!game_.has_drops()) return false;
    std::unordered_set<State, StateHash> tried;
    for (const Position& position : all) {
      for (const std::vector<int>* gates : {&position.moves, &position.drops}) {
        for (const int gate : *gates) {
          State arrival = game_.after(position.state, gate);
          arrival.gained = game_.sure_gains(arrival.zone);
          if (tried.insert(arrival).second && !can_win(arrival) && find_poor_arrival(arrival, report))
            return true;
        }
      }
    }
    return false;
  }

  /// The stays on the way to a position like `like`, with every gain left out that can be.
  std::vector<Stay> leanest_way(const State& like, bool avoids_goals, const PositionTest& is_sought) {
    Scope scope{{like.gained, avoids_goals}, like.spent};
    scope.restraint.gains.flip();
    Positions best;
    search(scope, best, is_sought);
    std::vector<int> gains;
    for (const Stay& stay : stays_up_to_last(best)) append_all(gains, stay.gains);
    for (const int gain : std::views::reverse(gains)) {
      scope.restraint.gains[gain] = true;
      Positions leaner;
      scope.restraint.gains[gain] = search(scope, leaner, is_sought);
      if (scope.restraint.gains[gain]) best = std::move(leaner);
    }
    return stays_up_to_last(best);
  }

 private:
  static std::vector<Stay> stays_up_to_last(const Positions& positions) {
    std::vector<Stay> stays;
    for (int at = static_cast<int>(positions.size()) - 1; at >= 0; at = positions[at].earlier)
      stays.push_back({positions[at].gate, positions[at].gains});
    std::ranges::reverse(stays);
    return stays;
  }

  const Positions& reached_without(const Flags& gains) {
    const auto [entry, is_new] = reached_.try_emplace(gains);
    if (is_new)
      search({{gains, game_.puzzle().goal_ends_play}}, entry->second, [](const Position&) { return false; });
    return entry->second;
  }

  /// Looks for a player who gets to the zone of `arrival`, with its spends, and has too little to win. Every
  /// such player has the gains of `arrival`.
  bool find_poor_arrival(const State& arrival, const PositionTest& report) {
    std::vector<Flags> enough;
    std::unordered_set<Flags> tried;
    for (std::deque<Flags> left_out{game_.start().gained}; !left_out.empty(); left_out.pop_front()) {
      for (const Position& position : reached_without(left_out.front())) {
        if (position.state.spent != arrival.spent || !has_item(position.zones, arrival.zone)) continue;
        if (!can_win(position.state)) return report(position);
        const Flags* needed =
            first_where(enough, [&](const Flags& gains) { return is_subset(gains, position.state.gained); });
        if (needed == nullptr)
          needed = &enough.emplace_back(
              gains_needed({arrival.zone, position.state.gained, arrival.spent}, arrival.gained));
        for (std::size_t gain = 0; gain < needed->size(); ++gain) {
          if (!(*needed)[gain] || arrival.gained[gain]) continue;
          Flags more = left_out.front();
          more[gain] = true;
          if (tried.insert(more).second) left_out.push_back(std::move(more));
        }
      }
    }
    return false;
  }

  Game game_;
  std::unordered_map<State, bool, StateHash> wins_;
  std::unordered_map<Flags, Positions> reached_;  ///< by the gains that were left
};

bool includes(const std::vector<Puzzle::Need>& all, const std::vector<Puzzle::Need>& some) {
  return std::ranges::all_of(some, [&](Puzzle::Need need) {
    return std::ranges::any_of(
        all, [&](Puzzle::Need own) { return own.thing == need.thing && own.count >= need.count; });
  });
}

/// For each way, whether it is a lock that has any other way round it, locked or not.
std::vector<bool> locks_on_loops(const Puzzle& puzzle) {
  DisjointSets zones(puzzle.places);
  for (const Puzzle::Way& way : puzzle.ways) {
    if (way.needs.empty()) zones.join(way.from, way.to);
  }
  std::vector<bool> on_loop(puzzle.ways.size());
  std::vector<std::vector<int>> locks(puzzle.places);
  for (int number = 0; number < std::ssize(puzzle.ways); ++number) {
    const Puzzle::Way& way = puzzle.ways[number];
    on_loop[number] = !way.needs.empty();
    if (!on_loop[number]) continue;
    for (const int end : {way.from, way.to}) locks[zones.of(end)].push_back(number);
  }
  // A zone with one lock is a dead end, and without it its neighbour may be one.
  for (int first = 0; first < puzzle.places; ++first) {
    for (int zone = first; locks[zone].size() == 1;) {
      const int lock = std::exchange(locks[zone], {})[0];
      on_loop[lock] = false;
      zone = zones.of(puzzle.ways[lock].from) + zones.of(puzzle.ways[lock].to) - zone;
      std::erase(locks[zone], lock);
    }
  }
  return on_loop;
}

}  // namespace

Verdict judge(const Puzzle& puzzle) try {
  if (puzzle.goals.empty()) return Verdict::safe;
  if (puzzle.start < 0) return Verdict::unwinnable;
  Solver solver(puzzle);
  if (!solver.can_win(solver.game().start())) return Verdict::unwinnable;
  return solver.find_hopeless([](const Position&) { return true; }) ? Verdict::strands : Verdict::safe;
} catch (const OutOfBudget&) {
  return Verdict::unknown;
}

std::optional<std::vector<bool>> places_in_reach(const Puzzle& puzzle) try {
  std::vector<bool> reached = unlock_order(puzzle).reached();
  if (puzzle.start < 0 || !order_matters(puzzle)) return reached;
  Solver solver(puzzle);
  std::set<int> unseen;
  for (int place = 0; place < puzzle.places; ++place) {
    if (reached[place]) unseen.insert(solver.game().zone_of(place));
  }
  Positions found;
  solver.search({.deep = true}, found, [&](const Position& position) {
    for (const int zone : position.zones) unseen.erase(zone);
    return unseen.empty();
  });
  for (int place = 0; place < puzzle.places; ++place)
    reached[place] = reached[place] && !unseen.contains(solver.game().zone_of(place));
  return reached;
} catch (const OutOfBudget&) {
  return std::nullopt;
}

bool is_safe_and_whole(const Puzzle& puzzle) {
  if (judge(puzzle) != Verdict::safe) return false;
  const auto reached = places_in_reach(puzzle);
  return reached && std::ranges::count(*reached, false) == 0;
}

WalkedRound locks_walked_round(const Puzzle& puzzle) {
  const std::vector<bool> on_loop = locks_on_loops(puzzle);
  std::map<std::vector<Puzzle::Need>, std::vector<int>> alike;
  for (int way = 0; way < std::ssize(puzzle.ways); ++way) {
    if (on_loop[way]) alike[puzzle.ways[way].needs].push_back(way);
  }
  WalkedRound found;
  // In places and ways. It is enough for hundreds of different locks on loops in a level of 10,000 rooms.
  std::int64_t budget = 10'000'000;
  for (const auto& [needs, locks] : alike) {
    budget -= puzzle.places + std::ssize(puzzle.ways) + 4 * std::ssize(puzzle.names);
    found.complete = found.complete && budget >= 0;
    if (budget < 0) break;
    Puzzle without = puzzle;
    std::erase_if(without.ways,
                  [&needs = needs](const Puzzle::Way& way) { return includes(way.needs, needs); });
    const std::vector<int> wave = unlock_order(without).wave;
    const auto may_be = [&](int lock) {
      return wave[puzzle.ways[lock].from] >= 0 && wave[puzzle.ways[lock].to] >= 0;
    };
    if (std::ranges::none_of(locks, may_be)) continue;
    const auto reached = places_in_reach(without);
    found.complete = found.complete && reached;
    for (const int lock : locks) {
      if (reached && (*reached)[puzzle.ways[lock].from] && (*reached)[puzzle.ways[lock].to])
        found.locks.push_back(lock);
    }
  }
  std::ranges::sort(found.locks);
  return found;
}

Walk winning_walk(const Puzzle& puzzle) try {
  if (puzzle.start < 0 || puzzle.goals.empty()) return {};
  Solver solver(puzzle);
  Positions found;
  if (!solver.search({}, found, &Position::at_goal)) return {};
  solver.game().renew_budget();
  return solver::walk_through(solver.game(),
                              solver.leanest_way(found.back().state, false, &Position::at_goal), true);
} catch (const OutOfBudget&) {
  return {};
}

Stranding stranding(const Puzzle& puzzle) {
  constexpr std::size_t most_compared = 12;
  Solver solver(puzzle);
  std::vector<State> lost;
  Stranding best;
  try {
    solver.find_hopeless([&](const Position& position) {
      lost.push_back(position.state);
      return lost.size() == most_compared;
    });
  } catch (const OutOfBudget&) {
    if (lost.empty()) return best;
  }
  solver.game().renew_budget();
  try {
    for (const State& state : lost) {
      const auto is_lost = [&](const Position& position) { return !solver.can_win(position.state); };
      std::vector<Stay> stays = solver.leanest_way(state, puzzle.goal_ends_play, is_lost);
      stays.back().gains.clear();
      Walk walk = solver::walk_through(solver.game(), stays, false);
      if (!best.walk.empty() && walk.size() >= best.walk.size()) continue;
      best = {std::move(walk)};
      State end = solver::state_after(solver.game(), stays);
      const Flags had = std::exchange(end.gained, Flags(end.gained.size(), true));
      const Flags needed = solver.can_win(end) ? solver.gains_needed(end, had) : had;
      for (std::size_t gain = 0; gain < had.size(); ++gain) {
        if (!needed[gain] || had[gain]) continue;
        const auto& lost_gain = solver.game().gains()[gain];
        for (const int thing : lost_gain.things)
          best.missed.push_back({.place = lost_gain.place, .thing = thing});
      }
    }
  } catch (const OutOfBudget&) {
    return best;
  }
  return best;
}

}  // namespace warren
