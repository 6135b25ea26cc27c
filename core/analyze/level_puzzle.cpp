#include "core/analyze/level_puzzle.hpp"

#include <algorithm>
#include <utility>

#include "core/base/lists.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

using PuzzleFloor = LevelPuzzle::Floor;

int place_of_room(const PuzzleFloor& floor, Id room) {
  const int node = index_of(floor.plan->rooms, room);
  return node < 0 ? -1 : floor.first_place + node;
}

Puzzle::Way way_through(LevelPuzzle& puzzle, const PuzzleFloor& floor, const Door& door, int to) {
  return {.from = place_of_room(floor, door.rooms[0]),
          .to = to,
          .needs = puzzle.needs(door.needs, is_lock(door)),
          .one_way = door.one_way,
          .shortcut = door.one_way && door.shortcut && door.rooms[1] != 0,
          .secret = is_secret(door),
          .source = static_cast<int>(&door - floor.plan->doors.data())};
}

void add_stairs_of(LevelPuzzle& puzzle, const PuzzleFloor& floor, const Door& near) {
  const PuzzleFloor* other =
      near.to.floor.empty()
          ? &floor
          : first_where(puzzle.floors, [&](const PuzzleFloor& each) { return each.id == near.to.floor; });
  const Door* far = other != nullptr ? find_item(other->plan->doors, near.to.door) : nullptr;
  if (far == nullptr || far == &near || far->kind != DoorKind::exit) return;
  const int here = place_of_room(floor, near.rooms[0]);
  const int there = place_of_room(*other, far->rooms[0]);
  const bool mutual =
      far->to.door == near.id && (other == &floor ? far->to.floor.empty() : far->to.floor == floor.id);
  if (here < 0 || there < 0 || (mutual && far->one_way && !near.one_way)) return;
  const bool both_ways = mutual && near.one_way == far->one_way;
  if (both_ways && std::pair(other, far->id) < std::pair(&floor, near.id)) return;
  const Puzzle::Way back = way_through(puzzle, *other, *far, here);
  puzzle.add_stairs(way_through(puzzle, floor, near, there), both_ways ? &back : nullptr);
}

void add_floor(LevelPuzzle& puzzle, const PuzzleFloor& floor) {
  const Plan& plan = *floor.plan;
  for (const std::string& name : plan.used_up) {
    const int thing = puzzle.thing(name);
    puzzle.used_up[thing] = true;
  }
  for (const Door& door : plan.doors) {
    if (is_passage(door)) {
      Puzzle::Way way = way_through(puzzle, floor, door, place_of_room(floor, door.rooms[1]));
      if (way.from >= 0 && way.to >= 0) puzzle.ways.push_back(std::move(way));
    } else if (door.kind == DoorKind::exit && door.to.door != 0) {
      add_stairs_of(puzzle, floor, door);
    }
  }
  if (std::ranges::all_of(plan.markers, &std::string::empty, &Marker::gives)) return;
  const std::vector<int> homes = marker_nodes(plan);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] >= 0 && !plan.markers[i].gives.empty())
      puzzle.gifts.push_back({floor.first_place + homes[i], puzzle.thing(plan.markers[i].gives)});
  }
}

std::vector<int> places_with_role(const PuzzleFloor& floor, std::string_view role) {
  std::vector<int> places;
  for (int node = 0; node < std::ssize(floor.plan->rooms); ++node) {
    if (floor.plan->rooms[node].role == role) places.push_back(floor.first_place + node);
  }
  return places;
}

}  // namespace

const LevelPuzzle::Floor& LevelPuzzle::floor_of(int place) const {
  return std::ranges::upper_bound(floors, place, {}, &Floor::first_place)[-1];
}

const Room& LevelPuzzle::room_of(int place) const {
  return floor_of(place).plan->rooms[place - floor_of(place).first_place];
}

const Door& LevelPuzzle::door_of(const Way& way) const {
  return floor_of(way.from).plan->doors[way.source];
}

LevelPuzzle puzzle_of(std::vector<LevelPuzzle::Floor> floors, bool descends) {
  LevelPuzzle puzzle;
  puzzle.floors = std::move(floors);
  for (PuzzleFloor& floor : puzzle.floors) {
    floor.first_place = puzzle.places;
    puzzle.places += static_cast<int>(floor.plan->rooms.size());
  }
  for (const PuzzleFloor& floor : puzzle.floors) add_floor(puzzle, floor);
  if (const std::vector<int> starts = places_with_role(puzzle.floors[0], role::start); !starts.empty())
    puzzle.start = starts[0];
  const PuzzleFloor& last = puzzle.floors.back();
  const Door* down = descends ? flight_of(*last.plan, Flight::down) : nullptr;
  puzzle.goal_ends_play = down == nullptr || place_of_room(last, down->rooms[0]) < 0;
  puzzle.goals = puzzle.goal_ends_play ? places_with_role(last, role::boss)
                                       : std::vector{place_of_room(last, down->rooms[0])};
  if (puzzle.goals.empty()) puzzle.goals = places_with_role(last, role::exit);
  return puzzle;
}

std::vector<int> spare_things(const Puzzle& puzzle) {
  std::vector<int> needed(puzzle.names.size());
  for (const Puzzle::Way& way : puzzle.ways) {
    for (const auto [thing, count] : way.needs)
      needed[thing] = puzzle.used_up[thing] ? needed[thing] + count : std::max(needed[thing], count);
  }
  std::vector<int> spare = transformed(needed, [](int count) { return -count; });
  for (const Puzzle::Gift gift : puzzle.gifts) ++spare[gift.thing];
  return spare;
}

bool descends(const Plan& plan) {
  const Door* down = flight_of(plan, Flight::down);
  return down != nullptr && !down->to.floor.empty();
}

LevelPuzzle floor_puzzle(const Plan& plan) {
  LevelPuzzle puzzle = puzzle_of({{&plan}}, true);
  const Givers givers = givers_of(plan);
  for (const std::string& name : things_lacking(plan.doors, plan)) {
    if (!givers.contains(name)) puzzle.brought.push_back(puzzle.thing(name));
  }
  return puzzle;
}

}  // namespace warren
