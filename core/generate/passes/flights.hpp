// A floor's main stairs, and where in it they go.
#pragma once

#include <functional>
#include <vector>

#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "warren/layout.hpp"

namespace warren {

/// Whether a designer has given stairs a name, a note or a property, or made them locked, secret or one-way.
bool is_described(const Door& stairs);
/// Stairs in an exit, and stairs that are described, stay as a way out of the level.
void remove_flight(Plan& plan, Flight flight);

/// Whether there is an exit, and no way to it that avoids every boss. It is also true with no boss.
bool exit_lies_beyond_boss(const Plan& plan);
/// On a floor whose way down is by the boss, a rule for an exit would only add stairs that lead nowhere.
void drop_needless_exit(std::vector<Rule>& rules, const FloorPlace& place);

struct FlightRules {
  int width = 1;
  /// The wall tiles where a room likes its doors; with none, any.
  std::function<std::vector<Point>(const Room&)> spots;
  /// Whether a room may have its exit's stairs moved, or give up a few tiles of floor if no wall has earth
  /// behind it.
  std::function<bool(const Room&)> may_change;
};

/// Adds those of a place's stairs that the plan lacks, and tells all of them where they lead. The way up is
/// in the start. The way down is in the exit if that lies beyond the boss, else in the boss's room, else in
/// the farthest. False if there was no place for one.
bool add_flights(Plan& plan, const FloorPlace& place, const FlightRules& rules);

}  // namespace warren
