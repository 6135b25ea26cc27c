#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/model/walkable_floor.hpp"
#include "core/templates/spots.hpp"

namespace warren {

inline constexpr Range template_weights{0, 100};
inline constexpr Range template_difficulties{1, 5};
/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 3> spot_way_names{"any", "in", "out"};

/// A template as it lies somewhere, perhaps turned or mirrored.
struct Stamp {
  const Template* of = nullptr;
  Shape floor;
  std::vector<Doorway> spots;
  std::vector<Marker> markers;
  Orientation placed;
  bool serves_a_purpose =
      false;  ///< one that the floor's rooms may have, so that it suits rooms with no role
  std::vector<SpotRule> spot_rules;
  Rect extent;  ///< around its floor, and around its painting without the outermost tiles
};

/// The ways in which a template may lie, first as it was drawn. Each has its corner at (0,0).
std::vector<Stamp> stamps_of(const Template& original);
/// Where a tile of a template comes to lie, if the floor's corner is then at (0,0).
Point placed_tile(const Template& original, Orientation placed, Point tile);
Stamp shifted(Stamp stamp, Point by);
/// How a template lies that has a room's floor. Of several ways, the room's `placed`, or else the one that
/// explains most of its doors and markers.
std::optional<Stamp> stamp_under(const Plan& plan, const Room& room, const Template& original);
/// The same for the room's own template, if the layout's recipe has it or it is built in.
std::optional<Stamp> stamp_of(const Layout& layout, const Room& room);
/// The rule of the spot at a wall tile, or of the spot that has been widened over that tile.
SpotRule rule_at(const Stamp& stamp, Point spot);
/// With a door at every spot.
Interior interior_of(const Stamp& stamp);

/// A template with no roles, or with the role "plain", serves rooms that have none.
bool serves(const Template& candidate, std::string_view role);
bool serves(const Stamp& candidate, std::string_view role);
bool holds_key(const Template& candidate);
/// From 1 at the start to 5 in the farthest room. On several floors each has a part of that span, which rises
/// from floor to floor.
int wanted_difficulty(const Recipe& recipe, int away, int farthest);
/// Each step away from the wanted difficulty makes a template a quarter as likely.
int weight_at(const Template& candidate, int difficulty);

/// Throws Error, which names the template and the cause. A blocked way is a problem, not a fault.
void require_valid(const std::vector<Template>& templates);

/// The room's spots and its doors, of any kind, become the spots; with neither, it gets one in the middle of
/// each side. What the contents table scattered becomes part of it.
Template template_from(const Layout& plan, const Room& room, std::string name);

/// The templates that ship with Warren.
const std::vector<Template>& built_in_templates();

/// Null if there is none.
const Template* find_named(const std::vector<Template>& templates, const std::string& name);

}  // namespace warren
