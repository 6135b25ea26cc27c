// The puzzle that one floor poses, or several together.
#pragma once

#include <string_view>
#include <vector>

#include "core/solver/puzzle.hpp"

namespace warren {

/// Its places are the rooms and corridors of each floor in turn. A way's `source` is the place of its door in
/// the list of the floor that it leads from. The plans must outlive it.
struct LevelPuzzle : Puzzle {
  struct Floor {
    const Plan* plan;
    std::string_view id;             ///< by which stairs name it
    int number = 0;                  ///< in the project, from 0
    const Recipe* recipe = nullptr;  ///< that its map was made from, if the pins in that are to be checked
    int first_place = 0;
  };
  std::vector<Floor> floors;

  [[nodiscard]] const Floor& floor_of(int place) const;
  [[nodiscard]] const Room& room_of(int place) const;
  [[nodiscard]] const Door& door_of(const Way& way) const;
};

/// Play begins in the first floor's start. The goal is the last floor's way down if `descends`, and else its
/// boss, or else its exit.
LevelPuzzle puzzle_of(std::vector<LevelPuzzle::Floor> floors, bool descends);
/// For each thing, how many more there are than all the locks together can use.
std::vector<int> spare_things(const Puzzle& puzzle);
/// Whether a floor's main stairs lead to another floor.
bool descends(const Plan& plan);
/// One floor, for a player who brings along whatever its locks need and none of its markers gives. The goal
/// is its way down, if it has one.
LevelPuzzle floor_puzzle(const Plan& plan);

}  // namespace warren
