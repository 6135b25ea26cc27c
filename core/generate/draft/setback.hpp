#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace warren {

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

}  // namespace warren
