#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/params/param.hpp"

namespace warren {

struct Context;
struct Flow;
class Draft;
class Nudge;
enum class Stage : std::uint8_t;

/// Why attempts are given up, in the order of the passes that do it.
enum class Cause : std::uint8_t {
  no_space_for_start,
  growth_stopped,
  pin_not_reached,
  no_boss_for_path,
  template_does_not_fit,
  too_few_rooms_fit,
  no_door_for_lock,
  no_room_for_key,
  no_cell_for_secret,
  rule_broken,
  too_narrow,
  lock_bypassed,
};
/// As `Error::code` has them.
inline constexpr std::array<std::string_view, 12> cause_codes{
    "no_space_for_start",    "growth_stopped",    "pin_not_reached",  "no_boss_for_path",
    "template_does_not_fit", "too_few_rooms_fit", "no_door_for_lock", "no_room_for_key",
    "no_cell_for_secret",    "rule_broken",       "too_narrow",       "lock_bypassed"};

/// Why an attempt was given up.
struct Setback {
  Cause cause;
  std::string reason;  ///< a clause, with keys from `key_of`: "too few rooms fit rules.boss"
  std::string role;    ///< of the room rule at fault, if there is one
};

struct Preset {
  std::string name;
  std::string help;
  std::vector<std::string> settings;  ///< changes to the defaults, as `key=value`
  bool has_templates = false;         ///< with the built-in templates
  Flow (*flow)() = nullptr;
  bool entrance = false;  ///< with stairs from outside
  std::string title;      ///< for the window, where the name would be unclear
};

/// One part of every attempt.
struct Pass {
  Stage stage;
  /// Returns the reason if the attempt has to be given up. Many threads call it at once, so what it has
  /// captured must not change.
  std::function<std::optional<Setback>(Draft& draft)> run;
};
using Passes = std::vector<Pass>;

/// Carries out its own part of a change of the recipe on the map in hand, if the change has such a part. It
/// returns false if the map cannot follow, and has to be laid out anew.
using NudgeWork = bool (*)(Nudge& nudge);

/// To add a generator, write one of these in a folder under `generators`, and list it in catalog.cpp.
struct Generator {
  std::string name;
  std::string label;
  std::string help;
  std::vector<Param> params;
  std::vector<Preset> presets;
  /// Runs once for a recipe. Sets the ground in the context, and returns the passes that build the level,
  /// which hold the generator's own state. Throws Error for a recipe that no seed can meet.
  Passes (*prepare)(Context& context) = nullptr;
  std::vector<NudgeWork> nudges;  ///< in the order in which they run
  /// The five or six that matter most. The window shows them first, and folds the others away.
  std::vector<std::string> main_params;
  /// In tiles, where the generator makes longer corridors than its parameters say. A still longer corridor to
  /// a pin gets a notice.
  int longest_corridor = 0;
  bool has_drawn_flow = false;  ///< it lays out `Recipe::flow`, which the designer draws
  int revision = 2;      ///< a generator raises its own in each release in which its seeds give other levels
  bool is_slow = false;  ///< too slow to try hundreds of seeds for one whose stairs meet two neighbours
};

const Generator& digger_generator();
const Generator& walk_generator();
const Generator& floorplan_generator();
const Generator& deck_generator();
const Generator& flow_generator();
const Generator& mission_generator();
const Generator& cave_generator();

}  // namespace warren
