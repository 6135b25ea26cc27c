#include "core/solver/walk.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "core/base/lists.hpp"

namespace warren::solver {
namespace {

class Walker {
 public:
  Walker(const Game& game, bool avoids_goals)
      : game_(game),
        puzzle_(game.puzzle()),
        arcs_(arcs_of(puzzle_)),
        held_(held_at_start(puzzle_)),
        opened_(puzzle_.ways.size()),
        avoided_(puzzle_.places),
        here_(puzzle_.start) {
    for (const int goal : puzzle_.goals) avoided_[goal] = avoids_goals;
  }

  void pass(Arc arc) {
    const Puzzle::Way& way = puzzle_.ways[arc.way];
    go_to([&](int place) { return place == (arc.backward ? way.to : way.from); });
    opened_[arc.way] = true;
    walk_.push_back({here_ = arc.to, arc.way});
  }

  /// The nearest first, of those that no one-way door lies before. The given order is always possible.
  void take(std::vector<int> gains) {
    while (!gains.empty()) {
      const auto gain_at = [&](int place) {
        return std::ranges::find_if(gains, [&](int gain) {
          const Game::Gain& own = game_.gains()[gain];
          return own.place == place && (own.shortcut < 0 || meets(held_, puzzle_.ways[own.shortcut].needs));
        });
      };
      const auto near = gains.size() == 1 ? std::nullopt
                                          : find([&](int place) { return gain_at(place) != gains.end(); },
                                                 [](const Puzzle::Way& way) { return !way.one_way; });
      const auto next = near ? gain_at(near->empty() ? here_ : near->back().place) : gains.begin();
      const Game::Gain& gain = game_.gains()[*next];
      gains.erase(next);
      if (gain.shortcut >= 0) {
        pass({gain.shortcut, puzzle_.ways[gain.shortcut].to, false});
        continue;
      }
      go_to([&](int place) { return place == gain.place; });
      walk_.push_back({here_});
      for (const int thing : gain.things) ++held_[thing];
    }
  }

  void go_to(const std::function<bool(int)>& is_end) {
    std::optional<Walk> steps = find(is_end, [](const Puzzle::Way& way) { return !way.secret; });
    if (!steps) steps = find(is_end, [](const Puzzle::Way&) { return true; });
    append_all(walk_, steps.value_or(Walk()));
    if (!walk_.empty()) here_ = walk_.back().place;
  }

  Walk finish() && { return std::move(walk_); }

 private:
  [[nodiscard]] bool is_open(Arc arc) const {
    const Puzzle::Way& way = puzzle_.ways[arc.way];
    return !avoided_[arc.to] &&
           (way.shortcut || puzzle_.spends(way) ? opened_[arc.way] : meets(held_, way.needs));
  }

  /// The fewest steps to a place that `is_end`, over open ways that `suits`.
  [[nodiscard]] std::optional<Walk> find(const std::function<bool(int)>& is_end,
                                         bool (*suits)(const Puzzle::Way&)) const {
    Walk came_from(puzzle_.places, {-1});
    came_from[here_].place = here_;
    std::vector<int> queue{here_};
    for (std::size_t next = 0; next < queue.size();) {
      int place = queue[next++];
      if (is_end(place)) {
        Walk steps;
        for (; place != here_; place = came_from[place].place) steps.push_back({place, came_from[place].way});
        std::ranges::reverse(steps);
        return steps;
      }
      for (const Arc arc : arcs_[place]) {
        if (came_from[arc.to].place < 0 && suits(puzzle_.ways[arc.way]) && is_open(arc))
          came_from[queue.emplace_back(arc.to)] = {place, arc.way};
      }
    }
    return std::nullopt;
  }

  const Game& game_;
  const Puzzle& puzzle_;
  std::vector<std::vector<Arc>> arcs_;
  std::vector<int> held_;  ///< what is used up is not taken off, since the solver has chosen the spends
  std::vector<bool> opened_;
  std::vector<bool> avoided_;
  int here_;
  Walk walk_;
};

}  // namespace

Walk walk_through(const Game& game, const std::vector<Stay>& stays, bool to_goal) {
  Walker walker(game, !to_goal && game.puzzle().goal_ends_play);
  for (const Stay& stay : stays) {
    if (stay.gate >= 0) walker.pass(game.gate(stay.gate).arc);
    walker.take(stay.gains);
  }
  if (to_goal) walker.go_to([&](int place) { return has_item(game.puzzle().goals, place); });
  return std::move(walker).finish();
}

State state_after(const Game& game, const std::vector<Stay>& stays) {
  State state = game.start();
  for (const Stay& stay : stays) {
    if (stay.gate >= 0) state = game.after(std::move(state), stay.gate);
    for (const int gain : stay.gains) state.gained[gain] = true;
  }
  return state;
}

}  // namespace warren::solver
