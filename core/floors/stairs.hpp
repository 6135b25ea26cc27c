// The stairs between a project's floors.
#pragma once

#include <optional>
#include <vector>

#include "core/analyze/play_problems.hpp"
#include "core/floors/project.hpp"

namespace warren {

struct FarEnd {
  int floor;
  const Door* door;
};
/// Where stairs lead on another floor; nothing unless the stairs there lead back.
std::optional<FarEnd> far_end(const Project& project, int floor, const Door& stairs);

bool has_entrance(const Project& project);
/// Without the links to other floors. The stairs themselves stay.
Layout detached(Layout floor);

/// What a floor's place in the list asks of it.
FloorPlace place_for(const Project& project, int floor, bool entrance);
/// The floor with the main stairs that a place asks for, and no others. No room moves.
Layout with_flights(Layout floor, const FloorPlace& place);

/// Makes each way down lead to the next floor's way up, and tells all stairs between floors whether their
/// other end is one-way.
void link_flights(Project& project);
/// The second half of that by itself.
void settle_one_way_stairs(Project& project);
/// Moves floors until those stairs meet, if they are to. One floor stays where it is.
void align_floors(Project& project, int anchor = 0);
/// One floor as `link_flights` and `align_floors` would leave it, without the work for all the others.
Layout linked_and_aligned(Project project, int floor);
/// How a floor's way down has to lie from its way up for neither neighbour to move; nothing if any will do.
std::optional<Point> span_between_neighbours(const Project& project, int floor);

/// Only those that no floor has by itself, in order of floor.
std::vector<FloorProblem> problems_between_floors(const Project& project);

}  // namespace warren
