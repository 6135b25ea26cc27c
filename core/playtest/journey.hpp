#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/generate/pipeline.hpp"
#include "core/playtest/playthrough.hpp"
#include "warren/project.hpp"

namespace warren {

/// A walk through a project: a playthrough on each floor that has been entered, and the order of the visits.
/// Its moves count through all floors.
class Journey {
 public:
  /// A move, as a floor's playthrough counts it.
  struct Moment {
    int floor;
    int move;
  };

  /// Begins in a room of a floor, or for 0 in its start. Throws Error if there is no such place.
  Journey(Project project, int floor, Id room);

  /// The playthrough of the floor where the walker is. Call `catch_up` after moving it.
  Playthrough& playthrough() { return visits_.at(legs_.back().floor).play; }
  [[nodiscard]] const Playthrough& playthrough() const { return *playthrough_on(legs_.back().floor); }
  /// Null if the floor has not been entered.
  [[nodiscard]] const Playthrough* playthrough_on(int floor) const;
  /// Takes note of the playthrough's moves. If it stands on stairs to another floor it goes through them, and
  /// gives true.
  bool catch_up();

  [[nodiscard]] int floors() const { return project_.size(); }
  [[nodiscard]] int last() const { return legs_.back().begins + playthrough().last() - legs_.back().first; }
  [[nodiscard]] Moment at(int move) const;
  [[nodiscard]] bool finished() const { return playthrough().finished(); }
  [[nodiscard]] const std::vector<Happening>& happenings() const { return happenings_; }
  /// Why the way on cannot be reached from where a floor was first entered; empty if it can.
  [[nodiscard]] const std::string& obstacle(int floor) const { return visits_.at(floor).obstacle; }
  /// Steps of all floors, and rooms of the floor that the move is on.
  [[nodiscard]] Summary summary(int move) const;
  [[nodiscard]] int steps(int move) const;

 private:
  struct Visit {
    Playthrough play;
    std::string obstacle;
    std::size_t told = 0;  ///< of the playthrough's happenings
  };
  /// A stay on one floor.
  struct Leg {
    int floor;
    int first;              ///< move of the floor's playthrough
    int begins;             ///< move of the journey
    int earlier_steps = 0;  ///< on other floors
    int earlier_backtracked = 0;
  };

  [[nodiscard]] std::shared_ptr<const Level> level_of(int floor) const;
  [[nodiscard]] const Leg& leg_at(int move) const;
  void take_happenings();

  Project project_;
  std::map<int, Visit> visits_;
  std::vector<Leg> legs_;
  std::vector<Happening> happenings_;
};

// Walking by itself.

/// The sides to step to, in order, for the shortest way to a tile over what has been seen. Empty if there is
/// none.
std::vector<int> way_to(const Playthrough& play, Point goal);

/// Goes on with a playthrough as a player would who knows only what they have seen: to a key or the goal that
/// is near, else to the nearest unknown ground, and when there is none, along the walls in search of secret
/// doors. It stops at the goal, when nothing is left to try, or when cancelled.
void explore(Playthrough& play, Progress* progress = nullptr);
/// Explores each floor in turn, down to the last. When it is stuck it goes back by stairs, for what it has
/// missed.
void explore(Journey& journey, Progress* progress = nullptr);

}  // namespace warren
