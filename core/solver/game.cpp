#include "core/solver/game.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <span>
#include <utility>

namespace warren::solver {
namespace {

using Links = std::vector<std::vector<int>>;

constexpr std::size_t word_bits = 64;

/// Every place, each after all that a search from it finds anew.
std::vector<int> in_order_of_leaving(const Links& links) {
  std::vector<int> order;
  std::vector<bool> seen(links.size());
  std::vector<std::pair<int, std::size_t>> stack;
  for (int first = 0; first < std::ssize(links); ++first) {
    if (!seen[first]) stack.emplace_back(first, 0);
    while (!stack.empty()) {
      const int place = stack.back().first;
      const std::size_t next = stack.back().second++;
      seen[place] = true;
      if (next == links[place].size()) {
        order.push_back(place);
        stack.pop_back();
      } else if (!seen[links[place][next]]) {
        stack.emplace_back(links[place][next], 0);
      }
    }
  }
  return order;
}

}  // namespace

class Game::Settler {
 public:
  Settler(const Game& game, State state, const Restraint& restraint)
      : game_(game),
        restraint_(restraint),
        made_{std::move(state)},
        held_(held_at_start(game.puzzle_)),
        marks_(game.zones(), outside) {
    for (std::size_t gain = 0; gain < game.gains_.size(); ++gain) {
      if (!made_.state.gained[gain]) continue;
      for (const int thing : game.gains_[gain].things) ++held_[thing];
    }
    for (std::size_t spend = 0; spend < game.spends_.size(); ++spend) {
      if (!made_.state.spent[spend]) continue;
      for (const Puzzle::Need need : game.puzzle_.ways[game.spends_[spend]].needs)
        held_[need.thing] -= game.puzzle_.used_up[need.thing] ? need.count : 0;
    }
  }

  Settled run() {
    enter(made_.state.zone);
    for (std::size_t next = 0; next < made_.zones.size();) {
      visit(made_.zones[next++]);
      if (next == made_.zones.size()) take_in_round_trips();
    }
    for (const int zone : made_.zones) {
      for (const int gate : game_.gates_from_[zone]) note_move(gate);
    }
    made_.state.zone = std::ranges::min(made_.zones);
    return std::move(made_);
  }

  std::int64_t work = 0;

 private:
  enum Mark : char { outside, ahead, inside };

  [[nodiscard]] const Puzzle::Way& way_of(const Gate& gate) const { return game_.puzzle_.ways[gate.arc.way]; }
  [[nodiscard]] bool avoids(int zone) const { return restraint_.goals && game_.is_goal_[zone]; }
  [[nodiscard]] bool may_gain(int gain) const {
    return !made_.state.gained[gain] && (restraint_.gains.empty() || !restraint_.gains[gain]);
  }
  [[nodiscard]] bool can_open(const Gate& gate) const {
    return !avoids(gate.to) && !(gate.arc.backward && way_of(gate).one_way) &&
           meets(held_, way_of(gate).needs);
  }
  [[nodiscard]] bool is_open(const Gate& gate) const {
    if (avoids(gate.to)) return false;
    if (const int spend = game_.spend_of_[gate.arc.way]; spend >= 0) return made_.state.spent[spend];
    const int gain = game_.gain_of_[gate.arc.way];
    return gain >= 0 ? made_.state.gained[gain] : meets(held_, way_of(gate).needs);
  }
  [[nodiscard]] bool is_drop(const Gate& gate) const {
    return way_of(gate).one_way && !way_of(gate).shortcut;
  }

  void enter(int zone) {
    marks_[zone] = inside;
    made_.zones.push_back(zone);
    made_.at_goal = made_.at_goal || game_.is_goal_[zone];
  }

  void gain(int number) {
    made_.state.gained[number] = true;
    made_.gains.push_back(number);
  }

  void try_gate(const Gate& gate) {
    ++work;
    if (const int shortcut = game_.gain_of_[gate.arc.way];
        shortcut >= 0 && may_gain(shortcut) && can_open(gate))
      gain(shortcut);
    if (marks_[gate.to] == inside || !is_open(gate)) return;
    is_drop(gate) ? landings_.push_back(gate.to) : enter(gate.to);
  }

  void visit(int zone) {
    for (const int number : game_.things_in_[zone]) {
      if (!may_gain(number)) continue;
      gain(number);
      for (const int thing : game_.gains_[number].things) {
        ++held_[thing];
        for (const int gate : game_.gates_needing_[thing]) {
          if (marks_[game_.gates_[gate].from] == inside) try_gate(game_.gates_[gate]);
        }
        work += std::ssize(game_.gates_needing_[thing]);
      }
    }
    for (const int gate : game_.gates_from_[zone]) try_gate(game_.gates_[gate]);
  }

  /// Enters the zones behind one-way doors from which open ways lead back.
  void take_in_round_trips() {
    std::vector<int> found;
    const auto find = [&](int zone) {
      if (marks_[zone] == outside) marks_[found.emplace_back(zone)] = ahead;
    };
    std::ranges::for_each(landings_, find);
    std::vector<int> returning;
    for (std::size_t next = 0; next < found.size();) {
      for (const int number : game_.gates_from_[found[next++]]) {
        const Gate& gate = game_.gates_[number];
        ++work;
        if (!is_open(gate)) continue;
        marks_[gate.to] == inside ? returning.push_back(gate.from) : find(gate.to);
      }
    }
    for (std::size_t next = 0; next < returning.size();) {
      const int zone = returning[next++];
      if (marks_[zone] != ahead) continue;
      enter(zone);
      for (const int gate : game_.gates_into_[zone]) {
        if (is_open(game_.gates_[gate])) returning.push_back(game_.gates_[gate].from);
      }
    }
    for (const int zone : found) marks_[zone] = marks_[zone] == ahead ? outside : inside;
  }

  void note_move(int number) {
    const Gate& gate = game_.gates_[number];
    if (!is_open(gate)) {
      if (game_.spend_of_[gate.arc.way] >= 0 && can_open(gate)) made_.moves.push_back(number);
    } else if (is_drop(gate)) {
      made_.drops.push_back(number);
      if (marks_[gate.to] != inside) made_.moves.push_back(number);
    }
  }

  const Game& game_;
  const Restraint& restraint_;
  Settled made_;
  std::vector<int> held_;
  std::vector<Mark> marks_;    ///< by zone
  std::vector<int> landings_;  ///< zones that open one-way doors lead to
};

Game::Game(const Puzzle& puzzle)
    : puzzle_(puzzle),
      gates_needing_(puzzle.names.size()),
      gain_of_(puzzle.ways.size(), -1),
      spend_of_(puzzle.ways.size(), -1) {
  find_zones();
  const auto add_gate = [&](Arc arc, int from) {
    const auto number = static_cast<int>(gates_.size());
    gates_.push_back({arc, zone_[from], zone_[arc.to]});
    gates_from_[zone_[from]].push_back(number);
    gates_into_[zone_[arc.to]].push_back(number);
    for (const Puzzle::Need need : puzzle.ways[arc.way].needs) gates_needing_[need.thing].push_back(number);
  };
  for (int number = 0; number < std::ssize(puzzle.ways); ++number) {
    const Puzzle::Way& way = puzzle.ways[number];
    // A lock within a zone leads nowhere new, but a key can be wasted on it.
    if (puzzle.spends(way)) {
      spend_of_[number] = static_cast<int>(spends_.size());
      spends_.push_back(number);
    } else if (zone_[way.from] == zone_[way.to]) {
      continue;
    } else if (way.shortcut) {
      gain_of_[number] = static_cast<int>(gains_.size());
      gains_.push_back({way.from, number});
    }
    add_gate({number, way.to, false}, way.from);
    if (!way.one_way || way.shortcut) add_gate({number, way.from, true}, way.to);
    has_drops_ = has_drops_ || (way.one_way && !way.shortcut);
  }
  list_gains();
  renew_budget();
}

/// Zones are the strongly connected parts of the free ways. A goal that ends play is a zone by itself.
void Game::find_zones() {
  std::vector<bool> apart(puzzle_.places);
  for (const int goal : puzzle_.goals) apart[goal] = puzzle_.goal_ends_play;
  Links forward(puzzle_.places);
  Links backward(puzzle_.places);
  for (const Puzzle::Way& way : puzzle_.ways) {
    if (!way.needs.empty() || way.shortcut || apart[way.from] || apart[way.to]) continue;
    forward[way.from].push_back(way.to);
    backward[way.to].push_back(way.from);
    if (way.one_way) continue;
    forward[way.to].push_back(way.from);
    backward[way.from].push_back(way.to);
  }
  zone_.assign(puzzle_.places, -1);
  int count = 0;
  const std::vector<int> order = in_order_of_leaving(forward);
  for (const int first : std::views::reverse(order)) {
    if (zone_[first] >= 0) continue;
    zone_[first] = count;
    for (std::vector<int> stack{first}; !stack.empty();) {
      const int place = stack.back();
      stack.pop_back();
      for (const int other : backward[place]) {
        if (zone_[other] < 0) zone_[stack.emplace_back(other)] = count;
      }
    }
    ++count;
  }
  gates_from_.resize(count);
  gates_into_.resize(count);
  things_in_.resize(count);
  is_goal_.resize(count);
  for (const int goal : puzzle_.goals) is_goal_[zone_[goal]] = true;
}

void Game::list_gains() {
  std::map<int, std::vector<int>> by_place;
  for (const Puzzle::Gift gift : puzzle_.gifts) {
    if (!gates_needing_[gift.thing].empty()) by_place[gift.place].push_back(gift.thing);
  }
  for (auto& [place, things] : by_place) {
    things_in_[zone_[place]].push_back(static_cast<int>(gains_.size()));
    gains_.push_back({place, -1, std::move(things)});
  }
}

/// Each zone begins with all gains, and loses those that some way into it does without.
void Game::find_sure_gains() {
  const std::size_t words = gains_.size() / word_bits + 1;
  sure_gains_.assign(words * gates_from_.size(), ~std::uint64_t{0});
  const auto row = [&](int zone) { return std::span(sure_gains_).subspan(zone * words, words); };
  const std::vector<int> brought = held_at_start(puzzle_);
  Links sources(puzzle_.names.size());
  for (int gain = 0; gain < std::ssize(gains_); ++gain) {
    for (const int thing : gains_[gain].things) sources[thing].push_back(gain);
  }
  std::vector<int> changed{zone_[puzzle_.start]};
  std::ranges::fill(row(changed[0]), 0);
  std::vector<std::uint64_t> had(words);
  const auto pass = [&](const Gate& gate) {
    const Puzzle::Way& way = puzzle_.ways[gate.arc.way];
    // Whoever goes back through a shortcut has been on that side before.
    if (gate.arc.backward && way.one_way) return;
    std::ranges::copy(row(gate.from), had.begin());
    for (const auto [thing, count] : way.needs) {
      if (brought[thing] + std::ssize(sources[thing]) > count) continue;
      for (const int gain : sources[thing]) {
        had[gain / word_bits] |= std::uint64_t{1} << gain % word_bits;
        std::ranges::transform(had, row(zone_[gains_[gain].place]), had.begin(), std::bit_or());
      }
    }
    std::ranges::transform(had, row(gate.to), had.begin(), std::bit_and());
    --budget_;
    if (std::ranges::equal(had, row(gate.to))) return;
    std::ranges::copy(had, row(gate.to).begin());
    changed.push_back(gate.to);
  };
  for (std::size_t next = 0; next < changed.size();) {
    const int zone = changed[next++];
    for (const int gate : gates_from_[zone]) pass(gates_[gate]);
    for (const int gain : things_in_[zone]) {
      for (const int thing : gains_[gain].things) {
        for (const int gate : gates_needing_[thing]) pass(gates_[gate]);
      }
    }
    if (budget_ >= 0) continue;
    sure_gains_.clear();
    throw OutOfBudget();
  }
}

Flags Game::sure_gains(int zone) {
  if (sure_gains_.empty()) find_sure_gains();
  const std::size_t first = zone * (sure_gains_.size() / gates_from_.size());
  Flags sure(gains_.size());
  for (std::size_t gain = 0; gain < sure.size(); ++gain)
    sure[gain] = (sure_gains_[first + gain / word_bits] >> gain % word_bits & 1U) != 0;
  return sure;
}

void Game::renew_budget() {
  // In gates looked at. A large level may be settled a few hundred times, and a small one far more often.
  budget_ = 6'000'000 + 500 * (std::ssize(gates_) + zones());
}

State Game::start() const {
  return {zone_[puzzle_.start], Flags(gains_.size()), Flags(spends_.size())};
}

Settled Game::settle(State state, const Restraint& restraint) {
  constexpr int overhead = 30;
  if (budget_ < 0) throw OutOfBudget();
  Settler settler(*this, std::move(state), restraint);
  Settled made = settler.run();
  budget_ -= settler.work + overhead + std::ssize(gains_) + std::ssize(spends_) + zones() / 8;
  return made;
}

State Game::after(State state, int gate) const {
  state.zone = gates_[gate].to;
  if (const int spend = spend_of_[gates_[gate].arc.way]; spend >= 0) state.spent[spend] = true;
  return state;
}

}  // namespace warren::solver
