#pragma once

#include <string_view>
#include <vector>

#include "core/model/walkable_floor.hpp"

namespace warren {

inline constexpr Range template_weights{0, 100};
inline constexpr Range template_difficulties{1, 5};

/// A wall tile where a door may go, on one side of its room.
struct Doorway {
  Point at;
  int side;
  friend bool operator==(Doorway, Doorway) = default;
};

/// A template as it lies somewhere, perhaps turned or mirrored.
struct Stamp {
  const Template* of = nullptr;
  Shape floor;
  std::vector<Doorway> spots;
  std::vector<Marker> markers;
};

/// The ways in which it may lie, the one that it was drawn in first. Each has its corner at (0,0).
std::vector<Stamp> stamps_of(const Template& original);
Stamp shifted(Stamp stamp, Point by);
/// With a door at every spot.
Interior interior_of(const Stamp& stamp);

/// A template with no roles serves rooms that have none.
bool serves(const Template& candidate, std::string_view role);

/// Throws Error, which names the template and the cause. A blocked way is a problem, not a fault.
void require_valid(const std::vector<Template>& templates);

/// The room's doors, of any kind, become the spots; one with none gets a spot in the middle of each side.
/// Keys are left out, since each belongs to one lock.
Template template_from(const Plan& plan, const Room& room, std::string name);

/// Those that ship with Warren.
const std::vector<Template>& built_in_templates();

/// Null if there is none.
const Template* find_named(const std::vector<Template>& templates, const std::string& name);

}  // namespace warren
