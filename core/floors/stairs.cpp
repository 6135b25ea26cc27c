#include "core/floors/stairs.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/floors/reach.hpp"
#include "core/floors/settings.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/generate/refurnish.hpp"
#include "core/generate/regenerate.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/model/shift.hpp"
#include "core/model/story.hpp"
#include "core/model/things.hpp"
#include "core/templates/spots.hpp"

namespace warren {
namespace {

/// Nothing if it cannot be run.
std::optional<Layout> generated(const Recipe& recipe) {
  try {
    return generate(recipe, {.advice = false});
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool same_rooms(const Plan& a, const Plan& b) {
  const auto box = [](const Room& room) { return bounds(room.rects); };
  return std::ranges::equal(a.rooms, b.rooms, {}, box, box);
}

/// Swaps what `is_described` looks at.
void swap_descriptions(Door& one, Door& other) {
  std::swap(one.details, other.details);
  std::swap(one.needs, other.needs);
  std::swap(one.secret, other.secret);
  std::swap(one.one_way, other.one_way);
}

void describe_way_down(Plan& floor, Door carried) {
  const Door* down = flight_of(floor, Flight::down);
  if (down == nullptr) fail("The room that the way down would move to has no wall for stairs.");
  if (is_described(*down))
    fail(
        "The way down and the stairs that would become it both have a name, note or lock. Clear one of them "
        "first.");
  swap_descriptions(*find_item(floor.doors, down->id), carried);
  find_item(floor.rooms, down->rooms[0])->pinned = true;
}

/// Renames the keys and levers that a floor both gives and needs, so that a copy of a floor has its own.
void change_mark(Layout& floor, const std::string& mark) {
  std::set<std::string> own;
  const Givers givers = givers_of(floor);
  for (const Door& door : floor.doors) {
    std::ranges::copy_if(door.needs, std::inserter(own, own.end()), [&](const std::string& name) {
      return givers.contains(name) && givers.at(name)[0]->kind != item_marker;
    });
  }
  for (const std::string& old : own) {
    const std::string name = marked(unmarked(old, mark_of(floor)), mark);
    if (name == old) continue;
    rename_thing(floor, old, name);
    rename_thing(floor.recipe->keep, old, name);
  }
}

void lead(Project& project, int floor, Flight flight, const StairsEnd& to) {
  const Door* door = flight_of(project[floor], flight);
  if (door == nullptr || door->to == to) return;
  change_floor(project, floor, [&, id = door->id](Layout& layout) {
    find_item(layout.doors, id)->to = to;
    if (layout.recipe) (flight == Flight::up ? layout.recipe->place.up : layout.recipe->place.down) = to;
  });
}

void link_to_floor_above(Project& project, int floor) {
  if (floor == 0) return lead(project, 0, Flight::up, {});
  const Door* down = flight_of(project[floor - 1], Flight::down);
  const Door* up = flight_of(project[floor], Flight::up);
  const bool both = down != nullptr && up != nullptr;
  const StairsEnd below = both ? StairsEnd{up->id, project.floors[floor].id} : StairsEnd{};
  const StairsEnd above = both ? StairsEnd{down->id, project.floors[floor - 1].id} : StairsEnd{};
  lead(project, floor - 1, Flight::down, below);
  lead(project, floor, Flight::up, above);
}

/// Marks the stairs of a floor at which one-way stairs end, and no others.
void settle_arrivals(Project& project, int floor) {
  for (std::size_t place = 0; place < project[floor].doors.size(); ++place) {
    const Door& door = project[floor].doors[place];
    const std::optional<FarEnd> far = far_end(project, floor, door);
    if (far && door.arrival_only != (far->door->one_way && !door.one_way))
      change_floor(project, floor,
                   [&](Layout& layout) { layout.doors[place].arrival_only = !door.arrival_only; });
  }
}

/// From the way up of the floor below to the way down of this one; nothing if one of them is missing.
std::optional<Point> gap_below(const Project& project, int floor) {
  const Door* down = flight_of(project[floor], Flight::down);
  const Door* up = flight_of(project[floor + 1], Flight::up);
  return down != nullptr && up != nullptr ? std::optional(down->at - up->at) : std::nullopt;
}

}  // namespace

std::optional<FarEnd> far_end(const Project& project, int floor, const Door& stairs) {
  const int other = stairs.to.floor.empty() ? -1 : floor_index(project, stairs.to.floor, floor);
  const Door* door = other < 0 || other == floor ? nullptr : find_item(project[other].doors, stairs.to.door);
  if (door == nullptr || door->to.door != stairs.id || door->to.floor != project.floors[floor].id ||
      door->rooms[1] != 0 || stairs.rooms[1] != 0)
    return std::nullopt;
  return FarEnd{other, door};
}

bool has_entrance(const Project& project) {
  const Layout& first = project[0];
  return first.recipe ? first.recipe->place.up.has_value() : flight_of(first, Flight::up) != nullptr;
}

Layout detached(Layout floor) {
  const auto unlink = [](Plan& plan) {
    for (Door& door : plan.doors) door.to = door.to.floor.empty() ? door.to : StairsEnd{};
  };
  unlink(floor);
  if (floor.tileset) floor.tileset->floors_own = false;
  if (!floor.recipe) return floor;
  unlink(floor.recipe->keep);
  for (std::optional<StairsEnd>* end : {&floor.recipe->place.up, &floor.recipe->place.down}) {
    if (*end) end->emplace();
  }
  return floor;
}

FloorPlace place_for(const Project& project, int floor, bool entrance) {
  const Layout& layout = project[floor];
  FloorPlace place = layout.recipe ? layout.recipe->place : FloorPlace{};
  const auto end = [&](bool wanted, Flight flight) {
    const Door* door = flight_of(layout, flight);
    return wanted ? std::optional(door != nullptr ? door->to : StairsEnd{}) : std::nullopt;
  };
  place.up = end(floor > 0 || entrance, Flight::up);
  place.down = end(floor + 1 < project.size(), Flight::down);
  place.down_at_exit = place.down && project.down_at_exit;
  if (!place.up || !place.down || !project.stairs_meet) place.down_from_up.reset();
  if (!layout.recipe) place.origin = layout.origin;
  if (project.size() > 1) place.mark = floor_mark(project.floors[floor].id);
  return place;
}

Layout with_flights(Layout floor, const FloorPlace& place) {
  const bool as_generated = can_generate(floor) && !floor.story &&
                            generated(*floor.recipe).value_or(Layout{}) == static_cast<const Plan&>(floor);
  const Layout before = floor.story ? floor : Layout{};
  const bool down_moves = floor.recipe && floor.recipe->place.down_at_exit != place.down_at_exit;
  // Stairs that move to another room take their name, note and lock along.
  Door carried;
  if (const Door* down = flight_of(floor, Flight::down); down != nullptr && place.down && down_moves)
    swap_descriptions(*find_item(floor.doors, down->id), carried);
  for (const auto& [flight, stays] :
       {std::pair(Flight::up, place.up.has_value()), {Flight::down, place.down && !down_moves}}) {
    if (!stays) remove_flight(floor, flight);
    if (!stays && floor.recipe) remove_flight(floor.recipe->keep, flight);
  }
  if (floor.recipe && floor.recipe->place.mark != place.mark) change_mark(floor, place.mark);
  if (floor.recipe) floor.recipe->place = place;
  // A floor with no edits goes on being exactly what its recipe gives.
  if (auto again = as_generated && !is_described(carried) ? generated(*floor.recipe) : std::nullopt;
      again && same_rooms(*again, floor))
    return with_generated(std::move(floor), std::move(*again));
  const Plan furnished = floor;
  StoredFurniture furniture(floor);
  add_flights(floor, place,
              {passage_width(floor), [&](const Room& room) { return door_spots(floor, room); },
               [](const Room&) { return true; }});
  floor = std::move(furniture).put_back(furnished, std::move(floor));
  if (is_described(carried)) describe_way_down(floor, std::move(carried));
  return with_chapter(before, std::move(floor), "The stairs follow the floors above and below.");
}

void link_flights(Project& project) {
  for (int floor = 0; floor < project.size(); ++floor) link_to_floor_above(project, floor);
  settle_one_way_stairs(project);
}

void settle_one_way_stairs(Project& project) {
  for (int floor = 0; floor < project.size(); ++floor) settle_arrivals(project, floor);
}

Layout linked_and_aligned(Project project, int floor) {
  link_to_floor_above(project, floor);
  if (floor + 1 < project.size()) link_to_floor_above(project, floor + 1);
  settle_arrivals(project, floor);
  // A floor moves with the floors above it, up to the first that no stairs lead down to.
  Point by;
  for (int above = floor - 1; above >= 0 && project.stairs_meet; --above) {
    const std::optional<Point> gap = gap_below(project, above);
    if (!gap) break;
    by = by + *gap;
  }
  Layout layout = project[floor];
  if (by != Point{}) shift(layout, by);
  return layout;
}

void align_floors(Project& project, int anchor) {
  if (!project.stairs_meet) return;
  const auto move = [&](int floor, Point by) {
    if (by != Point{}) change_floor(project, floor, [&](Layout& layout) { shift(layout, by); });
  };
  for (int floor = anchor; floor + 1 < project.size(); ++floor)
    move(floor + 1, gap_below(project, floor).value_or(Point{}));
  for (int floor = anchor - 1; floor >= 0; --floor)
    move(floor, gap_below(project, floor).value_or(Point{}) * -1);
}

std::optional<Point> span_between_neighbours(const Project& project, int floor) {
  if (!project.stairs_meet || floor == 0 || floor + 1 == project.size()) return std::nullopt;
  const Door* above = flight_of(project[floor - 1], Flight::down);
  const Door* below = flight_of(project[floor + 1], Flight::up);
  return above != nullptr && below != nullptr ? std::optional(below->at - above->at) : std::nullopt;
}

std::vector<FloorProblem> problems_between_floors(const Project& project) {
  std::vector<FloorProblem> problems;
  std::vector<std::vector<int>> links(project.floors.size());
  for (int floor = 0; floor < project.size(); ++floor) {
    for (const Door& door : project[floor].doors) {
      if (door.kind != DoorKind::exit) continue;
      const bool must_lead_on =
          project.size() > 1 && (door.flight == Flight::down || (door.flight == Flight::up && floor > 0));
      if (door.to.floor.empty() && !must_lead_on) continue;
      const auto report = [&](const char* code, Severity severity, const std::string& fault) {
        const std::string message =
            fmt::format("The stairs in {} {}.", mention(project[floor], door.rooms[0]), fault);
        problems.push_back({floor, {code, severity, message, {door.rooms[0]}, door.at}});
      };
      const std::optional<FarEnd> far = far_end(project, floor, door);
      if (!far) {
        report("stairs_lead_nowhere", Severity::error,
               "lead nowhere: no stairs on another floor lead back to them");
        continue;
      }
      links[floor].push_back(far->floor);
      if (project.stairs_meet && door.flight == Flight::down && far->door->at != door.at)
        report("stairs_do_not_meet", Severity::warning,
               fmt::format("do not lie over their other end on floor {}", far->floor + 1));
    }
  }
  std::vector<int> reached{0};
  std::vector<bool> seen(links.size());
  seen[0] = true;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const int next : links[reached[i]]) {
      if (!seen[next]) seen[reached.emplace_back(next)] = true;
    }
  }
  for (int floor = 1; floor < project.size(); ++floor) {
    if (!seen[floor])
      problems.push_back(
          {floor, {"floor_unreachable", Severity::error, "No stairs lead here from the first floor."}});
  }
  std::ranges::stable_sort(problems, {}, &FloorProblem::floor);
  return problems;
}

std::vector<std::vector<Problem>> project_problems(const Project& project) {
  std::vector<std::vector<Problem>> all;
  all.reserve(project.floors.size());
  std::vector<FloorProblem> together;
  for (int floor = 0; const Range floors : floors_played_together(project)) {
    const bool several = floors.min < floors.max;
    if (several && floor == floors.min) together = play_problems(puzzle_of(project, floors));
    all.push_back(problems_within(floor, find_problems(project[floor]), several ? &together : nullptr));
    ++floor;
  }
  for (FloorProblem& each : problems_between_floors(project))
    all[each.floor].push_back(std::move(each.problem));
  for (std::vector<Problem>& problems : all) std::ranges::stable_sort(problems, {}, &Problem::severity);
  return all;
}

}  // namespace warren
