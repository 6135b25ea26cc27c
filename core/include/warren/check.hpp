#pragma once

#include <optional>
#include <string>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

struct Metrics {
  int rooms = 0;  ///< corridors not counted
  int corridors = 0;
  int doors = 0;      ///< passable, between two rooms or corridors
  int loops = 0;      ///< doors - rooms - corridors + connected parts
  int dead_ends = 0;  ///< rooms and corridors with one such door
  int locks = 0;
  int floor_tiles = 0;
  int width = 0;  ///< tiles, outer walls included
  int height = 0;
  std::optional<int> boss_distance;    ///< fewest doors from the start to a boss
  std::optional<int> boss_rooms_away;  ///< fewest rooms entered, corridors and secret doors ignored
  int junctions = 0;                   ///< rooms and corridors with three doors or more
  int density_percent = 0;             ///< floor, of width times height
  std::optional<int>
      critical_path;  ///< rooms that the way to the boss and its keys leads through, start and boss too
  std::optional<int> off_path_percent;  ///< the other rooms, of all
  std::optional<int> backtracking;      ///< times that this way passes a door again
  int things = 0;                       ///< markers that give something
  int shortcuts = 0;
  friend bool operator==(const Metrics&, const Metrics&) = default;
};

enum class Severity { error, warning };

/// A player enters a room, or takes what lies in it.
struct PlayStep {
  int floor = 0;
  Id room = 0;       ///< 0 in a flow that has not been laid out
  Id door = 0;       ///< by which they left the room before; 0 if they stay
  std::string node;  ///< of the flow, if the room has one
  std::string text;
  Things held;  ///< after the step
  friend bool operator==(const PlayStep&, const PlayStep&) = default;
};

struct Problem {
  std::string code;
  Severity severity = Severity::error;
  std::string message;
  std::vector<Id> rooms;
  std::optional<Point> at;      ///< the tile at fault, where there is one
  std::vector<PlayStep> route;  ///< of a `trap`: how a player gets stuck, from the start
};

Metrics measure(const Layout& layout);

/// Errors first, then warnings.
std::vector<Problem> find_problems(const Layout& layout);

}  // namespace warren
