// The versions of a level that players may see.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "core/edit/edit.hpp"
#include "warren/project.hpp"

namespace warren {

/// For the formats that carry data: without secrets, locks, markers, notes and the recipe.
Layout for_players(const Layout& layout, const std::set<Id>& hidden);
/// For a picture: like `for_players`, but keeps the markers that anyone would see, and has names only if
/// asked.
Layout for_players_picture(const Layout& layout, const std::set<Id>& hidden, bool names);
/// Every room, with no secret door, lock, role or hidden marker.
Layout for_table_picture(const Layout& layout);
/// Without roles and the direction of one-way doors, which players find out for themselves.
Layout without_hints(Layout layout);
/// For floors that have been through `for_players`: without the project's settings and the `secret_floors`.
Project floors_for_players(Project project, const std::set<int>& secret_floors);

/// Gives floors, rooms and doors the ids from 1 up, since a gap would tell of something left out.
Project with_ids_in_a_row(Project project);

/// Fixes every room's number, with the `hidden` rooms last, so that the players' map agrees with the master's
/// and has no gap. If a `cited` number would change, all stay as they are, unless all are to count `outward`.
Edit number_for_print(const Layout& layout, const std::set<Id>& hidden, bool outward,
                      const std::set<std::int64_t>& cited = {});

/// For each floor, the rooms that players come to only after they have found a secret door, on that floor or
/// on another. A part of the level that no door or stairs lead to is judged from its own start, or else from
/// its largest stretch without a secret door.
std::vector<std::set<Id>> hidden_rooms(const Project& project);

/// Takes out secret doors, the `hidden` rooms with their doors, the stubs of floor that led to those doors in
/// round rooms and caves, the markers that stood on any floor that is gone, and the labels in those rooms.
Layout without_secrets(Layout layout, const std::set<Id>& hidden = {});

}  // namespace warren
