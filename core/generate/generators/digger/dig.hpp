// Growth from the walls of what is there. The cave uses it too.
#pragma once

#include <string_view>

#include "core/generate/generator.hpp"
#include "warren/geometry.hpp"

namespace warren {

/// Sizes are in tiles of floor.
struct DigSettings {
  int rooms = 0;
  Range room_width;
  Range room_height;
  Range corridor_length;
  int corridor_width = 1;
  Chance corridor_after_room;
  Chance corridor_after_corridor;
  bool rooms_at_corridor_ends = true;
  Chance symmetry;             ///< that a wing is mirrored
  bool start_at_edge = false;  ///< of the ground, and not in its middle
  /// A corridor is a broad strip of ground with its doors at opposite corners, for a tunnel to cross aslant.
  bool slanting_corridors = false;
};

/// Grows rooms and corridors until there are enough rooms or nothing more fits.
Pass dig_pass(const DigSettings& settings);

/// The settings of the generator `digger`.
DigSettings digger_settings(const Params& params);
/// For `dead_end_corridors`.
bool nudge_dead_ends(Nudge& nudge);

/// Sets the context's bounds to a ground of that size, around any pins. Throws Error if the room sizes under
/// the two keys do not fit the ground or the passage width.
void prepare_ground(Context& context, Point size, std::string_view width_key, std::string_view height_key);

}  // namespace warren
